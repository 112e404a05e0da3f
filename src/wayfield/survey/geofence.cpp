#include "wayfield/survey/geofence.hpp"

#include "wayfield/core/error.hpp"
#include "wayfield/survey/autopilot.hpp"
#include "wayfield/survey/enclosure.hpp"
#include "wayfield/survey/rings.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

/// Four corners for each, and as many for the fence.
constexpr std::size_t kMaxZones = kMaxFenceCorners / 4 - 1;

Region rectangle(Vec2 low, Vec2 high) { return {{low, {high.x, low.y}, high, {low.x, high.y}}}; }
Vec2 centre_of(const Box& box) { return between(box.low, box.high, 0.5); }

/// Fills the holes that the area is not in, and cuts the zone in two through any other.
void add_without_holes(const Region& zone, const Area& area, Area& solid) {
  const auto open = std::ranges::find_if(
      zone.holes, [&](const Polygon& hole) { return !overlap_of({Region{hole}}, area).empty(); });
  if (open == zone.holes.end()) {
    solid.push_back({zone.outline});
    return;
  }
  const Box bounds = bounds_of(zone.outline);
  const double cut = centre_of(bounds_of(*open)).x;
  for (const Region& half :
       {rectangle(bounds.low, {cut, bounds.high.y}), rectangle({cut, bounds.low.y}, bounds.high)}) {
    for (const Region& piece : overlap_of({zone}, {half})) add_without_holes(piece, area, solid);
  }
}

/// An autopilot wants the aircraft inside all of its outlines at once, so only one part can be kept.
Region part_with_most_of(const Area& area, const Area& fence) {
  if (fence.empty()) throw InputError("the fence has no area");
  return std::ranges::max(fence, {}, [&](const Region& part) { return size_of(overlap_of({part}, area)); });
}

void leave_out_farthest(Geofence& geofence, Vec2 centre) {
  Area& zones = geofence.no_fly;
  if (zones.size() <= kMaxZones) return;
  std::ranges::stable_sort(zones, {}, [&](const Region& zone) { return gap_to(zone.outline, centre); });
  geofence.left_out.assign(zones.begin() + kMaxZones, zones.end());
  zones.resize(kMaxZones);
}

void cut_corners(Geofence& geofence, std::optional<Vec2> home) {
  // With what is forbidden on its left, every ring gives way in the same direction.
  std::vector<Polygon> rings;
  for (const Area* area : {&geofence.no_fly, &geofence.fence}) {
    for (const Region& region : *area) {
      rings.push_back(region.outline);
      if ((signed_size_of(rings.back()) > 0) == (area == &geofence.fence)) std::ranges::reverse(rings.back());
    }
  }
  enclose_with_fewer_corners(rings, kMaxFenceCorners, home);
  for (std::size_t i = 0; i < geofence.no_fly.size(); ++i) geofence.no_fly[i].outline = rings[i];
  if (!geofence.fence.empty()) geofence.fence[0].outline = rings.back();
}

/// Quickly sheds most corners of a finely drawn outline. A positive margin only adds ground; a negative
/// takes.
Area coarsened(const Area& area, double margin) {
  constexpr std::size_t kMany = 1000;
  const Area coarse =
      corners_in(area) > kMany ? simplified(grown(area, 1.1 * margin), std::abs(margin)) : area;
  return corners_in(coarse) > kMany && std::abs(margin) < 100 ? coarsened(area, 2 * margin) : coarse;
}

}  // namespace

Geofence geofence_of(const Area& no_fly, const Area& fence, const Area& area, std::optional<Vec2> home) {
  Geofence geofence;
  Area zones = no_fly;
  if (!fence.empty()) {
    const Region part = part_with_most_of(area, coarsened(united(fence), -1));
    geofence.fence = {{part.outline}};
    for (const Polygon& hole : part.holes) zones.push_back({hole});
  }
  for (const Region& zone : united(zones)) {
    for (const Region& piece : coarsened({zone}, 1)) add_without_holes(piece, area, geofence.no_fly);
  }
  if (corners_in(geofence.no_fly) + corners_in(geofence.fence) > kMaxFenceCorners) {
    leave_out_farthest(geofence, centre_of(bounds_of(area)));
    cut_corners(geofence, home);
  }
  return geofence;
}

}  // namespace wayfield
