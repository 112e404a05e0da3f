#pragma once

#include "wayfield/io/recording/bag_message.hpp"
#include "wayfield/io/recording/recording_file.hpp"

namespace wayfield {

inline constexpr std::string_view kRos1Signature = "#ROSBAG V";

/// Reads format 2.0 front to back, and so needs no index.
Ending read_ros1_bag(RecordingFile& file, MessageSink& sink);

}  // namespace wayfield
