#pragma once

#include <functional>

#include "wayfield/core/area.hpp"
#include "wayfield/io/gis/local_frame.hpp"

// Shapes as files hold them: x is the longitude and y the latitude, and an edge is straight in both.
namespace wayfield {

constexpr LatLon place_of(Vec2 degrees) { return {.latitude = degrees.y, .longitude = degrees.x}; }
constexpr Vec2 degrees_of(LatLon place) { return {place.longitude, place.latitude}; }

/// The same meridian, within 180 degrees of `other`.
inline double longitude_near(double longitude, double other) {
  return longitude - 360 * std::round((longitude - other) / 360);
}

/// Throws an InputError that says why these cannot be a longitude and a latitude.
void require_degrees(Vec2 degrees);

/// Whether the corners are not all in one line.
bool encloses_ground(std::span<const Vec2> ring);

/// Without a jump at the antimeridian, and as near the meridian as whole turns of the globe bring it.
Region unwrapped(Region region, double meridian);

/// Roughly, the metres in a degree of longitude and of latitude.
Vec2 degree_lengths_at(double latitude);

struct Mapping {
  std::function<Vec2(Vec2)> map;
  /// Whether the image of an edge is too far from the chord between its ends, given that of its middle.
  std::function<bool(Segment chord, Vec2 middle)> bends;
};

/// The image of a ring, with more corners along the edges that bend.
Polygon mapped(const Polygon& ring, const Mapping& mapping);
Region mapped(const Region& region, const Mapping& mapping);

/// No edge strays by more than 0.1 m, or 1 m for each 10 km from the origin.
Area local_from_degrees(const Area& area, const LocalFrame& frame);

}  // namespace wayfield
