#include "wayfield/simulation/scenario_rules.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield::scenario_rules {
namespace {

void require_points(std::string_view name, std::span<const Vec2> points, std::size_t least,
                    std::size_t most) {
  if (points.size() < least || points.size() > most) {
    throw InputError(fmt::format("{} has {} point{}, but must have {} to {}", name, points.size(),
                                 points.size() == 1 ? "" : "s", least, most));
  }
  const std::string coordinate = fmt::format("a coordinate of {}", name);
  for (const Vec2 point : points) {
    require_coordinate(coordinate, point.x);
    require_coordinate(coordinate, point.y);
  }
}

}  // namespace

void require_coordinate(std::string_view name, double metres) {
  constexpr double kLargestNorthing = 1e7;
  require_within(name, metres, -kLargestNorthing, kLargestNorthing);
}

void require_speed(std::string_view name, double speed) { require_within(name, speed, 0, 50); }
void require_size(std::string_view name, double metres) { require_within(name, metres, 0, 100); }
void require_share(std::string_view name, double share) { require_within(name, share, 0, 1); }
void require_efficiency(std::string_view name, double share) { require_within(name, share, 0.01, 1); }
void require_time_limit(std::string_view name, double seconds) { require_within(name, seconds, 1, 100'000); }

void require_goals(std::string_view name, std::span<const Vec2> goals) {
  require_points(name, goals, 1, 10'000);
}

void require_polygon(std::string_view name, std::span<const Vec2> corners) {
  require_points(name, corners, 3, 1'000);
}

void require_loop(std::string_view name, std::span<const Vec2> points) {
  require_points(name, points, 1, 1'000);
}

void require_obstacle_count(std::size_t count) {
  require_within("the number of obstacles", static_cast<double>(count), 0, 1'000);
}

void require_obstacles(std::span<const Polygon> polygons, std::span<const LoopingMover> movers) {
  require_obstacle_count(polygons.size() + movers.size());
  for (const Polygon& polygon : polygons) require_polygon("a polygon", polygon);
  for (const LoopingMover& mover : movers) {
    require_loop("a mover's loop", mover.loop);
    require_speed("a mover's speed", mover.speed);
    require_size("a mover's radius", mover.radius);
  }
}

void require_time_span(std::string_view name, TimeSpan span) {
  if (!(span.from >= 0 && span.to > span.from)) {
    throw InputError(fmt::format("{} runs from {} to {} s, but must start at 0 or later and end after that",
                                 name, span.from, span.to));
  }
}

void require_scan_delivery(const ScanDelivery& delivery) {
  constexpr double kLongestDelay = 10;  // s
  require_share("lost_scan_share", delivery.lost_share);
  require_within("lidar_delay", delivery.least_delay, 0, kLongestDelay);
  require_within("the longest lidar_delay", delivery.most_delay, delivery.least_delay, kLongestDelay);
}

void require_vehicle(const GroundVehicle& vehicle) {
  vehicle.validate();
  if (!vehicle.lidar) throw InputError("the vehicle has no lidar, but needs one to be simulated");
  require_size("the hull's reach from its turning point", vehicle.footprint.enclosing_radius());
  require_speed("the vehicle's max_speed", vehicle.limits.max_speed);
  require_within("the vehicle's max_turn_rate_deg", to_degrees(vehicle.limits.max_turn_rate), 0, 1'000);
  require_lidar(*vehicle.lidar);
}

void require_lidar(const Lidar& lidar) {
  require_within("the vehicle's lidar.rate", lidar.rate, 1, 100);
  require_within("the vehicle's lidar.beams", lidar.beams, 2, 10'000);
  require_within("the vehicle's lidar.range", lidar.range, 0, 1'000);
  require_size("the vehicle's lidar.noise", lidar.noise);
}

}  // namespace wayfield::scenario_rules
