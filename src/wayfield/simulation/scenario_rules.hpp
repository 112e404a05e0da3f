#pragma once

#include "wayfield/simulation/scenario.hpp"

/// What the parts of a scenario may be. Each check throws an InputError that gives the name, the value and
/// the rule. They are apart from Scenario::validate so that a reader can add the line.
namespace wayfield::scenario_rules {

void require_coordinate(std::string_view name, double metres);
void require_speed(std::string_view name, double speed);
void require_size(std::string_view name, double metres);
void require_share(std::string_view name, double share);
void require_efficiency(std::string_view name, double share);
void require_time_limit(std::string_view name, double seconds);

void require_goals(std::string_view name, std::span<const Vec2> goals);
void require_polygon(std::string_view name, std::span<const Vec2> corners);
void require_loop(std::string_view name, std::span<const Vec2> points);
void require_obstacle_count(std::size_t count);
void require_obstacles(std::span<const Polygon> polygons, std::span<const LoopingMover> movers);
void require_time_span(std::string_view name, TimeSpan span);
void require_scan_delivery(const ScanDelivery& delivery);
void require_lidar(const Lidar& lidar);
void require_vehicle(const GroundVehicle& vehicle);

}  // namespace wayfield::scenario_rules
