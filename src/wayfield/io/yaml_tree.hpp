#pragma once

#include <memory>
#include <string>
#include <vector>

#include "wayfield/io/file_error.hpp"

namespace wayfield {

/// An alias shares its anchor's node.
struct YamlNode {
  enum Kind { kEmpty, kText, kList, kMap };

  Kind kind = kEmpty;
  int line = 0;
  std::string text{};
  std::vector<std::shared_ptr<const YamlNode>> children{};  ///< Of a map, each key and then its value.
  std::size_t size = 1;  ///< About the bytes that it would take with its aliases written out.
};

/// The one document in `text`. `place` has a line if that is a quoted value within a file.
/// Throws a FileError, also where aliases would make more than `most_bytes` of it.
std::shared_ptr<const YamlNode> parse_yaml(std::string text, const FilePlace& place, std::size_t most_bytes);

}  // namespace wayfield
