#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "wayfield/core/error.hpp"

namespace wayfield {

/// A file, and a line in it counted from 1. Line 0 stands for the whole file.
struct FilePlace {
  std::filesystem::path file;
  int line = 0;
};

/// An InputError whose message opens with its place: "robot.yaml, line 3: ...".
class FileError : public InputError {
 public:
  FileError(const FilePlace& place, std::string_view rule)
      : InputError(place.file.string() + (place.line > 0 ? ", line " + std::to_string(place.line) : "") +
                   ": " + std::string(rule)) {}
};

/// Calls `work`, and gives `place` to any InputError of its that has none.
template <typename Work>
auto at_place(const FilePlace& place, const Work& work) {
  try {
    return work();
  } catch (const FileError&) {
    throw;
  } catch (const InputError& error) {
    throw FileError(place, error.what());
  }
}

}  // namespace wayfield
