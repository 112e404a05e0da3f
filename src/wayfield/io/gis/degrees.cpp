#include "wayfield/io/gis/degrees.hpp"

#include <fmt/format.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr int kMostHalvings = 10;
constexpr std::size_t kMostAddedCorners = 100'000;

/// Each edge goes the short way round, unless the ring then circles the globe or has no width.
Polygon without_jumps(const Polygon& ring) {
  Polygon joined = ring;
  for (std::size_t i = 1; i < joined.size(); ++i) {
    if (std::abs(joined[i].x - joined[i - 1].x) > 180)
      joined[i].x = longitude_near(joined[i].x, joined[i - 1].x);
  }
  return std::abs(joined.back().x - joined.front().x) <= 180 && encloses_ground(joined) ? joined : ring;
}

double middle_meridian(const Polygon& ring) {
  const Box bounds = bounds_of(ring);
  return (bounds.low.x + bounds.high.x) / 2;
}

Polygon ring_near(const Polygon& ring, double meridian) {
  Polygon moved = without_jumps(ring);
  const double turns = std::round((middle_meridian(moved) - meridian) / 360);
  for (Vec2& corner : moved) corner.x -= 360 * turns;
  return moved;
}

void add_inner_corners(Segment edge, Segment chord, const Mapping& mapping, int halvings, Polygon& image) {
  const Vec2 middle = between(edge.from, edge.to, 0.5);
  const Vec2 mapped_middle = mapping.map(middle);
  if (halvings == kMostHalvings || !mapping.bends(chord, mapped_middle)) return;
  add_inner_corners({edge.from, middle}, {chord.from, mapped_middle}, mapping, halvings + 1, image);
  image.push_back(mapped_middle);
  add_inner_corners({middle, edge.to}, {mapped_middle, chord.to}, mapping, halvings + 1, image);
}

}  // namespace

void require_degrees(Vec2 degrees) {
  const double longitude = std::abs(degrees.x);
  const double latitude = std::abs(degrees.y);
  if (!std::isfinite(longitude + latitude)) throw InputError("a coordinate is missing, or is no number");
  if (degrees == Vec2{}) {
    throw InputError(
        "a place is at latitude 0 and longitude 0, which means that its coordinates are missing");
  }
  if (longitude > 360 || latitude > 180 || (latitude > 90 && longitude > 90)) {
    throw InputError(fmt::format(
        "the coordinates {}, {} are not degrees; if they are metres of a projected system, the file must "
        "name that system, or be saved in WGS 84",
        degrees.x, degrees.y));
  }
  if (latitude > 90) {
    throw InputError(
        fmt::format("a latitude is {}, but must be from -90 to 90: latitude and longitude seem to be swapped",
                    degrees.y));
  }
}

bool encloses_ground(std::span<const Vec2> ring) {
  constexpr double kLeastSine = 1e-7;
  if (ring.size() < 3) return false;
  const auto reach = [&](Vec2 corner) { return squared_norm(corner - ring[0]); };
  const Vec2 longest = std::ranges::max(ring, {}, reach) - ring[0];
  return std::ranges::any_of(ring, [&](Vec2 corner) {
    return std::abs(cross(longest, corner - ring[0])) > kLeastSine * squared_norm(longest);
  });
}

Region unwrapped(Region region, double meridian) {
  region.outline = ring_near(region.outline, meridian);
  const double middle = middle_meridian(region.outline);
  for (Polygon& hole : region.holes) hole = ring_near(hole, middle);
  return region;
}

Vec2 degree_lengths_at(double latitude) {
  constexpr double kMeanDegree = 111'195;  // m
  return {kMeanDegree * std::cos(to_radians(latitude)), kMeanDegree};
}

Polygon mapped(const Polygon& ring, const Mapping& mapping) {
  Polygon image;
  Vec2 from = mapping.map(ring[0]);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Segment edge{ring[i], ring[(i + 1) % ring.size()]};
    const Vec2 to = mapping.map(edge.to);
    image.push_back(from);
    add_inner_corners(edge, {from, to}, mapping, 0, image);
    if (image.size() > ring.size() + kMostAddedCorners) throw InputError("a shape has too many long edges");
    from = to;
  }
  return image;
}

Region mapped(const Region& region, const Mapping& mapping) {
  Region image{mapped(region.outline, mapping)};
  for (const Polygon& hole : region.holes) image.holes.push_back(mapped(hole, mapping));
  return image;
}

Area local_from_degrees(const Area& area, const LocalFrame& frame) {
  const Mapping mapping{.map = [&](Vec2 degrees) { return frame.local_from_world(place_of(degrees)); },
                        .bends =
                            [](Segment chord, Vec2 middle) {
                              const double tolerance = std::max(0.1, 1e-4 * norm(chord.closest_to({})));
                              return distance(middle, chord.closest_to(middle)) > tolerance;
                            }};
  Area local;
  for (const Region& region : area) local.push_back(mapped(region, mapping));
  return local;
}

}  // namespace wayfield
