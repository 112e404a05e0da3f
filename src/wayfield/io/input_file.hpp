#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace wayfield {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// A regular file, open for reading. Every failure is a FileError.
class InputFile {
 public:
  /// Refuses folders, devices and pipes, as reading those might never end.
  explicit InputFile(const std::filesystem::path& path);

  [[nodiscard]] std::FILE* stream() const { return stream_.get(); }
  [[nodiscard]] std::int64_t size() const { return size_; }

  /// The next byte, or EOF.
  int next_byte() { return getc_unlocked(stream_.get()); }
  void seek(std::int64_t offset);

  /// Refuses a file that ends too soon.
  void read(std::span<std::uint8_t> bytes);
  [[noreturn]] void refuse_as_cut() const;

 private:
  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
  std::int64_t size_ = 0;
};

/// All of a file that is neither empty nor larger than the limit.
std::string read_bytes(const std::filesystem::path& path, int max_megabytes);

/// Enough of a file's start to tell its format.
std::string read_first_bytes(const std::filesystem::path& path);

/// All of a UTF-8 text within the limit, without its byte-order mark.
std::string read_text(const std::filesystem::path& path, int max_megabytes);

/// Zero for anything but a regular file.
std::int64_t size_or_zero(const std::filesystem::path& path);
/// Such as ".yaml", whatever its case in `path`.
std::string extension_of(const std::filesystem::path& path);

/// Whether a user means a file, and not one of the built-in things, whose names are in lower case.
bool names_a_file(const std::string& name_or_path, const std::vector<std::string>& built_in);

}  // namespace wayfield
