#pragma once

#include <span>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// A small piece of something that a lidar can see.
struct SurfacePoint {
  Vec2 position;
  /// Toward the side that it was seen from. It is shorter where the surface is not flat, and 0 for a post.
  Vec2 normal;
};

/// Surface points in one frame, laid out for vector instructions.
class SurfacePoints {
 public:
  /// Points are kept in blocks of this many, so that sums have the same bits at any vector width.
  static constexpr std::size_t kBlock = 16;

  struct Block {
    float x[kBlock], y[kBlock], normal_x[kBlock], normal_y[kBlock];
  };

  SurfacePoints() = default;
  explicit SurfacePoints(std::span<const SurfacePoint> points);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  SurfacePoint operator[](std::size_t index) const {
    const Block& block = blocks_[index / kBlock];
    const std::size_t i = index % kBlock;
    return {{block.x[i], block.y[i]}, {block.normal_x[i], block.normal_y[i]}};
  }

  /// The positions of up to `most`, evenly picked.
  [[nodiscard]] std::vector<Vec2> sample(std::size_t most) const;

 private:
  std::vector<Block> blocks_;
  std::size_t size_ = 0;
};

/// Fits a line to points, from sums that can be added and taken away.
struct LineFit {
  double count = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;

  struct Line {
    Vec2 normal;   ///< A unit vector, to either side.
    double along;  ///< The points' variance along the line.
    double across;
  };

  [[nodiscard]] LineFit with(Vec2 point) const {
    return {count + 1,
            x + point.x,
            y + point.y,
            xx + point.x * point.x,
            xy + point.x * point.y,
            yy + point.y * point.y};
  }
  [[nodiscard]] LineFit without(const LineFit& part) const {
    return {count - part.count, x - part.x, y - part.y, xx - part.xx, xy - part.xy, yy - part.yy};
  }
  [[nodiscard]] Line line() const;
};

}  // namespace wayfield
