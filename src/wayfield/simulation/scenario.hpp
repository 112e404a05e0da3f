#pragma once

#include <memory>
#include <vector>

#include "wayfield/navigation/driver.hpp"

namespace wayfield {

/// A disc that is at its loop's first point at t = 0, keeps its speed and yields to no one.
struct LoopingMover {
  Polygon loop;
  double speed = 0;   ///< m/s
  double radius = 0;  ///< m
};

struct TimeSpan {
  double from = 0;  ///< s
  double to = 0;    ///< s; the first moment after it
};

inline bool is_within(std::span<const TimeSpan> spans, double time) {
  return std::ranges::any_of(spans, [&](TimeSpan span) { return time >= span.from && time < span.to; });
}

/// Standard deviations. With both 0, the vehicle is told its true pose.
struct PoseNoise {
  double position = 0.01;            ///< m, along each axis
  double heading = to_radians(0.2);  ///< rad
};

/// What becomes of whole scans on their way to the vehicle's software.
struct ScanDelivery {
  double lost_share = 0;
  double least_delay = 0;  ///< s; each scan's own is drawn evenly between the two
  double most_delay = 0;   ///< s
};

/// What the sensors get wrong. The lidar's range noise is the vehicle's own.
struct SensorFaults {
  /// Of an outside fix, such as RTK. Without one, the vehicle finds its own pose.
  std::optional<PoseNoise> pose_noise{};
  double dropout_share = 0.01;  ///< Of beams, which give NaN.
  /// The standard deviation of odometry's error, as a share of the distance driven and the angle turned.
  double odometry_slip = 0.02;
  std::vector<TimeSpan> lidar_outages{};
  ScanDelivery scan_delivery{};
};

/// The constants of the energy estimate. The defaults are assumed, for a small vehicle on grass.
struct EnergyModel {
  double mass = 100;                 ///< kg
  double rolling_resistance = 0.08;  ///< Force over weight.
  double turning_resistance = 0.5;   ///< The friction of tracks that skid sideways.
  double efficiency = 0.7;           ///< From the battery to the ground.
  double idle_power = 40;            ///< W, for the computer and the sensors.
};

/// A mission, and the truth that the vehicle meets on it.
struct Scenario {
  GroundVehicle vehicle;
  Mission mission;  ///< All that the vehicle is told. Its map holds the keep-out zones.
  /// What is there: occupied and unknown cells are solid, as is everything off it. Null is an empty plane.
  std::shared_ptr<const OccupancyGrid> world{};
  std::vector<Polygon> polygons{};  ///< Solid, and on no map.
  std::vector<LoopingMover> movers{};
  double time_limit = 600;  ///< s
  SensorFaults faults{};
  EnergyModel energy{};

  /// The fix that the vehicle gets, if any. An empty plane has nothing to localise by, so there it always
  /// does.
  [[nodiscard]] std::optional<PoseNoise> fix_noise() const {
    return faults.pose_noise || world ? faults.pose_noise : PoseNoise{};
  }

  /// Throws an InputError that names the first bad field. scenario_rules.hpp has the limits.
  void validate() const;
};

}  // namespace wayfield
