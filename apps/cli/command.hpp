#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace wayfield::cli {

enum class ExitCode { kDone = 0, kNoSolution = 1, kBadInput = 2 };

/// The flags that every command has.
struct CommonOptions {
  std::optional<std::filesystem::path> output{};
  bool json = false;
  bool no_report = false;
  std::uint64_t seed = 0;
  int threads = 0;

  [[nodiscard]] bool writes_report() const { return output && !no_report; }
};

}  // namespace wayfield::cli
