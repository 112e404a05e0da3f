#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace wayfield {

enum class Compression { kGzip, kBzip2, kXz, kZstd, kLz4 };

/// By the signature that `bytes` open with.
std::optional<Compression> compression_of(std::string_view bytes);
std::string_view name_of(Compression compression);

/// One library's streaming decoder, for one frame.
class Decompressor {
 public:
  enum class State { kGoing, kFinished, kDamaged };
  struct Step {
    std::size_t consumed = 0;
    std::size_t produced = 0;
    State state = State::kGoing;
  };

  static std::unique_ptr<Decompressor> create(Compression compression);

  Decompressor() = default;
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;
  virtual ~Decompressor() = default;

  /// Each of the two must be under 4 GB. Throws std::bad_alloc if memory runs out, and an InputError if the
  /// data asks for too much of it.
  virtual Step step(std::string_view packed, std::span<char> plain) = 0;
};

}  // namespace wayfield
