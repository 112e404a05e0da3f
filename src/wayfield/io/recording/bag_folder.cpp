#include "wayfield/io/recording/bag_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "wayfield/io/input_file.hpp"
#include "wayfield/io/yaml_file.hpp"

namespace wayfield {
namespace {

namespace fs = std::filesystem;

/// Empty if the metadata is missing or unreadable, as a crash leaves it.
std::vector<std::string> listed_names(const fs::path& metadata) {
  std::vector<std::string> names;
  const auto read_paths = [&](const YamlValue& paths) {
    // Early versions put the folder's own name in front.
    for (const YamlValue& path : paths.items()) names.push_back(fs::path(path.text()).filename());
  };
  const auto read_bag = [&](const YamlValue& bag) {
    bag.read_fields({{"relative_file_paths", read_paths}}, OtherKeys::kIgnore);
  };
  try {
    YamlValue::load(metadata).read_fields({{"rosbag2_bagfile_information", read_bag}}, OtherKeys::kIgnore);
  } catch (const InputError&) {
    names.clear();
  }
  return names;
}

/// The name "run_10.db3.zstd" is part 10 of the bag "run".
struct PartName {
  std::string bag;
  std::size_t digits = 0;
  std::string number;

  bool operator<(const PartName& other) const {
    return std::tie(bag, digits, number) < std::tie(other.bag, other.digits, other.number);
  }
};

std::optional<PartName> part_name_of(fs::path name) {
  if (extension_of(name) == ".zstd" || extension_of(name) == ".zst") name = name.stem();
  if (extension_of(name) != ".db3" && extension_of(name) != ".mcap") return std::nullopt;
  const std::string stem = name.stem();
  const std::size_t end = stem.find_last_not_of("0123456789");
  if (end == std::string::npos || stem[end] != '_') return PartName{stem, 0, ""};
  return PartName{stem.substr(0, end), stem.size() - end - 1, stem.substr(end + 1)};
}

std::vector<fs::path> found_parts(const fs::path& folder) {
  std::map<PartName, fs::path> parts;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const fs::path name = entry.path().filename();
    const std::optional<PartName> part = part_name_of(name);
    if (!part || name.string().starts_with('.')) continue;
    // A crash during compression leaves both forms, and the plain one is whole.
    fs::path& file = parts[*part];
    if (file.empty() || entry.path() < file) file = entry.path();
  }
  if (error) throw InputError("the folder cannot be read: " + error.message());
  if (parts.empty()) {
    throw InputError(
        "the folder has no .db3 or .mcap file, so it is no ROS 2 bag; name a log or a ROS 1 bag itself");
  }
  if (const auto &first = *parts.begin(), &last = *parts.rbegin(); first.first.bag != last.first.bag) {
    throw InputError(
        fmt::format("the folder has no metadata.yaml, and files of several bags, such as {} and {}; name one",
                    first.second.filename().string(), last.second.filename().string()));
  }
  std::vector<fs::path> files;
  files.reserve(parts.size());
  for (const auto& [name, file] : parts) files.push_back(file);
  return files;
}

}  // namespace

BagFolder list_bag_folder(const fs::path& folder) {
  const std::vector<std::string> names = listed_names(folder / "metadata.yaml");
  BagFolder bag;
  bag.has_metadata = !names.empty();
  for (const std::string& name : names) {
    const fs::path listed = folder / name;
    const fs::path plain = extension_of(name) == ".zstd" ? folder / listed.stem() : listed;
    std::error_code ignored;
    const fs::path file = fs::exists(listed, ignored) ? listed : plain;
    if (!fs::exists(file, ignored)) {
      bag.missing.push_back(name);
    } else if (std::ranges::find(bag.files, file) == bag.files.end()) {
      bag.files.push_back(file);
    }
  }
  if (bag.files.empty()) {
    // The files have been renamed.
    bag.files = found_parts(folder);
    bag.missing.clear();
  }
  return bag;
}

}  // namespace wayfield
