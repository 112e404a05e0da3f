#pragma once

#include "wayfield/io/recording/held_scans.hpp"

namespace wayfield {

/// A ROS 1 or ROS 2 bag, in one file or several.
class Bag {
 public:
  /// Takes a file, a ROS 2 bag's folder or its metadata.yaml. Empty for a file that is no bag.
  static std::optional<Bag> open(const std::filesystem::path& path);

  /// Hands over the messages of all files, unpacked.
  void read(MessageSink& sink, const Progress& progress);
  /// The same, after one `read`, for a sink that wants only this kind.
  void read_again(MessageKind kind, MessageSink& sink, const Progress& progress);
  /// Once read: the names of the files that are cut off or missing.
  [[nodiscard]] const std::vector<std::string>& cut_files() const { return cut_; }

  [[nodiscard]] const std::string& format() const { return format_; }
  [[nodiscard]] bool lacks_metadata() const { return lacks_metadata_; }

 private:
  std::vector<std::filesystem::path> files_;
  std::vector<std::string> missing_;
  std::vector<std::string> cut_;
  HeldScans held_;
  std::string format_;
  bool lacks_metadata_ = false;
};

}  // namespace wayfield
