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
  explicit SurfacePoints(std::span<const SurfacePoint> points)
      : SurfacePoints(points.size(), [&](std::size_t index) { return points[index]; }) {}
  /// From a function that gives the point with an index.
  template <typename Source>
  SurfacePoints(std::size_t size, const Source& point_at)
      : blocks_((size + kBlock - 1) / kBlock), size_(size) {
    std::size_t first = 0;
    for (Block& block : blocks_) {
      const std::size_t count = std::min(kBlock, size - first);
      for (std::size_t i = 0; i < count; ++i) {
        const SurfacePoint point = point_at(first + i);
        block.x[i] = static_cast<float>(point.position.x);
        block.y[i] = static_cast<float>(point.position.y);
        block.normal_x[i] = static_cast<float>(point.normal.x);
        block.normal_y[i] = static_cast<float>(point.normal.y);
      }
      first += kBlock;
    }
  }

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

}  // namespace wayfield
