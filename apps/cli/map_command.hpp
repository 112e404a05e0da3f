#pragma once

#include "cli/recording_input.hpp"
#include "wayfield/estimation/mapper.hpp"

namespace wayfield::cli {

/// The flags of `wayfield map`.
struct MapRequest {
  RecordingRequest recording;
  MappingOptions options;
};

ExitCode run_map(const MapRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
