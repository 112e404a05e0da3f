#include "wayfield/io/recording/recording_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

class FileSource : public ByteSource {
 public:
  FileSource(const std::filesystem::path& path, Progress progress)
      : file_(path), size_(written_size(file_)), progress_(std::move(progress)) {}

  std::size_t read(std::span<char> bytes) override {
    const std::size_t count = std::min<std::uint64_t>(bytes.size(), size_ - position_);
    if (count == 0) return 0;
    file_.seek(position_);
    file_.read({reinterpret_cast<std::uint8_t*>(bytes.data()), count});
    position_ += count;
    if (progress_) progress_(static_cast<double>(position_) / static_cast<double>(size_));
    return count;
  }

  std::uint64_t jump(std::uint64_t count) override {
    count = std::min<std::uint64_t>(count, size_ - position_);
    position_ += count;
    return count;
  }

  [[nodiscard]] bool ended_early() const override { return size_ < file_.size(); }

 private:
  InputFile file_;
  std::int64_t size_;
  std::int64_t position_ = 0;
  Progress progress_;
};

}  // namespace

Progress part_of(const Progress& whole, double from, double to) {
  if (!whole) return {};
  return [=](double share) { whole(std::min(to, from + share * (to - from))); };
}

std::int64_t written_size(InputFile& file) {
  // Whole files end in a few zeros too, where the last thing in them is a small number.
  constexpr std::int64_t kShortestTail = 16;
  constexpr std::int64_t kLongestTailMegabytes = 1000;
  std::vector<std::uint8_t> block;
  std::int64_t size = file.size();
  while (size > 0 && block.empty()) {
    if (file.size() - size > kLongestTailMegabytes * 1'000'000) {
      throw InputError(fmt::format("the file may end in at most {} MB of zeros", kLongestTailMegabytes));
    }
    block.resize(std::min<std::int64_t>(size, 1 << 16));
    size -= std::ssize(block);
    file.seek(size);
    file.read(block);
    if (block[0] == 0 && std::equal(block.begin() + 1, block.end(), block.begin())) block.clear();
    while (!block.empty() && block.back() == 0) block.pop_back();
  }
  size += std::ssize(block);
  return file.size() - size >= kShortestTail ? size : file.size();
}

RecordingFile::RecordingFile(const std::filesystem::path& path, const Progress& progress)
    : path_(path), stored_(std::make_unique<FileSource>(path, progress)), limit_(size_or_zero(path)) {
  if (const auto compression = compression_of(stored_.peek(8))) {
    unpacked_.emplace(unpacked(stored_, *compression, limit_));
  }
}

}  // namespace wayfield
