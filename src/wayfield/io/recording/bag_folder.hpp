#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wayfield {

struct BagFolder {
  std::vector<std::filesystem::path> files;  ///< In the order of recording. Never empty.
  std::vector<std::string> missing;          ///< Listed by metadata.yaml, but not there.
  bool has_metadata = false;
};

/// The storage files of a ROS 2 bag: those in its metadata.yaml, or without one, those in the folder.
BagFolder list_bag_folder(const std::filesystem::path& folder);

}  // namespace wayfield
