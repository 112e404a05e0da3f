#pragma once

#include "cli/command.hpp"
#include "wayfield/survey/coverage.hpp"

namespace wayfield::cli {

/// The flags of `wayfield simulate`.
struct SimulateRequest {
  std::filesystem::path scenario;
  int runs = 1;
  bool true_pose = false;  ///< For a ground vehicle.

  // These are for a fixed wing.
  std::optional<std::filesystem::path> policy{};
  bool no_policy = false;
  bool threaded = false;
  std::optional<Pattern> pattern{};
  std::optional<TurnStyle> turns{};
};

ExitCode run_simulate(const SimulateRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
