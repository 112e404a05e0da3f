#pragma once

#include <limits>
#include <string>

#include "wayfield/io/recording/byte_stream.hpp"
#include "wayfield/io/recording/decompressor.hpp"

namespace wayfield {

inline constexpr std::uint64_t kToTheEnd = std::numeric_limits<std::uint64_t>::max();

/// The next `length` bytes of `whole`, as they are.
std::unique_ptr<ByteSource> stretch_of(ByteStream& whole, std::uint64_t length);

/// Counts all that one file unpacks to, in every layer, so that a small file cannot keep a reader busy or
/// fill a disk. Lidars and cameras give data that packs ten to one or so.
class UnpackingLimit {
 public:
  static constexpr std::uint64_t kLeastMegabytes = 500;
  static constexpr std::uint64_t kMaxRatio = 1000;

  explicit UnpackingLimit(std::uint64_t file_size) : file_size_(file_size) {}
  /// Throws an InputError once the plain bytes so far pass the limit.
  void count(std::size_t packed, std::size_t plain);
  [[nodiscard]] bool has_counted() const { return plain_ > 0; }

 private:
  std::uint64_t file_size_;
  std::uint64_t packed_ = 0;
  std::uint64_t plain_ = 0;
};

/// What the next `length` bytes of `packed` hold, in one frame or several. Reading it throws an InputError
/// where they are damaged.
std::unique_ptr<ByteSource> unpacked(ByteStream& packed, Compression compression, UnpackingLimit& limit,
                                     std::uint64_t length = kToTheEnd);

/// What one frame in memory holds. Throws an InputError if it is damaged, cut or larger than the limit.
std::string unpacked(std::string_view packed, Compression compression, int max_megabytes);

}  // namespace wayfield
