#include "wayfield/simulation/scenario.hpp"

#include "wayfield/core/error.hpp"
#include "wayfield/simulation/scenario_rules.hpp"

namespace wayfield {

void Scenario::validate() const {
  using namespace scenario_rules;
  require_vehicle(vehicle);
  require_coordinate("the start's x", mission.start.position.x);
  require_coordinate("the start's y", mission.start.position.y);
  require_finite("the start's heading", mission.start.heading);
  require_goals("goals", mission.goals);
  require_positive("goal_tolerance", mission.goal_tolerance);
  require_time_limit("time_limit", time_limit);

  require_obstacles(polygons, movers);

  const PoseNoise pose_noise = faults.pose_noise.value_or(PoseNoise{});
  require_size("pose_noise.position", pose_noise.position);
  require_not_negative("pose_noise.heading", pose_noise.heading);
  require_share("dropout_share", faults.dropout_share);
  require_share("odometry_slip", faults.odometry_slip);
  for (const TimeSpan outage : faults.lidar_outages) require_time_span("a lidar outage", outage);
  require_scan_delivery(faults.scan_delivery);

  require_positive("energy.mass", energy.mass);
  require_not_negative("energy.rolling_resistance", energy.rolling_resistance);
  require_not_negative("energy.turning_resistance", energy.turning_resistance);
  require_efficiency("energy.efficiency", energy.efficiency);
  require_not_negative("energy.idle_power", energy.idle_power);
}

}  // namespace wayfield
