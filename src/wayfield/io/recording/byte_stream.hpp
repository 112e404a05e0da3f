#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <exception>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace wayfield {

static_assert(std::endian::native == std::endian::little,
              "Bags are little-endian, and are read as they lie.");

/// The bytes end in the middle of something. The readers catch it, and keep what came before.
class CutOff : public std::exception {};

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// Returns how many bytes it gave, which is 0 only at the end.
  virtual std::size_t read(std::span<char> bytes) = 0;
  /// Passes over as many of `count` bytes as it can without reading them, and returns how many.
  virtual std::uint64_t jump(std::uint64_t /*count*/) { return 0; }
  /// Once at the end: whether more should have come.
  [[nodiscard]] virtual bool ended_early() const { return false; }
};

/// Reads a source front to back. Its buffer grows only as bytes arrive, so a false length allocates nothing.
/// A view lasts until the next call.
class ByteStream {
 public:
  explicit ByteStream(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  /// All that is buffered, which is `least` bytes or more unless the stream ends sooner.
  std::string_view peek(std::size_t least) {
    if (end_ - begin_ < least) fill(least);
    return {buffer_.data() + begin_, end_ - begin_};
  }
  bool at_end() { return peek(1).empty(); }

  /// These throw CutOff if the stream ends too soon.
  std::string_view take(std::size_t count);
  void skip(std::uint64_t count);
  template <typename Number>
  Number number() {
    Number value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  [[nodiscard]] std::uint64_t position() const { return fetched_ - (end_ - begin_); }
  /// How far the source has been read. After a CutOff, this is its length.
  [[nodiscard]] std::uint64_t fetched() const { return fetched_; }
  [[nodiscard]] bool ended_early() const { return source_->ended_early(); }

 private:
  void fill(std::size_t least);

  std::unique_ptr<ByteSource> source_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::uint64_t fetched_ = 0;
};

}  // namespace wayfield
