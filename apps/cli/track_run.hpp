#pragma once

#include "cli/recording_input.hpp"
#include "cli/run_output.hpp"
#include "wayfield/report/track_report.hpp"

namespace wayfield::cli {

inline constexpr const char* kTrajectoryFile = "trajectory.tum";
inline constexpr const char* kTrackPictureFile = "trajectory.png";

/// A run of `wayfield map` or `wayfield localize` once its work is done.
struct TrackRun {
  const CommonOptions& common;
  const Recording& recording;
  const Settings& settings;
  double compute_seconds;
  RunOutput& output;

  /// Adds what both commands know to the summary and the report, writes the files, and tells the user.
  ExitCode finish(Json summary, TrackReport report) const;
};

}  // namespace wayfield::cli
