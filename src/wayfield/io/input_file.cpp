#include "wayfield/io/input_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {

namespace fs = std::filesystem;

InputFile::InputFile(const fs::path& path) : path_(path) {
  if (path.empty()) throw InputError("a file name is empty");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) throw FileError({path}, "there is no such file");
  if (fs::is_directory(status)) throw FileError({path}, "this is a folder, but must be a file");
  if (!error && !fs::is_regular_file(status)) {
    throw FileError({path}, "this is a device or a pipe, but must be a regular file");
  }
  if (!error) size_ = static_cast<std::int64_t>(fs::file_size(path, error));
  if (!error) {
    stream_.reset(std::fopen(path.c_str(), "rb"));
    if (!stream_) error.assign(errno, std::generic_category());
  }
  if (error) throw FileError({path}, "the file cannot be read: " + error.message());
  if (size_ == 0) throw FileError({path}, "the file is empty");
}

void InputFile::seek(std::int64_t offset) {
  if (offset > size_ || fseeko(stream_.get(), offset, SEEK_SET) != 0) refuse_as_cut();
}

void InputFile::read(std::span<std::uint8_t> bytes) {
  if (std::fread(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) refuse_as_cut();
}

void InputFile::refuse_as_cut() const {
  throw FileError({path_}, fmt::format("the file is cut short: it ends after {} bytes", size_));
}

std::string read_bytes(const fs::path& path, int max_megabytes) {
  InputFile file(path);
  if (file.size() > std::int64_t{max_megabytes} * 1'000'000) {
    throw FileError(
        {path}, fmt::format("the file has {} bytes, but may have at most {} MB", file.size(), max_megabytes));
  }
  std::string bytes(file.size(), '\0');
  file.read({reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
  return bytes;
}

std::string read_first_bytes(const fs::path& path) {
  constexpr std::int64_t kLongestSignature = 16;
  InputFile file(path);
  std::string bytes(std::min(file.size(), kLongestSignature), '\0');
  file.read({reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
  return bytes;
}

std::string read_text(const fs::path& path, int max_megabytes) {
  std::string text = read_bytes(path, max_megabytes);
  if (text.find('\0') != std::string::npos) {
    throw FileError({path}, "the file is binary or UTF-16, but must be saved as UTF-8 text");
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

std::int64_t size_or_zero(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? 0 : static_cast<std::int64_t>(size);
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

bool names_a_file(const std::string& name_or_path, const std::vector<std::string>& built_in) {
  if (std::ranges::find(built_in, lower_case(name_or_path)) != built_in.end()) return false;
  std::error_code ignored;
  return name_or_path.find_first_of("./") != std::string::npos || fs::exists(name_or_path, ignored);
}

}  // namespace wayfield
