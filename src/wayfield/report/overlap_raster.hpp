#pragma once

#include "wayfield/maps/cell.hpp"
#include "wayfield/report/footprints.hpp"

namespace wayfield {

/// How many pictures hold the centre of each pixel.
class OverlapRaster {
 public:
  /// There must be a footprint.
  explicit OverlapRaster(std::span<const PhotoFootprint> footprints);

  [[nodiscard]] const GridFrame& frame() const { return frame_; }
  [[nodiscard]] Cell size() const { return size_; }
  [[nodiscard]] int count_at(Cell pixel) const { return counts_[index_of(pixel)]; }
  /// Of the pixels in the area and in no zone, how many have each count.
  [[nodiscard]] std::vector<int> histogram_in(const Area& area, const Area& zones) const;

 private:
  [[nodiscard]] std::size_t index_of(Cell pixel) const {
    return static_cast<std::size_t>(pixel.y) * (size_.x + 1) + pixel.x;
  }
  /// Notes the changes along each row that add `weight` inside the ring, for a running sum to turn into
  /// counts.
  void add_ring(std::vector<int>& changes, std::span<const Vec2> ring, int weight) const;
  [[nodiscard]] std::vector<int> counts_of(const Area& area) const;

  GridFrame frame_;
  Cell size_;
  std::vector<int> counts_;  ///< Each row has one more, where its sum comes back to 0.
};

}  // namespace wayfield
