#include "wayfield/io/recording/unpacking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

class StretchSource : public ByteSource {
 public:
  StretchSource(ByteStream& whole, std::uint64_t length) : whole_(whole), left_(length) {}

  std::size_t read(std::span<char> bytes) override {
    const std::size_t count = whole_.peek(1).substr(0, left_).copy(bytes.data(), bytes.size());
    whole_.skip(count);
    left_ -= count;
    return count;
  }

  std::uint64_t jump(std::uint64_t count) override {
    count = std::min(count, left_);
    whole_.skip(count);
    left_ -= count;
    return count;
  }

  [[nodiscard]] bool ended_early() const override { return left_ > 0; }

 private:
  ByteStream& whole_;
  std::uint64_t left_;
};

class UnpackedSource : public ByteSource {
 public:
  UnpackedSource(ByteStream& packed, Compression compression, UnpackingLimit& limit, std::uint64_t length)
      : packed_(packed), compression_(compression), limit_(limit), left_(length) {}

  std::size_t read(std::span<char> bytes) override {
    while (true) {
      std::string_view input = packed_.peek(1).substr(0, left_);
      if (!frame_) {
        // Zeros may pad a frame, and open none.
        const std::size_t padding = std::min(input.find_first_not_of('\0'), input.size());
        if (input.empty()) return 0;
        consume(padding);
        if (padding > 0) continue;
        frame_ = Decompressor::create(compression_);
      }
      const Decompressor::Step step = frame_->step(input, bytes);
      if (step.state == Decompressor::State::kDamaged) {
        throw InputError(fmt::format("the {} data is damaged", name_of(compression_)));
      }
      consume(step.consumed);
      limit_.count(step.consumed, step.produced);
      if (step.state == Decompressor::State::kFinished) frame_.reset();
      if (step.produced > 0 || (frame_ && step.consumed == 0)) return step.produced;
    }
  }

  [[nodiscard]] bool ended_early() const override { return frame_ != nullptr; }

 private:
  void consume(std::size_t count) {
    packed_.skip(count);
    left_ -= count;
  }

  ByteStream& packed_;
  Compression compression_;
  UnpackingLimit& limit_;
  std::uint64_t left_;
  std::unique_ptr<Decompressor> frame_;  ///< Empty between frames.
};

}  // namespace

void UnpackingLimit::count(std::size_t packed, std::size_t plain) {
  // One layer's packed bytes may be another's plain ones.
  packed_ = std::min(packed_ + packed, file_size_);
  plain_ += plain;
  if (plain_ > std::max(kLeastMegabytes * 1'000'000, kMaxRatio * packed_)) {
    throw InputError(
        fmt::format("the file unpacks to more than {} MB and more than {} times its size; if it is sound, "
                    "unpack it first",
                    kLeastMegabytes, kMaxRatio));
  }
}

std::unique_ptr<ByteSource> stretch_of(ByteStream& whole, std::uint64_t length) {
  return std::make_unique<StretchSource>(whole, length);
}

std::unique_ptr<ByteSource> unpacked(ByteStream& packed, Compression compression, UnpackingLimit& limit,
                                     std::uint64_t length) {
  return std::make_unique<UnpackedSource>(packed, compression, limit, length);
}

std::string unpacked(std::string_view packed, Compression compression, int max_megabytes) {
  const std::size_t limit = max_megabytes * std::size_t{1'000'000};
  const std::unique_ptr<Decompressor> frame = Decompressor::create(compression);
  std::string plain;
  for (std::size_t size = 0; size < limit;) {
    if (size == plain.size()) plain.resize(std::min(limit, 2 * std::max(size, packed.size() + 512)));
    const Decompressor::Step step = frame->step(packed, std::span(plain).subspan(size));
    packed.remove_prefix(step.consumed);
    size += step.produced;
    if (step.state == Decompressor::State::kFinished) {
      plain.resize(size);
      return plain;
    }
    if (step.state == Decompressor::State::kDamaged || step.consumed + step.produced == 0) {
      throw InputError(fmt::format("the {} data is damaged", name_of(compression)));
    }
  }
  throw InputError(
      fmt::format("the {} data may unpack to at most {} MB", name_of(compression), max_megabytes));
}

}  // namespace wayfield
