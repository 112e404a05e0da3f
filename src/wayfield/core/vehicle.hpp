#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

inline constexpr double kGravity = 9.81;  ///< m/s^2

/// The hull seen from above, about the point that the vehicle turns on: x forward, y left, in metres.
class Footprint {
 public:
  static constexpr std::size_t kMaxCorners = 256;

  /// Both throw InputError on a shape that no vehicle can have.
  static Footprint disc(double radius);
  static Footprint polygon(Polygon corners);

  [[nodiscard]] bool is_round() const { return corners_.empty(); }
  [[nodiscard]] const Polygon& corners() const { return corners_; }
  /// Of the smallest disc about the turning point that holds the hull.
  [[nodiscard]] double enclosing_radius() const { return enclosing_radius_; }
  /// Of the largest disc about the turning point that the hull holds.
  [[nodiscard]] double inscribed_radius() const { return inscribed_radius_; }
  [[nodiscard]] Polygon corners_at(const Pose2& pose) const;
  /// From the hull to a point in the vehicle's frame; 0 inside it.
  [[nodiscard]] double distance_to(Vec2 point) const;
  [[nodiscard]] Footprint scaled(double factor) const;

 private:
  Polygon corners_;
  double enclosing_radius_ = 0;
  double inscribed_radius_ = 0;
};

/// The defaults are those of a slow indoor robot.
struct MotionLimits {
  double max_speed = 0.5;                          ///< m/s
  double max_acceleration = 0.5;                   ///< m/s^2, braking too
  double max_turn_rate = to_radians(90);           ///< rad/s
  double max_turn_acceleration = to_radians(180);  ///< rad/s^2
};

struct Lidar {
  double range = 0;          ///< m
  double field_of_view = 0;  ///< rad
  int beams = 0;
  double rate = 0;   ///< scans a second
  double noise = 0;  ///< m; standard deviation of a range

  /// Throws an InputError that names the first bad field.
  void validate() const;
};

/// A differential or tracked base: it can turn on the spot.
struct GroundVehicle {
  std::string name{};
  Footprint footprint{};
  double clearance = 0;  ///< m between the hull and anything blocked
  MotionLimits limits{};
  std::optional<Lidar> lidar{};

  /// Throws an InputError that names the first bad field.
  void validate() const;
};

GroundVehicle round_vehicle(double radius);

std::vector<std::string> built_in_vehicle_names();

/// Throws an InputError that lists the names if `name` is none of them.
GroundVehicle built_in_vehicle(std::string_view name);

}  // namespace wayfield
