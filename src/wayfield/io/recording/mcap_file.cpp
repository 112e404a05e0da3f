#include "wayfield/io/recording/mcap_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <map>

#include "wayfield/core/error.hpp"
#include "wayfield/io/recording/unpacking.hpp"
#include "wayfield/io/recording/wire_reader.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

enum class McapOp : std::uint8_t { kInvalid, kHeader, kFooter, kSchema, kChannel, kMessage, kChunk };

/// Passes a chunk's bytes on, and compares their CRC with the one that the writer stored.
class CheckedSource : public ByteSource {
 public:
  CheckedSource(std::unique_ptr<ByteSource> source, std::uint32_t expected)
      : source_(std::move(source)), expected_(expected) {}

  std::size_t read(std::span<char> bytes) override {
    const std::size_t count = source_->read(bytes);
    crc_ = crc32_z(crc_, reinterpret_cast<const Bytef*>(bytes.data()), count);
    if (count == 0 && !ended_early() && crc_ != expected_) throw InputError("the chunk fails its checksum");
    return count;
  }
  [[nodiscard]] bool ended_early() const override { return source_->ended_early(); }

 private:
  std::unique_ptr<ByteSource> source_;
  std::uint32_t expected_;
  uLong crc_ = 0;
};

/// A writer that was closed leaves its signature at the end too.
bool was_closed(const RecordingFile& file) {
  if (file.is_compressed()) return false;
  InputFile stored(file.path());
  std::array<std::uint8_t, kMcapSignature.size()> end{};
  if (stored.size() < 2 * std::ssize(end)) return false;
  stored.seek(stored.size() - std::ssize(end));
  stored.read(end);
  return std::memcmp(end.data(), kMcapSignature.data(), end.size()) == 0;
}

class McapReader {
 public:
  McapReader(RecordingFile& file, MessageSink& sink) : file_(file), stream_(file.content()), sink_(sink) {}

  Ending read() {
    std::uint64_t start = 0;
    try {
      stream_.skip(kMcapSignature.size());
      do {
        start = stream_.position();
      } while (read_record(stream_) != McapOp::kFooter);
      if (stream_.take(kMcapSignature.size()) != kMcapSignature) throw InputError("the footer is not last");
      return Ending::kWhole;
    } catch (const CutOff&) {
      if (!was_closed(file_)) return Ending::kCutOff;
      throw InputError(fmt::format("the record at byte {} is damaged: it runs past its end", start));
    } catch (const InputError& error) {
      throw InputError(fmt::format("in the record at byte {}, {}", start, error.what()));
    }
  }

 private:
  McapOp read_record(ByteStream& stream) {
    const auto op = stream.number<McapOp>();
    const auto length = stream.number<std::uint64_t>();
    if (op == McapOp::kInvalid) throw InputError("the opcode is 0, which no record has");
    // A writer that streams a chunk to disk leaves all ones for its length until it is closed.
    if (op != McapOp::kChunk || length != kToTheEnd) require_length("a record", length, kMaxRecordMegabytes);
    if (op == McapOp::kMessage) {
      read_message(stream, length);
    } else if (op == McapOp::kChunk) {
      if (&stream != &stream_) throw InputError("a chunk lies within another");
      read_chunk(length);
    } else if (op == McapOp::kSchema || op == McapOp::kChannel) {
      require_length("a schema or channel", length, kMaxHeaderMegabytes);
      read_definition(op, WireReader(stream.take(length)));
    } else {
      stream.skip(length);
    }
    return op;
  }

  void read_definition(McapOp op, WireReader fields) {
    constexpr std::size_t kLongestType = 256;
    const auto id = fields.number<std::uint16_t>();
    if (op == McapOp::kSchema) {
      types_[id] = fields.text().substr(0, kLongestType);
      return;
    }
    const std::string& type = types_[fields.number<std::uint16_t>()];
    const std::string_view topic = fields.text();
    channels_[id] = channel_of(topic, type, fields.text());
  }

  void read_message(ByteStream& stream, std::uint64_t length) {
    constexpr std::size_t kFixedSize = 22;
    if (length < kFixedSize) throw InputError("a message is shorter than its fixed fields");
    WireReader fields(stream.take(kFixedSize));
    const auto channel = channels_.find(fields.number<std::uint16_t>());
    fields.number<std::uint32_t>();  // The sequence number.
    const auto received_ns = fields.number<std::int64_t>();
    if (channel == channels_.end()) throw InputError("a message comes before its channel");
    if (!sink_.wants(channel->second)) return stream.skip(length - kFixedSize);
    require_length("a message", length, kMaxMessageMegabytes);
    sink_.take(channel->second, received_ns, stream.take(length - kFixedSize));
  }

  void read_chunk(std::uint64_t length) {
    const std::uint64_t start = stream_.position();
    stream_.skip(3 * sizeof(std::uint64_t));  // Two times, and the unpacked size.
    const auto crc = stream_.number<std::uint32_t>();
    const auto name_length = stream_.number<std::uint32_t>();
    require_length("the name of a compression", name_length, 1);
    const std::string compression(stream_.take(name_length));
    const auto stored_length = stream_.number<std::uint64_t>();
    const std::uint64_t fields_length = stream_.position() - start;
    if (length != kToTheEnd && (fields_length > length || stored_length > length - fields_length)) {
      throw InputError(fmt::format("a chunk of {} bytes claims to hold {}", length, stored_length));
    }

    std::unique_ptr<ByteSource> source =
        content_of(compression, length == kToTheEnd ? length : stored_length);
    if (crc != 0) source = std::make_unique<CheckedSource>(std::move(source), crc);
    ByteStream chunk(std::move(source));
    while (!chunk.at_end()) read_record(chunk);
    if (chunk.ended_early() || length == kToTheEnd) throw CutOff();
    stream_.skip(start + length - stream_.position());
  }

  std::unique_ptr<ByteSource> content_of(std::string_view compression, std::uint64_t length) {
    if (compression.empty()) return stretch_of(stream_, length);
    if (compression == "zstd") return unpacked(stream_, Compression::kZstd, file_.limit(), length);
    if (compression == "lz4") return unpacked(stream_, Compression::kLz4, file_.limit(), length);
    throw InputError(
        fmt::format("the compression is {}, but must be zstd, lz4 or none", in_quotes(compression)));
  }

  RecordingFile& file_;
  ByteStream& stream_;
  MessageSink& sink_;
  std::map<std::uint16_t, std::string> types_;
  std::map<std::uint16_t, Channel> channels_;
};

}  // namespace

Ending read_mcap_file(RecordingFile& file, MessageSink& sink) { return McapReader(file, sink).read(); }

}  // namespace wayfield
