#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "wayfield/io/input_file.hpp"
#include "wayfield/io/recording/unpacking.hpp"

namespace wayfield {

/// Takes the share of some work that is done, from 0 to 1. It may be empty.
using Progress = std::function<void(double)>;

/// Reports to `whole` for work that makes up its stretch between the two shares.
Progress part_of(const Progress& whole, double from, double to);

/// The file's size without the run of zeros that a file system leaves where data never reached the disk.
/// Throws an InputError if that is too long to go through.
std::int64_t written_size(InputFile& file);

/// What a file holds, unpacked if it is compressed as a whole, and up to its written size.
class RecordingFile {
 public:
  explicit RecordingFile(const std::filesystem::path& path, const Progress& progress = {});
  RecordingFile(const RecordingFile&) = delete;
  RecordingFile& operator=(const RecordingFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] ByteStream& content() { return unpacked_ ? *unpacked_ : stored_; }
  [[nodiscard]] bool is_compressed() const { return unpacked_.has_value(); }
  [[nodiscard]] UnpackingLimit& limit() { return limit_; }
  /// Once all is read: whether it ended in zeros, or within compressed data.
  [[nodiscard]] bool ended_early() const {
    return stored_.ended_early() || (unpacked_ && unpacked_->ended_early());
  }

 private:
  std::filesystem::path path_;
  ByteStream stored_;
  UnpackingLimit limit_;
  std::optional<ByteStream> unpacked_;
};

}  // namespace wayfield
