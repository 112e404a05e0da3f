#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "wayfield/core/sweep.hpp"
#include "wayfield/core/vehicle.hpp"

namespace wayfield {

/// Heights in metres, upward from the lidar.
struct HeightBand {
  double low = -0.1;
  double high = 0.4;
};

/// What a recording does not settle by itself. Anything left empty is found from it.
struct RecordingOptions {
  std::string scan_topic{};
  std::string odometry_topic{};
  bool ignore_odometry = false;
  std::optional<Pose2> robot_from_laser{};  ///< Overrides the recording's mount.
  bool upside_down = false;                 ///< Goes with robot_from_laser, or with no mount at all.
  HeightBand band{};                        ///< The part of a point cloud that is kept.
  /// Returns from within it are dropped. The body is also learnt from the recording.
  std::optional<Footprint> body{};
  /// Called with the share of the recording that has been read, from 0 to 1.
  std::function<void(double)> on_progress{};
};

/// What was read, and how it was understood.
struct RecordingFacts {
  std::string format{};      ///< Such as "CARMEN" or "ROS 2 bag (MCAP)".
  std::string scan_topic{};  ///< Or the kind of CARMEN record.
  std::string odometry{};    ///< Its topic or frames; empty if there is none.
  Pose2 robot_from_laser{};
  bool upside_down = false;
  std::size_t sweeps = 0;
  std::size_t body_returns = 0;  ///< Dropped.
  bool cut_off = false;          ///< It ends early, as after a power loss.
  /// Sentences for the user, such as where it was cut off, or that no mount was found.
  std::vector<std::string> warnings{};
};

/// Streams every scan of a CARMEN log, a ROS 1 bag or a ROS 2 bag (a folder or one file) to `take`, in the
/// recording's order. Throws an InputError that names the file and the cause, and lists any choice to make.
RecordingFacts read_recording(const std::filesystem::path& path, const RecordingOptions& options,
                              const std::function<void(const Sweep&)>& take);

}  // namespace wayfield
