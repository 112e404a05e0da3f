#pragma once

#include <cstdint>

#include "wayfield/maps/cell.hpp"

namespace wayfield {

/// The cells of a beam in a grid's frame, one at a time along the longer axis, in fixed point.
class BeamWalk {
 public:
  explicit BeamWalk(Segment beam) : x_(fixed(beam.from.x)), y_(fixed(beam.from.y)) {
    const Vec2 along = beam.to - beam.from;
    const double longer = std::max({std::abs(along.x), std::abs(along.y), 1e-9});
    end_ = static_cast<std::int64_t>(longer) + 1;
    step_x_ = fixed(along.x / longer);
    step_y_ = fixed(along.y / longer);
  }

  /// Steps from the start of the beam.
  [[nodiscard]] std::int64_t done() const { return done_; }
  [[nodiscard]] std::int64_t end() const { return end_; }
  [[nodiscard]] Cell cell() const { return {static_cast<int>(x_ >> kBits), static_cast<int>(y_ >> kBits)}; }
  /// To the neighbour that a diagonal step passes by.
  [[nodiscard]] Cell aside() const {
    return std::abs(step_x_) > std::abs(step_y_) ? Cell{0, step_y_ > 0 ? 1 : -1}
                                                 : Cell{step_x_ > 0 ? 1 : -1, 0};
  }

  void advance(std::int64_t count = 1) {
    x_ += count * step_x_;
    y_ += count * step_y_;
    done_ += count;
  }

  /// Before the first step, leaves only the part within a range, and counts cells from its corner.
  void keep_to(const CellRange& range) {
    x_ -= fixed(range.low.x);
    y_ -= fixed(range.low.y);
    const std::int64_t across = steps_to_enter(x_, step_x_, range.high.x - range.low.x);
    const std::int64_t up = steps_to_enter(y_, step_y_, range.high.y - range.low.y);
    advance(std::min(std::max(across, up), end_));
  }

 private:
  static constexpr int kBits = 32;

  static std::int64_t fixed(double cells) { return static_cast<std::int64_t>(cells * 0x1p32); }

  /// Along one axis. It also ends the walk where it leaves.
  std::int64_t steps_to_enter(std::int64_t start, std::int64_t step, int cells) {
    const std::int64_t top = (std::int64_t{cells} << kBits) - 1;
    const std::int64_t at = step < 0 ? top - start : start;
    const std::int64_t speed = std::abs(step);
    const std::int64_t last = at + (end_ - 1) * speed;
    if (end_ == 0 || at > top || last < 0) return end_ = 0;
    if (last > top) end_ = (top - at) / speed + 1;
    return at < 0 ? (speed - 1 - at) / speed : 0;
  }

  std::int64_t x_, y_, step_x_, step_y_, done_ = 0, end_;
};

}  // namespace wayfield
