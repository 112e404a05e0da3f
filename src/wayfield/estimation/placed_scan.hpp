#pragma once

#include <optional>

#include "wayfield/core/scan.hpp"
#include "wayfield/core/vehicle.hpp"

namespace wayfield {

/// A scan in the map's frame: what it hit, and what it saw to be empty.
class PlacedScan {
 public:
  struct Hit {
    Vec2 point;
    double range;
  };

  /// Readings outside the lidar's range count as no measurement.
  PlacedScan(Scan scan, const Pose2& map_from_laser, const Lidar& lidar);

  [[nodiscard]] double time() const { return scan_.time; }
  [[nodiscard]] Vec2 origin() const { return pose_.position; }
  [[nodiscard]] double max_range() const { return lidar_.range; }
  /// In the order of the beams, with the noise along a surface averaged down.
  [[nodiscard]] const std::vector<Hit>& hits() const { return hits_; }
  /// Between neighbouring beams, at this range.
  [[nodiscard]] double beam_gap(double range) const { return range * std::abs(scan_.angle_step); }
  /// How far a hit at this range may lie from the truth, through noise in the range and in the pose.
  [[nodiscard]] double error_at(double range) const { return 3 * lidar_.noise + 0.02 + 0.005 * range; }

  /// By how much the shortest of the beams that pass within `width` of the point goes on past it. Negative if
  /// it stops short, and empty outside the view.
  [[nodiscard]] std::optional<double> depth_beyond(Vec2 point, double width) const;
  /// Whether the point was empty beyond doubt.
  [[nodiscard]] bool saw_through(Vec2 point) const;

 private:
  [[nodiscard]] double smoothed_range(int beam) const;

  Scan scan_;
  Pose2 pose_;
  Vec2 to_middle_beam_;  ///< Turns the middle beam on to +x.
  Lidar lidar_;
  std::vector<Hit> hits_;
};

}  // namespace wayfield
