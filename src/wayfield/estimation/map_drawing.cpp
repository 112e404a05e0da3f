#include "wayfield/estimation/map_drawing.hpp"

#include <fmt/core.h>

#include <utility>

#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/core/zeroed_memory.hpp"

namespace wayfield {
namespace {

/// A cell is occupied unless this many beams passed through it for each that ended in it.
constexpr int kPassesPerHit = 5;
/// A beam wears nothing down on its last stretch, which noise may have put inside the thing that it hit.
constexpr double kUnsureStretch = 0.1;  // m

/// A keyframe's beams, moved into some other frame.
class View {
 public:
  View(const Keyframe& keyframe, const Pose2& pose, const GridFrame& frame)
      : robot_(frame.grid_from_map(pose.position)),
        turn_(direction(pose.heading) / frame.resolution()),
        origin_(robot_ + rotated(keyframe.origin, turn_)) {}

  [[nodiscard]] Vec2 robot() const { return robot_; }
  [[nodiscard]] Vec2 origin() const { return origin_; }
  [[nodiscard]] Vec2 end_of(Keyframe::End end) const { return robot_ + rotated({end.x, end.y}, turn_); }
  [[nodiscard]] Vec2 end_within(Keyframe::End end, double length) const {
    const Vec2 beam = end_of(end) - origin_;
    return origin_ + std::min(1.0, length / norm(beam)) * beam;
  }

 private:
  Vec2 robot_;
  Vec2 turn_;
  Vec2 origin_;
};

/// Glass and dark things give no return either, so such a beam is trusted only as far as hits are common.
double trusted_length(std::span<const Keyframe> keyframes) {
  std::vector<double> longest;
  for (const Keyframe& keyframe : keyframes) {
    double square = 0;
    for (const Keyframe::End hit : keyframe.hits)
      square = std::max(square, squared_norm(Vec2{hit.x, hit.y} - keyframe.origin));
    longest.push_back(square);
  }
  std::ranges::nth_element(longest, longest.begin() + std::ssize(longest) / 2);
  return std::clamp(std::sqrt(longest[longest.size() / 2]), 10.0, 25.0);
}

Box bounds_of_views(std::span<const Keyframe> keyframes, std::span<const Pose2> poses, double miss_length) {
  Box bounds{poses[0].position, poses[0].position};
  const auto hold = [&](Vec2 point) {
    bounds = {{std::min(bounds.low.x, point.x), std::min(bounds.low.y, point.y)},
              {std::max(bounds.high.x, point.x), std::max(bounds.high.y, point.y)}};
  };
  for (std::size_t i = 0; i < keyframes.size(); ++i) {
    const View view(keyframes[i], poses[i], GridFrame());
    hold(view.robot());
    hold(view.origin());
    for (const Keyframe::End hit : keyframes[i].hits) hold(view.end_of(hit));
    for (const Keyframe::End miss : keyframes[i].misses) hold(view.end_within(miss, miss_length));
  }
  return bounds;
}

/// For each cell: 0 if nothing is known of it, odd if a beam ended in it, and above 0 if it is occupied. All
/// hits come before all passes, so the order of the beams does not matter.
class Evidence {
 public:
  Evidence(int width, int height)
      : width_(width),
        memory_(sizeof(std::int16_t) * width * height, false),
        cells_(memory_.as<std::int16_t>()) {}

  void hit(Cell place) {
    std::int16_t& cell = at(place);
    cell = static_cast<std::int16_t>(std::min(cell + 2 * kPassesPerHit, 32000) | 1);
  }

  /// For the rows from `low` up to `high` only.
  void pass(Segment beam, double unsure, int low, int high) {
    Walk walk(beam);
    const auto sure = static_cast<std::int64_t>(static_cast<double>(walk.end) *
                                                (1 - unsure / distance(beam.from, beam.to)));
    walk.keep_to_rows(low, high);
    for (const std::int64_t end = std::min(sure, walk.end); walk.done < end; walk.advance(1)) {
      std::int16_t& cell = at(walk.cell());
      cell = static_cast<std::int16_t>(cell < -32000 ? cell : cell - 2);
    }
    for (; walk.done < walk.end; walk.advance(1)) {
      if (at(walk.cell()) == 0) at(walk.cell()) = -2;
    }
  }

  /// A beam with no return frees unknown cells up to the first thing in its way, and wears nothing down.
  void miss(Segment beam) {
    for (Walk walk(beam); walk.done < walk.end; walk.advance(1)) {
      const Cell place = walk.cell();
      // A diagonal step could slip through a thin wall.
      if (at(place) > 0 || at(place + walk.aside) > 0) return;
      if (at(place) == 0) at(place) = -2;
    }
  }

  void write_row(int y, std::span<Occupancy> row) {
    std::transform(&at({0, y}), &at({0, y}) + width_, row.begin(), [](std::int16_t cell) {
      const Occupancy seen = cell > 0 ? Occupancy::kOccupied : Occupancy::kFree;
      return cell == 0 ? Occupancy::kUnknown : seen;
    });
  }

