#include "wayfield/navigation/perception.hpp"

#include "wayfield/navigation/mission_map.hpp"
#include "wayfield/navigation/sight.hpp"

namespace wayfield {
namespace {

constexpr double kUrgentTime = 4;  // s; what is further ahead can be watched before it is acted on

}  // namespace

Perception::Perception(const GroundVehicle& vehicle, const Mission& mission, double watched_radius)
    : lidar_(vehicle.lidar.value_or(Lidar{})),
      surroundings_(
          mission_map(mission, vehicle), crosses_unknown(mission), watched_radius,
          kUrgentTime * vehicle.limits.max_speed + vehicle.footprint.enclosing_radius() + vehicle.clearance),
      scans_(scan_lifetime(vehicle)),
      poses_(mission) {
  surroundings_.note_free_under(vehicle.footprint, mission.start);
}

void Perception::take_in(const Senses& senses) {
  poses_.move(senses);
  const std::optional<Pose2> back = scans_.admit(senses);
  if (!back) return;
  const Pose2 mount{senses.lidar_position};
  const Sweep sweep = sweep_of(*senses.scan, {.robot_from_laser = mount, .max_range = lidar_.range});
  poses_.see(without_movers(sweep, composed(poses_.pose(), *back)), *back);
  // From a wrong pose, it would mark walls where there are none.
  if (!poses_.doubt().empty()) return;
  const Pose2 map_from_vehicle = composed(poses_.pose(), *back);
  surroundings_.note_passing(map_from_vehicle.position);
  surroundings_.take_in(PlacedScan(*senses.scan, composed(map_from_vehicle, mount), lidar_));
  if (!poses_.has_map()) sketch_.add(sweep, map_from_vehicle);
}

Sweep Perception::without_movers(Sweep sweep, const Pose2& map_from_vehicle) const {
  for (const Mover& mover : surroundings_.movers_at(sweep.time)) {
    const Vec2 place = relative_to(map_from_vehicle, {mover.position}).position;
    std::erase_if(sweep.beams, [&](const Beam& beam) {
      return squared_norm(beam.end() - place) < squared(reach_of_hits(mover));
    });
  }
  return sweep;
}

/// A vague pose does no harm among things that the lidar sees, but it does not see a keep-out zone.
std::string Perception::doubt_within(double room) const {
  if (poses_.doubt().empty() && poses_.vagueness() > 0 &&
      surroundings_.has_zone_near(poses_.pose().position, 2 * poses_.vagueness() + room))
    return "unsure where it is: too little of the map has been in view to pass a keep-out zone";
  return poses_.doubt();
}

}  // namespace wayfield
