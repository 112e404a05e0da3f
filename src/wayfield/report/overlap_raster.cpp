#include "wayfield/report/overlap_raster.hpp"

#include <numeric>

namespace wayfield {
namespace {

constexpr double kPixels = 5e5;
constexpr double kLongestSide = 8000;  ///< pixels; browsers refuse much longer images

Box bounds_of(std::span<const PhotoFootprint> footprints) {
  Box bounds{footprints.front().pose.position, footprints.front().pose.position};
  for (const PhotoFootprint& footprint : footprints) {
    const auto [a, b, c, d] = footprint.corners();
    bounds = wayfield::bounds_of(std::array{bounds.low, bounds.high, a, b, c, d});
  }
  return bounds;
}

}  // namespace

OverlapRaster::OverlapRaster(std::span<const PhotoFootprint> footprints) {
  const Box bounds = bounds_of(footprints);
  const Vec2 extent = bounds.high - bounds.low;
  const double side = std::max(std::sqrt(extent.x * extent.y / kPixels), norm(extent) / kLongestSide);
  frame_ = GridFrame(side, {bounds.low});
  size_ = cell_at(extent / side) + Cell{1, 1};
  counts_.resize(index_of({0, size_.y}));
  for (const PhotoFootprint& footprint : footprints) add_ring(counts_, footprint.corners(), 1);
  std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
}

void OverlapRaster::add_ring(std::vector<int>& changes, std::span<const Vec2> ring, int weight) const {
  const auto first_past = [](double place, int most) {
    return static_cast<int>(std::clamp<double>(place + 0.5, 0, most));
  };
  if (signed_size_of(ring) < 0) weight = -weight;
  Vec2 from = frame_.grid_from_map(ring.back());
  for (const Vec2 corner : ring) {
    const Vec2 to = frame_.grid_from_map(corner);
    const int end = first_past(std::max(from.y, to.y), size_.y);
    for (int y = first_past(std::min(from.y, to.y), size_.y); y < end; ++y) {
      const double x = between(from, to, (y + 0.5 - from.y) / (to.y - from.y)).x;
      changes[index_of({first_past(x, size_.x), y})] += to.y < from.y ? weight : -weight;
    }
    from = to;
  }
}

std::vector<int> OverlapRaster::counts_of(const Area& area) const {
  std::vector<int> counts(counts_.size());
  for (const Region& region : area) {
    add_ring(counts, region.outline, 1);
    for (const Polygon& hole : region.holes) add_ring(counts, hole, -1);
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

std::vector<int> OverlapRaster::histogram_in(const Area& area, const Area& zones) const {
  const std::vector<int> in_area = counts_of(area);
  const std::vector<int> in_zones = counts_of(zones);
  std::vector<int> histogram(std::ranges::max(counts_) + 1);
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (in_area[i] > 0 && in_zones[i] <= 0) ++histogram[std::max(counts_[i], 0)];
  }
  return histogram;
}

}  // namespace wayfield
