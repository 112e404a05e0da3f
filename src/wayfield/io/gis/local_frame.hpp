#pragma once

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// Degrees, on WGS 84.
struct LatLon {
  double latitude = 0;
  double longitude = 0;
};

/// Metres east and north of an origin, by a transverse Mercator projection centred on it.
class LocalFrame {
 public:
  explicit LocalFrame(LatLon origin = {});

  [[nodiscard]] LatLon origin() const { return origin_; }
  [[nodiscard]] Vec2 local_from_world(LatLon place) const;
  [[nodiscard]] LatLon world_from_local(Vec2 point) const;

 private:
  LatLon origin_;
  double origin_northing_;
};

}  // namespace wayfield
