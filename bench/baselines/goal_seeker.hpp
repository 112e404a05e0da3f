#pragma once

#include <map>

#include "wayfield/simulation/simulate.hpp"

namespace wayfield::bench {

/// What the plain drivers share: they count goals, and remember the last few seconds of echoes, since the
/// lidar does not see beside the hull.
class GoalSeeker : public VehicleSoftware {
 public:
  Decision step(const Senses& senses) final;

 protected:
  explicit GoalSeeker(const Scenario& scenario) : vehicle_(scenario.vehicle), mission_(scenario.mission) {}

  /// For a vehicle that will be at `next` when the command takes effect.
  virtual Twist command_toward(Vec2 goal, const Motion& next) = 0;

  [[nodiscard]] const GroundVehicle& vehicle() const { return vehicle_; }
  [[nodiscard]] double period() const { return 1 / vehicle_.lidar->rate; }
  /// In the map's frame, and no two close together.
  [[nodiscard]] std::vector<Vec2> echoes() const;
  /// The top speed, or less where that is needed to stop at the goal.
  [[nodiscard]] double speed_toward(Vec2 goal, Vec2 from) const;

 private:
  void remember(const Scan& scan, const Pose2& pose);

  GroundVehicle vehicle_;
  Mission mission_;
  std::size_t goals_reached_ = 0;
  Twist command_;
  std::map<std::pair<int, int>, double> last_echo_times_;  ///< By small square of the ground.
};

}  // namespace wayfield::bench
