#include "wayfield/simulation/flight_scenario.hpp"

#include "wayfield/core/error.hpp"
#include "wayfield/simulation/scenario_rules.hpp"

namespace wayfield {

void FlightScenario::validate() const {
  using namespace scenario_rules;
  FlightRules{.aircraft = aircraft, .wind = wind}.validate();
  if (aircraft.lidar) require_lidar(*aircraft.lidar);
  mission.validate();
  require_coordinate("the start's x", mission.start.position.x);
  require_coordinate("the start's y", mission.start.position.y);
  require_speed("gust", gust);
  require_time_limit("time_limit", time_limit);
  require_obstacles(polygons, movers);
  require_size("pose_noise.position", faults.pose_noise.position);
  require_not_negative("pose_noise.heading", faults.pose_noise.heading);
  require_not_negative("bank_noise", faults.bank_noise);
  require_speed("airspeed_noise", faults.airspeed_noise);
  require_within("turn_rate_error", faults.turn_rate_error, 0, 0.3);
  require_share("dropout_share", faults.dropout_share);
  for (const TimeSpan outage : faults.lidar_outages) require_time_span("a lidar outage", outage);
  require_scan_delivery(faults.scan_delivery);
}

}  // namespace wayfield
