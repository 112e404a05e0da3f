#pragma once

#include "wayfield/io/recording/bag_message.hpp"
#include "wayfield/io/recording/recording_file.hpp"

namespace wayfield {

inline constexpr std::string_view kSqliteSignature = "SQLite format 3";

/// Reads one .db3 file of a ROS 2 bag. A compressed one is unpacked into the temporary folder meanwhile.
Ending read_sqlite_bag(RecordingFile& file, MessageSink& sink, const Progress& progress);

}  // namespace wayfield
