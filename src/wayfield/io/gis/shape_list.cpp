#include "wayfield/io/gis/shape_list.hpp"

#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/degrees.hpp"

namespace wayfield {
namespace {

void drop_doubled_corners(Polygon& ring) {
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
}

std::size_t corner_count(const Region& region) {
  std::size_t count = region.outline.size();
  for (const Polygon& hole : region.holes) count += hole.size();
  return count;
}

}  // namespace

void ShapeList::require_corner_count(std::size_t count) {
  if (count > kMaxCorners)
    throw InputError(
        fmt::format("the shapes pass the limit of {} corners: save a smaller part", kMaxCorners));
}

void ShapeList::require_layer_count(std::size_t count) {
  if (count > kMaxLayers) throw InputError(fmt::format("a file may have {} layers at most", kMaxLayers));
}

void ShapeList::require_room_for_features(std::int64_t count) const {
  if (count > kMaxFeatures - features_)
    throw InputError(fmt::format("a file may have {} features at most", kMaxFeatures));
}

void ShapeList::add_feature(const std::function<void()>& read) {
  require_room_for_features(1);
  const int feature = features_++;
  if (only_ && feature != *only_) return;
  const std::size_t before = corners_ + flat_shapes_;
  try {
    read();
  } catch (const InputError& error) {
    throw InputError(fmt::format("in feature {}, {}", feature, error.what()));
  }
  if (corners_ + flat_shapes_ == before) ++empty_features_;
}

void ShapeList::add_polygon(std::vector<Polygon> rings) { add(std::move(rings), polygons_); }

void ShapeList::add_line(Polyline line) {
  Area& kind = !line.empty() && line.front() == line.back() ? closed_lines_ : open_lines_;
  add({std::move(line)}, kind);
}

void ShapeList::add(std::vector<Polygon> rings, Area& kind) {
  if (rings.empty() || rings[0].empty()) return;
  for (Polygon& ring : rings) {
    drop_doubled_corners(ring);
    // A stray point may be anywhere, as it is not used.
    if (!degrees_from_file && ring.size() >= 3) std::ranges::for_each(ring, require_degrees);
  }
  if (!encloses_ground(rings[0])) {
    ++flat_shapes_;
    return;
  }
  Region region{std::move(rings[0])};
  std::copy_if(rings.begin() + 1, rings.end(), std::back_inserter(region.holes), encloses_ground);
  require_corner_count(corners_ + corner_count(region));
  if (degrees_from_file) region = degrees_from_file(region);
  corners_ += corner_count(region);
  require_corner_count(corners_);
  kind.push_back(std::move(region));
}

}  // namespace wayfield
