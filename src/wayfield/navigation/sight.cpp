#include "wayfield/navigation/sight.hpp"

#include <fmt/core.h>

#include "wayfield/control/route_follower.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

double size_of(const GroundVehicle& vehicle) {
  return vehicle.footprint.enclosing_radius() + vehicle.clearance;
}

/// As much of `wanted` as leaves room to stop within what the scan showed. A scan or two may always be
/// missed.
double time_on_one_scan(const GroundVehicle& vehicle, double wanted) {
  const Lidar lidar = vehicle.lidar.value_or(Lidar{});
  const double speed = vehicle.limits.max_speed;
  const double gentle_stop = squared(speed) / vehicle.limits.max_acceleration;
  const double in_sight = (lidar.range - size_of(vehicle) - gentle_stop) / speed - 1 / lidar.rate;
  return std::max(std::min(wanted, in_sight), 2.5 / lidar.rate);
}

}  // namespace

GroundVehicle within_its_sight(GroundVehicle vehicle) {
  vehicle.validate();
  if (!vehicle.lidar)
    throw InputError(fmt::format("the vehicle '{}' has no lidar, but needs one to drive", vehicle.name));
  const double size = size_of(vehicle);
  if (vehicle.lidar->range < 1.1 * size) {
    throw InputError(
        fmt::format("lidar.range is {}, but must be {:.3f} or more to see past the hull and its clearance",
                    vehicle.lidar->range, 1.1 * size));
  }
  MotionLimits& limits = vehicle.limits;
  limits.max_speed = std::min(
      limits.max_speed,
      speed_to_stop_within(vehicle.lidar->range - size, limits.max_acceleration, 3 / vehicle.lidar->rate));
  return vehicle;
}

// Delay comes from drivers and networks, so it is no less for a faster lidar.
double scan_lifetime(const GroundVehicle& vehicle) { return time_on_one_scan(vehicle, 0.5); }
double longest_blind_run(const GroundVehicle& vehicle) { return time_on_one_scan(vehicle, 4); }

}  // namespace wayfield
