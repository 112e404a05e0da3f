#pragma once

#include "wayfield/io/recording/bag.hpp"
#include "wayfield/io/recording/recording.hpp"

namespace wayfield {

/// Reads the bag twice: for its topics, frames and odometry, and then for its scans. Leaves the counts of
/// sweeps and body returns to the caller.
RecordingFacts read_bag_sweeps(Bag& bag, const RecordingOptions& options,
                               const std::function<void(Sweep)>& take);

}  // namespace wayfield
