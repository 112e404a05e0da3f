#pragma once

#include "wayfield/report/track_report.hpp"

namespace wayfield {

/// Lays the odometry on the map, so that it agrees with the trajectory where that is first known.
class AlignedOdometry {
 public:
  explicit AlignedOdometry(const TrackReport& report);

  /// Nothing if the scan has no odometry, or the robot was never found.
  [[nodiscard]] std::optional<Pose2> at(std::size_t scan) const;

 private:
  std::span<const std::optional<Pose2>> recorded_;
  std::optional<Pose2> map_from_odometry_;
};

/// What a page and a picture draw of a whole run, thinned if it is long.
struct TrackScene {
  std::vector<Polyline> trajectory{};  ///< Broken where the robot was not found.
  // The best guesses in between, which leap about too much to be joined.
  std::vector<Vec2> unsure{};
  std::vector<Vec2> lost{};
  Polyline odometry{};
  std::vector<Polyline> loops{};
  std::vector<Vec2> places{};  ///< What a view should hold.
};

TrackScene track_scene_of(const TrackReport& report);

}  // namespace wayfield
