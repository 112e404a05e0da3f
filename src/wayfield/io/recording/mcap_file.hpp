#pragma once

#include "wayfield/io/recording/bag_message.hpp"
#include "wayfield/io/recording/recording_file.hpp"

namespace wayfield {

inline constexpr std::string_view kMcapSignature = "\x89MCAP0\r\n";

/// Reads front to back, and so needs no summary.
Ending read_mcap_file(RecordingFile& file, MessageSink& sink);

}  // namespace wayfield
