#pragma once

#include "wayfield/navigation/pilot/pilot.hpp"
#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// How the simulated aircraft and its sensors differ from the Pilot's model. Noises are standard deviations.
struct FlightFaults {
  PoseNoise pose_noise{.position = 1, .heading = to_radians(0.5)};
  double bank_noise = to_radians(0.3);  ///< rad
  double airspeed_noise = 0.2;          ///< m/s
  double turn_rate_error = 0.1;         ///< Each run draws its turn rate up to this share off the formula.
  double dropout_share = 0.01;          ///< Of beams, which give NaN.
  std::vector<TimeSpan> lidar_outages{};
  ScanDelivery scan_delivery{};
};

/// A survey, and the truth that the aircraft meets on it.
struct FlightScenario {
  Aircraft aircraft;
  SurveyMission mission;  ///< All that the Pilot is told.
  double altitude = 120;  ///< m; only for the record, as the flight is level
  Vec2 wind{};            ///< m/s
  double gust = 0;        ///< m/s along each axis; the standard deviation of the wind's slowly varying part
  std::vector<Polygon> polygons{};
  std::vector<LoopingMover> movers{};
  double time_limit = 3600;  ///< s
  FlightFaults faults{};

  /// Throws an InputError that names the first bad field.
  void validate() const;
};

}  // namespace wayfield
