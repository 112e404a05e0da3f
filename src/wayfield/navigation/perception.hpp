#pragma once

#include "wayfield/estimation/map_sketch.hpp"
#include "wayfield/navigation/pose_keeper.hpp"
#include "wayfield/navigation/scan_gate.hpp"
#include "wayfield/navigation/surroundings.hpp"

namespace wayfield {

/// Turns a ground vehicle's senses into its pose and what is round it.
class Perception {
 public:
  /// The ground within `watched_radius` of the vehicle is what must be known before it is driven on.
  /// Throws InputError on a bad mission.
  Perception(const GroundVehicle& vehicle, const Mission& mission, double watched_radius);

  /// Call it every cycle.
  void take_in(const Senses& senses);

  [[nodiscard]] const ScanGate& scans() const { return scans_; }
  [[nodiscard]] const PoseKeeper& poses() const { return poses_; }
  [[nodiscard]] const MapSketch& sketch() const { return sketch_; }
  [[nodiscard]] Surroundings& surroundings() { return surroundings_; }

  /// Why the pose will not do for a vehicle that needs `room` metres round its centre; empty if it will.
  [[nodiscard]] std::string doubt_within(double room) const;

 private:
  [[nodiscard]] Sweep without_movers(Sweep sweep, const Pose2& map_from_vehicle) const;

  Lidar lidar_;
  Surroundings surroundings_;
  ScanGate scans_;
  PoseKeeper poses_;
  MapSketch sketch_;
};

}  // namespace wayfield
