#include "wayfield/io/gis/zone_placing.hpp"

#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/crossings.hpp"
#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

/// In degrees.
Box window_round(LatLon origin) {
  const Vec2 lengths = degree_lengths_at(origin.latitude);
  const Vec2 reach{std::min(kZoneReach / lengths.x, 90.0), kZoneReach / lengths.y};
  return {degrees_of(origin) - reach, degrees_of(origin) + reach};
}

bool is_within_reach(Vec2 degrees, const LocalFrame& frame) {
  degrees.x = longitude_near(degrees.x, frame.origin().longitude);
  return window_round(frame.origin()).closest_to(degrees) == degrees;
}

/// The projection has no meaning far from its origin, so a zone is cut while it is still in degrees.
Area parts_within(const Region& zone, const Box& window) {
  const Box bounds = bounds_of(zone.outline);
  if (window.closest_to(bounds.low) == bounds.low && window.closest_to(bounds.high) == bounds.high)
    return {zone};
  Area parts;
  // A zone that circles the globe may meet the window at either end.
  for (const double turn : {-360.0, 0.0, 360.0}) {
    const Vec2 low = window.low + Vec2{turn, 0};
    const Vec2 high = window.high + Vec2{turn, 0};
    if (bounds.low.x > high.x || bounds.high.x < low.x || bounds.low.y > high.y || bounds.high.y < low.y)
      continue;
    const Area overlap = overlap_of({zone}, {{{low, {high.x, low.y}, high, {low.x, high.y}}}});
    parts.insert(parts.end(), overlap.begin(), overlap.end());
  }
  return parts;
}

[[noreturn]] void refuse_as_far(std::string_view what, Vec2 degrees, const LocalFrame& frame) {
  const bool swapped = is_within_reach({degrees.y, degrees.x}, frame);
  throw InputError(
      fmt::format("{} is more than {} km from the area{}", what, kZoneReach / 1000,
                  swapped ? ": latitude and longitude seem to be swapped"
                          : fmt::format(", as at latitude {:.5f}, longitude {:.5f}", degrees.y, degrees.x)));
}

}  // namespace

Area placed_zones(const Area& zones, std::string_view kind, const LocalFrame& frame,
                  std::vector<std::string>& notes) {
  require_few_crossings(zones);
  const Box window = window_round(frame.origin());
  Area near;
  std::size_t far = 0;
  for (const Region& zone : zones) {
    const Area parts = parts_within(unwrapped(zone, frame.origin().longitude), window);
    near.insert(near.end(), parts.begin(), parts.end());
    if (!parts.empty()) continue;
    if (is_within_reach({zone.outline[0].y, zone.outline[0].x}, frame)) {
      refuse_as_far(fmt::format("a {}", kind), zone.outline[0], frame);
    }
    ++far;
  }
  if (far > 0 && near.empty()) refuse_as_far(fmt::format("every {}", kind), zones[0].outline[0], frame);
  if (far > 0) {
    notes.push_back(fmt::format("{} {}{} more than {} km from the area, and left out.", far, kind,
                                far == 1 ? " is" : "s are", kZoneReach / 1000));
  }
  return united(local_from_degrees(near, frame));
}

Vec2 placed_point(Vec2 degrees, std::string_view what, const LocalFrame& frame) {
  if (!is_within_reach(degrees, frame)) refuse_as_far(what, degrees, frame);
  return frame.local_from_world(place_of(degrees));
}

}  // namespace wayfield