 private:
  /// One cell at a time along the longer axis, in fixed point.
  struct Walk {
    static constexpr double kOne = 0x1p32;

    explicit Walk(Segment beam) : x(std::int64_t(beam.from.x * kOne)), y(std::int64_t(beam.from.y * kOne)) {
      const Vec2 along = beam.to - beam.from;
      const double longer = std::max({std::abs(along.x), std::abs(along.y), 1e-9});
      end = static_cast<std::int64_t>(longer) + 1;
      step_x = static_cast<std::int64_t>(along.x / longer * kOne);
      step_y = static_cast<std::int64_t>(along.y / longer * kOne);
      aside = std::abs(along.x) > std::abs(along.y) ? Cell{0, along.y > 0 ? 1 : -1}
                                                    : Cell{along.x > 0 ? 1 : -1, 0};
    }

    [[nodiscard]] Cell cell() const { return {static_cast<int>(x >> 32), static_cast<int>(y >> 32)}; }
    void advance(std::int64_t count) {
      x += count * step_x;
      y += count * step_y;
      done += count;
    }
    void keep_to_rows(int low, int high) {
      const std::int64_t bottom = std::int64_t{low} << 32;
      const std::int64_t top = (std::int64_t{high} << 32) - 1;
      if (step_y == 0) {
        if (y < bottom || y > top) end = 0;
        return;
      }
      const std::int64_t speed = std::abs(step_y);
      const std::int64_t to_enter = step_y > 0 ? bottom - y : y - top;
      const std::int64_t to_leave = step_y > 0 ? top - y : y - bottom;
      end = to_leave < 0 ? 0 : std::min(end, to_leave / speed + 1);
      if (to_enter > 0) advance(std::min(end, (to_enter + speed - 1) / speed));
    }

    std::int64_t x, y, step_x = 0, step_y = 0, done = 0, end = 0;
    Cell aside;
  };

  std::int16_t& at(Cell cell) { return cells_[static_cast<std::ptrdiff_t>(cell.y) * width_ + cell.x]; }

  int width_;
  ZeroedMemory memory_;
  std::int16_t* cells_;
};

OccupancyGrid blank_map(const Box& bounds, double resolution) {
  constexpr double kRim = 3;  // cells
  const Vec2 low{std::floor(bounds.low.x / resolution) - kRim, std::floor(bounds.low.y / resolution) - kRim};
  const Vec2 size = bounds.high / resolution - low + Vec2{kRim, kRim};
  const double too_fine = std::max(std::max(size.x, size.y) / OccupancyGrid::kMaxSide,
                                   std::sqrt(size.x * size.y / OccupancyGrid::kMaxCells));
  if (too_fine > 1) {
    throw InputError(
        fmt::format("the map spans {:.0f} by {:.0f} m, and needs a resolution of {:.2f} m or coarser",
                    size.x * resolution, size.y * resolution, too_fine * resolution + 0.01));
  }
  return OccupancyGrid(static_cast<int>(size.x), static_cast<int>(size.y),
                       GridFrame(resolution, {resolution * low}), Occupancy::kUnknown);
}

}  // namespace

OccupancyGrid draw_map(std::span<const Keyframe> keyframes, std::span<const Pose2> poses, double resolution) {
  const double miss_length = trusted_length(keyframes);
  OccupancyGrid map = blank_map(bounds_of_views(keyframes, poses, miss_length), resolution);
  Evidence evidence(map.width(), map.height());
  const auto for_each_view = [&](const auto& draw) {
    for (std::size_t i = 0; i < keyframes.size(); ++i)
      draw(keyframes[i], View(keyframes[i], poses[i], map.frame()));
  };

  for_each_view([&](const Keyframe& keyframe, const View& view) {
    // Once for each cell, so that someone who passes close by leaves no more trace than one far off.
    Cell last{-1, -1};
    for (const Keyframe::End hit : keyframe.hits) {
      const Cell cell = cell_at(view.end_of(hit));
      if (std::exchange(last, cell) != cell) evidence.hit(cell);
    }
  });
  const int bands = thread_limit();
  parallel_for(bands, [&](int band) {
    for_each_view([&](const Keyframe& keyframe, const View& view) {
      for (const Keyframe::End hit : keyframe.hits) {
        evidence.pass({view.origin(), view.end_of(hit)}, kUnsureStretch / resolution,
                      map.height() * band / bands, map.height() * (band + 1) / bands);
      }
    });
  });
  // These are long and only fill gaps, so fewer will do.
  for (const std::size_t i : spaced_out(poses, 0.55, 0.2)) {
    const View view(keyframes[i], poses[i], map.frame());
    for (const Keyframe::End miss : keyframes[i].misses)
      evidence.miss({view.origin(), view.end_within(miss, miss_length / resolution)});
  }
  for (int y = 0; y < map.height(); ++y) evidence.write_row(y, map.row(y));
  return map;
}

}  // namespace wayfield
