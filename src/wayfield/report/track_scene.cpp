#include "wayfield/report/track_scene.hpp"

#include "wayfield/report/even_sample.hpp"
#include "wayfield/report/timeline.hpp"

namespace wayfield {

AlignedOdometry::AlignedOdometry(const TrackReport& report) : recorded_(report.odometry) {
  const std::size_t first_known =
      report.locations.empty() ? 0 : first_found(report.locations).value_or(recorded_.size());
  for (std::size_t scan = first_known; scan < recorded_.size() && !map_from_odometry_; ++scan) {
    if (!recorded_[scan]) continue;
    map_from_odometry_ = composed(report.trajectory[scan].pose, relative_to(*recorded_[scan], {}));
  }
}

std::optional<Pose2> AlignedOdometry::at(std::size_t scan) const {
  if (!map_from_odometry_ || !recorded_[scan]) return std::nullopt;
  return composed(*map_from_odometry_, *recorded_[scan]);
}

TrackScene track_scene_of(const TrackReport& report) {
  constexpr std::size_t kMaxPoses = 20'000;
  constexpr std::size_t kMaxLoops = 3000;
  const AlignedOdometry odometry(report);
  TrackScene scene;
  bool was_found = false;
  for (const std::size_t scan : even_indices(report.trajectory.size(), kMaxPoses)) {
    const Vec2 position = report.trajectory[scan].pose.position;
    const Certainty certainty =
        report.locations.empty() ? Certainty::kFound : report.locations[scan].certainty;
    const bool is_found = certainty == Certainty::kFound;
    if (is_found && !was_found) scene.trajectory.push_back({position});
    was_found = is_found;
    if (is_found) scene.trajectory.back().push_back(position);
    if (certainty == Certainty::kUnsure) scene.unsure.push_back(position);
    if (certainty == Certainty::kLost) scene.lost.push_back(position);
    if (const auto pose = odometry.at(scan)) scene.odometry.push_back(pose->position);
    scene.places.push_back(position);
  }
  for (const Segment& loop : even_sample(report.loops, kMaxLoops))
    scene.loops.push_back({loop.from, loop.to});
  return scene;
}

}  // namespace wayfield
