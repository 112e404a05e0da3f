#pragma once

#include "cli/recording_input.hpp"
#include "wayfield/estimation/localizer.hpp"

namespace wayfield::cli {

/// The flags of `wayfield localize`.
struct LocalizeRequest {
  std::filesystem::path map;
  RecordingRequest recording;
  LocalizerOptions options;
};

ExitCode run_localize(const LocalizeRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
