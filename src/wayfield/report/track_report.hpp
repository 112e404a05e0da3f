#pragma once

#include <span>
#include <string>
#include <vector>

#include "wayfield/report/facts.hpp"
#include "wayfield/report/snapshots.hpp"

namespace wayfield {

/// A recorded robot's way through a map, as mapping or localisation found it. What it refers to must outlive
/// it.
struct TrackReport {
  std::string title;
  const OccupancyGrid& map;
  // These hold one item for each scan, and there is at least one scan.
  std::span<const TracePoint> trajectory;
  std::span<const std::optional<Pose2>> odometry;  ///< As recorded.
  std::span<const Location> locations{};           ///< Empty for a mapping run.

  std::span<const Segment> loops{};
  std::span<const Snapshot> snapshots{};  ///< The scans that the slider stops at, if there are any.

  std::string outcome{};  ///< A word or two.
  std::string failure{};  ///< A sentence; empty after a success.
  std::vector<std::string> warnings{};
  std::vector<Fact> results{};
  std::vector<Fact> stretches{};  ///< When the robot was not found.
  std::vector<Fact> recording{};
  std::vector<Fact> settings{};
};

/// A page that opens offline: a few megabytes besides the map, however long the recording.
std::string track_report_html(const TrackReport& report);

/// The bytes of a PNG file that shows the map, the trajectory, the odometry and the loop closures.
std::string track_picture_png(const TrackReport& report);

}  // namespace wayfield
