#pragma once

#include "cli/command.hpp"

namespace wayfield::cli {

/// The flags of `wayfield simulate`.
struct SimulateRequest {
  std::filesystem::path scenario;
  int runs = 1;
  bool true_pose = false;
};

ExitCode run_simulate(const SimulateRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
