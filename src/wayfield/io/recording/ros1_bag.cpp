#include "wayfield/io/recording/ros1_bag.hpp"

#include <fmt/core.h>

#include <map>

#include "wayfield/core/error.hpp"
#include "wayfield/io/recording/unpacking.hpp"
#include "wayfield/io/recording/wire_reader.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

enum class Ros1Op : std::uint8_t { kMessage = 2, kBagHeader, kIndex, kChunk, kChunkInfo, kConnection };

/// A list of name=value, each after its length.
class Ros1Header {
 public:
  explicit Ros1Header(ByteStream& stream) {
    const auto length = stream.number<std::uint32_t>();
    require_length("a header", length, kMaxHeaderMegabytes);
    bytes_ = stream.take(length);
  }

  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const {
    for (WireReader fields(bytes_); !fields.at_end();) {
      const std::string_view field = fields.blob();
      if (field.starts_with(name) && field.substr(name.size()).starts_with('=')) {
        return field.substr(name.size() + 1);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string_view text(std::string_view name) const {
    if (const auto value = find(name)) return *value;
    throw InputError(fmt::format("a header lacks the field '{}'", name));
  }

  template <typename Number>
  [[nodiscard]] Number number(std::string_view name) const {
    return WireReader(text(name)).number<Number>();
  }

 private:
  std::string bytes_;
};

std::uint32_t data_length(ByteStream& stream) {
  const auto length = stream.number<std::uint32_t>();
  require_length("a record", length, kMaxRecordMegabytes);
  return length;
}

/// Bags from 2010 overstate the length of an index, so rosbag goes by the count of its entries.
void skip_entries(const Ros1Header& header, ByteStream& stream, std::uint64_t entry_size) {
  data_length(stream);
  stream.skip(entry_size * header.number<std::uint32_t>("count"));
}

class Ros1Reader {
 public:
  Ros1Reader(RecordingFile& file, MessageSink& sink)
      : bag_(file.content()), limit_(file.limit()), sink_(sink) {}

  Ending read() {
    std::uint64_t start = 0;
    try {
      read_version();
      while (!bag_.at_end()) {
        start = bag_.position();
        read_record(bag_);
      }
    } catch (const CutOff&) {
      if (start < index_start_ && index_start_ <= bag_.fetched()) {
        throw InputError(
            fmt::format("the record at byte {} is damaged: it runs past the bag's index", start));
      }
      return Ending::kCutOff;
    } catch (const InputError& error) {
      throw InputError(fmt::format("in the record at byte {}, {}", start, error.what()));
    }
    // The index is written last, and its place stays 0 until then.
    const bool whole = index_start_ != 0 && index_start_ <= bag_.position() && unindexed_chunks_ <= 0;
    return whole ? Ending::kWhole : Ending::kCutOff;
  }

 private:
  void read_version() {
    bag_.skip(kRos1Signature.size());
    const std::string_view version = bag_.take(4);
    if (version != "2.0\n") {
      throw InputError(fmt::format("the bag's version is {}, but must be 2.0", in_quotes(trimmed(version))));
    }
  }

  void read_record(ByteStream& stream) {
    const Ros1Header header(stream);
    switch (header.number<Ros1Op>("op")) {
      case Ros1Op::kMessage:
        return read_message(header, stream);
      case Ros1Op::kConnection:
        return read_connection(header, stream);
      case Ros1Op::kChunk:
        if (&stream != &bag_) throw InputError("a chunk lies within another");
        return read_chunk(header);
      case Ros1Op::kBagHeader:
        read_bag_header(header);
        return stream.skip(data_length(stream));
      case Ros1Op::kChunkInfo:
        --unindexed_chunks_;
        return skip_entries(header, stream, 8);
      case Ros1Op::kIndex:
        return skip_entries(header, stream, 12);
      default:
        throw InputError(fmt::format("op is {}, but must be from 2 to 7", header.number<std::uint8_t>("op")));
    }
  }

  void read_bag_header(const Ros1Header& header) {
    if (const auto name = header.find("encryptor"); name && !name->empty() && *name != "rosbag/NoEncryptor") {
      throw InputError("the bag is encrypted: run `rosbag decrypt` on it first");
    }
    index_start_ = header.number<std::uint64_t>("index_pos");
    unindexed_chunks_ = header.number<std::uint32_t>("chunk_count");
  }

  void read_connection(const Ros1Header& header, ByteStream& stream) {
    const Ros1Header details(stream);
    channels_[header.number<std::uint32_t>("conn")] =
        channel_of(header.text("topic"), details.text("type"), "ros1");
    require_channels(channels_.size());
  }

  void read_message(const Ros1Header& header, ByteStream& stream) {
    const std::uint32_t length = data_length(stream);
    const auto channel = channels_.find(header.number<std::uint32_t>("conn"));
    if (channel == channels_.end()) throw InputError("a message comes before its connection");
    if (!sink_.wants(channel->second)) return stream.skip(length);
    require_length("a message", length, kMaxMessageMegabytes);
    WireReader time(header.text("time"));
    const std::int64_t seconds = time.number<std::uint32_t>();
    sink_.take(channel->second, seconds * 1'000'000'000 + time.number<std::uint32_t>(), stream.take(length));
  }

  void read_chunk(const Ros1Header& header) {
    const std::uint32_t length = data_length(bag_);
    const std::string_view compression = header.text("compression");
    // The records of a plain chunk simply follow, whatever its length says.
    if (compression == "none") return;
    if (compression != "bz2" && compression != "lz4") {
      throw InputError(
          fmt::format("the compression is {}, but must be none, bz2 or lz4", in_quotes(compression)));
    }
    // The length is filled in when the chunk is closed, so a crash leaves 0.
    ByteStream chunk(unpacked(bag_, compression == "bz2" ? Compression::kBzip2 : Compression::kLz4, limit_,
                              length == 0 ? kToTheEnd : length));
    while (!chunk.at_end()) read_record(chunk);
    if (chunk.ended_early()) throw CutOff();
  }

  ByteStream& bag_;
  UnpackingLimit& limit_;
  MessageSink& sink_;
  std::map<std::uint32_t, Channel> channels_;
  std::uint64_t index_start_ = 0;
  std::int64_t unindexed_chunks_ = 0;
};

}  // namespace

Ending read_ros1_bag(RecordingFile& file, MessageSink& sink) { return Ros1Reader(file, sink).read(); }

}  // namespace wayfield
