#pragma once

#include "cli/recording_input.hpp"
#include "cli/run_output.hpp"
#include "wayfield/report/track_report.hpp"

namespace wayfield::cli {

inline constexpr const char* kTrajectoryFile = "trajectory.tum";
inline constexpr const char* kTrackPictureFile = "trajectory.png";

/// What `wayfield map` or `wayfield localize` has found.
struct Track {
  OccupancyGrid map;
  std::vector<TracePoint> trajectory;
  Recording recording;
  std::vector<Snapshot> snapshots;
  std::vector<Location> locations{};
  std::vector<Segment> loops{};
  double compute_seconds = 0;

  /// With no words yet.
  [[nodiscard]] TrackReport report(const std::filesystem::path& log) const {
    return {log.string(), map, trajectory, recording.odometry, locations, loops, snapshots};
  }
};

/// Adds what both commands know to the ending and the report, writes the files, and tells the user.
ExitCode finish_track(RunOutput& output, const std::shared_ptr<const Track>& track, TrackReport report,
                      const Settings& settings, Ending ending);

}  // namespace wayfield::cli
