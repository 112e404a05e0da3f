#pragma once

#include "wayfield/core/vec3.hpp"

namespace wayfield {

/// A frame, as its axes and origin in another.
struct Pose3 {
  Vec3 x_axis{1, 0, 0};
  Vec3 y_axis{0, 1, 0};
  Vec3 z_axis{0, 0, 1};
  Vec3 origin{};

  [[nodiscard]] Vec3 turned(Vec3 point) const {
    return point.x * x_axis + point.y * y_axis + point.z * z_axis;
  }
  /// Seen from above.
  [[nodiscard]] Pose2 planar() const { return {{origin.x, origin.y}, std::atan2(x_axis.y, x_axis.x)}; }
};

inline Pose3 operator*(const Pose3& a_from_b, const Pose3& b_from_c) {
  return {a_from_b.turned(b_from_c.x_axis), a_from_b.turned(b_from_c.y_axis),
          a_from_b.turned(b_from_c.z_axis), a_from_b.turned(b_from_c.origin) + a_from_b.origin};
}

inline Pose3 inverse(const Pose3& pose) {
  const auto [x, y, z, origin] = pose;
  return {
      {x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {-dot(x, origin), -dot(y, origin), -dot(z, origin)}};
}

/// A pose as ROS sends it. The quaternion need not have unit length.
struct RosPose {
  Vec3 position{};
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;

  /// Drivers send NaN or zeros until they have a pose.
  [[nodiscard]] bool is_valid() const {
    const double size = x * x + y * y + z * z + w * w;
    return size > 0.01 && size < 100 && dot(position, position) < 1e18;
  }

  [[nodiscard]] Pose3 frame() const {
    const double s = 2 / (x * x + y * y + z * z + w * w);
    return {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
            {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
            {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
            position};
  }
};

}  // namespace wayfield
