#include "wayfield/io/recording/unpacking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

class UnpackedSource : public ByteSource {
 public:
  UnpackedSource(ByteStream& packed, Compression compression, std::uint64_t length)
      : packed_(packed), compression_(compression), left_(length) {}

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
  std::uint64_t left_;
  std::unique_ptr<Decompressor> frame_;  ///< Empty between frames.
};

}  // namespace

std::unique_ptr<ByteSource> unpacked(ByteStream& packed, Compression compression, std::uint64_t length) {
  return std::make_unique<UnpackedSource>(packed, compression, length);
}

}  // namespace wayfield
