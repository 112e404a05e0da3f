#include "wayfield/io/recording/decompressor.hpp"

#define ZLIB_CONST
#include <bzlib.h>
#include <lz4frame.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <new>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

using State = Decompressor::State;

State state_of(bool finished, bool sound) {
  if (finished) return State::kFinished;
  return sound ? State::kGoing : State::kDamaged;
}

void require_memory(bool was_given) {
  if (!was_given) throw std::bad_alloc();
}

void require_window(bool fits) {
  if (!fits)
    throw InputError("the data is damaged, or has a window of over 128 MB and must be unpacked first");
}

/// zlib, bzip2 and xz name the fields of their streams alike, and differ only in the types.
template <typename Stream, typename Run>
Decompressor::Step step_stream(Stream& stream, std::string_view packed, std::span<char> plain,
                               const Run& run) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(packed.data()));
  stream.avail_in = packed.size();
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(plain.data());
  stream.avail_out = plain.size();
  const State state = run();
  return {packed.size() - stream.avail_in, plain.size() - stream.avail_out, state};
}

class Gzip : public Decompressor {
 public:
  Gzip() { require_memory(inflateInit2(&stream_, MAX_WBITS + kExpectGzipHeader) == Z_OK); }
  ~Gzip() override { inflateEnd(&stream_); }

  Step step(std::string_view packed, std::span<char> plain) override {
    return step_stream(stream_, packed, plain, [&] {
      const int code = inflate(&stream_, Z_NO_FLUSH);
      require_memory(code != Z_MEM_ERROR);
      return state_of(code == Z_STREAM_END, code == Z_OK || code == Z_BUF_ERROR);
    });
  }

 private:
  static constexpr int kExpectGzipHeader = 16;
  z_stream stream_{};
};

class Bzip2 : public Decompressor {
 public:
  Bzip2() { require_memory(BZ2_bzDecompressInit(&stream_, 0, 0) == BZ_OK); }
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

  Step step(std::string_view packed, std::span<char> plain) override {
    return step_stream(stream_, packed, plain, [&] {
      const int code = BZ2_bzDecompress(&stream_);
      require_memory(code != BZ_MEM_ERROR);
      return state_of(code == BZ_STREAM_END, code == BZ_OK);
    });
  }

 private:
  bz_stream stream_{};
};

class Xz : public Decompressor {
 public:
  Xz() { require_memory(lzma_stream_decoder(&stream_, kMaxMemory, 0) == LZMA_OK); }
  ~Xz() override { lzma_end(&stream_); }

  Step step(std::string_view packed, std::span<char> plain) override {
    return step_stream(stream_, packed, plain, [&] {
      const lzma_ret code = lzma_code(&stream_, LZMA_RUN);
      require_memory(code != LZMA_MEM_ERROR);
      require_window(code != LZMA_MEMLIMIT_ERROR);
      return state_of(code == LZMA_STREAM_END, code == LZMA_OK || code == LZMA_BUF_ERROR);
    });
  }

 private:
  static constexpr std::uint64_t kMaxMemory = 128 << 20;  ///< As zstd's default; `xz -9` needs half.
  lzma_stream stream_{};
};

class Zstd : public Decompressor {
 public:
  Zstd() { require_memory(context_ != nullptr); }
  ~Zstd() override { ZSTD_freeDCtx(context_); }

  Step step(std::string_view packed, std::span<char> plain) override {
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    ZSTD_outBuffer out{plain.data(), plain.size(), 0};
    const std::size_t code = ZSTD_decompressStream(context_, &out, &in);
    require_memory(ZSTD_getErrorCode(code) != ZSTD_error_memory_allocation);
    require_window(ZSTD_getErrorCode(code) != ZSTD_error_frameParameter_windowTooLarge);
    return {in.pos, out.pos, state_of(code == 0, ZSTD_isError(code) == 0)};
  }

 private:
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

class Lz4 : public Decompressor {
 public:
  Lz4() { require_memory(LZ4F_createDecompressionContext(&context_, LZ4F_VERSION) == 0); }
  ~Lz4() override { LZ4F_freeDecompressionContext(context_); }

  Step step(std::string_view packed, std::span<char> plain) override {
    std::size_t consumed = packed.size();
    std::size_t produced = plain.size();
    const std::size_t code =
        LZ4F_decompress(context_, plain.data(), &produced, packed.data(), &consumed, nullptr);
    // The codes themselves are not in the stable interface.
    require_memory(LZ4F_getErrorName(code) != std::string_view("ERROR_allocation_failed"));
    return {consumed, produced, state_of(code == 0, LZ4F_isError(code) == 0)};
  }

 private:
  LZ4F_dctx* context_ = nullptr;
};

template <typename Kind>
std::unique_ptr<Decompressor> create_as() {
  return std::make_unique<Kind>();
}

struct Codec {
  std::string_view name;
  std::string_view signature;
  std::unique_ptr<Decompressor> (*create)();
};

/// In the order of Compression.
constexpr std::array<Codec, 5> kCodecs{{{"gzip", "\x1F\x8B", create_as<Gzip>},
                                        {"bzip2", "BZh", create_as<Bzip2>},
                                        {"xz", "\xFD\x37zXZ", create_as<Xz>},
                                        {"zstd", "\x28\xB5\x2F\xFD", create_as<Zstd>},
                                        {"lz4", "\x04\x22\x4D\x18", create_as<Lz4>}}};

}  // namespace

std::optional<Compression> compression_of(std::string_view bytes) {
  for (std::size_t i = 0; i < kCodecs.size(); ++i) {
    if (bytes.starts_with(kCodecs[i].signature)) return static_cast<Compression>(i);
  }
  // pzstd opens with a frame that is to be skipped.
  if (bytes.starts_with("P*M\x18")) return Compression::kZstd;
  return std::nullopt;
}

std::string_view name_of(Compression compression) { return kCodecs[static_cast<int>(compression)].name; }

std::unique_ptr<Decompressor> Decompressor::create(Compression compression) {
  return kCodecs[static_cast<int>(compression)].create();
}

}  // namespace wayfield
