#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wayfield::cli {

inline constexpr const char* kSummaryFile = "summary.json";
inline constexpr const char* kReportFile = "report.html";

// Later runs take these as input, so no other command removes them.
inline constexpr const char* kMapFile = "map.yaml";
inline constexpr const char* kMapImageFile = "map.png";
inline constexpr const char* kBuiltMapFile = "built_map.yaml";
inline constexpr const char* kBuiltImageFile = "built_map.png";
inline constexpr const char* kPolicyFile = "policy.json";
inline constexpr const char* kVehicleFile = "vehicle.yaml";

/// What a command may write besides its summary and report, and what it reads.
struct RunFiles {
  std::vector<std::string> names;  ///< A # stands for any number, as in "route-#.csv".
  std::vector<std::filesystem::path> inputs;

  [[nodiscard]] bool is_input(const std::filesystem::path& file) const;
};

/// The files in a folder that would pass for a new run's, though it did not write them.
struct Leftovers {
  std::vector<std::string> stale;    ///< The earlier summary lists them, so they can go.
  std::vector<std::string> unknown;  ///< They may be the user's own.
};

/// Of the files that only another command writes, all stay if this run reads one of them, and so does any
/// that has changed since.
Leftovers leftovers_in(const std::filesystem::path& folder, const RunFiles& files,
                       const std::vector<std::string>& written);

}  // namespace wayfield::cli
