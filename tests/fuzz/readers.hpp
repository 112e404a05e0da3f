#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/temp_folder.hpp"

namespace wayfield {

/// A reader, or several that share most of their code.
struct FuzzedReader {
  std::string_view name;
  /// Writes the bytes to a file in `scratch`, and reads that as a command would.
  void (*read)(std::string_view bytes, const TempFolder& scratch);
  /// Regular expressions: for the project's files that seed the run, and for the sources whose words it
  /// tries.
  std::string seed_files;
  std::string sources;
  std::vector<std::string> (*made_seeds)() = nullptr;
  /// A larger allocation is a finding. A few bytes can rightly describe a large map of voxels or runs.
  int most_megabytes = 64;
  int longest_input = 2000;  ///< Bytes; longer seeds are cut.
};

const std::vector<FuzzedReader>& fuzzed_readers();

}  // namespace wayfield
