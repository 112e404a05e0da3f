#pragma once

#include <filesystem>
#include <optional>

#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// A scenario, and what its file names. Paths are from the working folder.
struct ScenarioFile {
  Scenario scenario;
  std::optional<std::filesystem::path> map{};
  std::optional<std::filesystem::path> world{};
  std::vector<std::filesystem::path> keep_out{};
};

/// Reads a scenario with its vehicle and maps; docs/formats.md has the keys. Throws an InputError that names
/// the file, the line and the rule.
ScenarioFile load_scenario(const std::filesystem::path& path);

}  // namespace wayfield
