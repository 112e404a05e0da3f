#pragma once

#include "wayfield/io/recording/bag_message.hpp"
#include "wayfield/io/recording/recording_file.hpp"

namespace wayfield {

/// A ROS 1 or ROS 2 bag, in one file or several.
class Bag {
 public:
  /// Takes a file, a ROS 2 bag's folder or its metadata.yaml. Empty for a file that is no bag.
  static std::optional<Bag> open(const std::filesystem::path& path);

  /// Hands over the messages of all files, unpacked. Returns the names of those that are cut off or missing.
  std::vector<std::string> read(MessageSink& sink, const Progress& progress) const;

  [[nodiscard]] const std::string& format() const { return format_; }
  [[nodiscard]] bool lacks_metadata() const { return lacks_metadata_; }

 private:
  std::vector<std::filesystem::path> files_;
  std::vector<std::string> missing_;
  std::string format_;
  bool lacks_metadata_ = false;
};

}  // namespace wayfield
