#include "wayfield/navigation/sight.hpp"

#include <fmt/core.h>

#include "wayfield/control/route_follower.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

double size_of(const GroundVehicle& vehicle) {
  return vehicle.footprint.enclosing_radius() + vehicle.clearance;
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
  limits.max_speed =
      std::min(limits.max_speed, speed_to_stop_within(vehicle.lidar->range - size, limits.max_acceleration,
                                                      scan_lifetime(vehicle) + 1 / vehicle.lidar->rate));
  return vehicle;
}

double scan_lifetime(const GroundVehicle& vehicle) {
  // A scan or two may be missed. Delay comes from drivers and networks, so it is no less for a faster lidar.
  return std::max(0.5, 2.5 / vehicle.lidar.value_or(Lidar{}).rate);
}

double longest_blind_run(const GroundVehicle& vehicle) {
  constexpr double kLongest = 4;  // s
  const Lidar lidar = vehicle.lidar.value_or(Lidar{});
  const double speed = vehicle.limits.max_speed;
  const double gentle_stop = squared(speed) / vehicle.limits.max_acceleration;
  const double in_sight = (lidar.range - size_of(vehicle) - gentle_stop) / speed - 1 / lidar.rate;
  return std::max(std::min(kLongest, in_sight), scan_lifetime(vehicle));
}

}  // namespace wayfield
