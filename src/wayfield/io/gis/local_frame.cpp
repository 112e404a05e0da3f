#include "wayfield/io/gis/local_frame.hpp"

#include <GeographicLib/TransverseMercator.hpp>

namespace wayfield {
namespace {

/// True to scale along its central meridian, which UTM is not.
const GeographicLib::TransverseMercator& projection() {
  static const GeographicLib::TransverseMercator mercator(GeographicLib::Constants::WGS84_a(),
                                                          GeographicLib::Constants::WGS84_f(), 1);
  return mercator;
}

Vec2 projected(LatLon place, double meridian) {
  Vec2 point;
  projection().Forward(meridian, place.latitude, place.longitude, point.x, point.y);
  return point;
}

}  // namespace

LocalFrame::LocalFrame(LatLon origin)
    : origin_(origin), origin_northing_(projected(origin, origin.longitude).y) {}

Vec2 LocalFrame::local_from_world(LatLon place) const {
  return projected(place, origin_.longitude) - Vec2{0, origin_northing_};
}

LatLon LocalFrame::world_from_local(Vec2 point) const {
  LatLon place;
  projection().Reverse(origin_.longitude, point.x, point.y + origin_northing_, place.latitude,
                       place.longitude);
  return place;
}

}  // namespace wayfield
