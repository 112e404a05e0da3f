#pragma once

#include "wayfield/io/recording/recording.hpp"

namespace wayfield {

/// Leaves the counts of sweeps and body returns to the caller.
RecordingFacts read_carmen_log(const std::filesystem::path& path, const RecordingOptions& options,
                               const std::function<void(Sweep)>& take);

}  // namespace wayfield
