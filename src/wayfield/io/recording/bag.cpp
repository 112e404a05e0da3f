#include "wayfield/io/recording/bag.hpp"

#include <fmt/core.h>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/recording/bag_folder.hpp"
#include "wayfield/io/recording/mcap_file.hpp"
#include "wayfield/io/recording/ros1_bag.hpp"
#include "wayfield/io/recording/sqlite_bag.hpp"
#include "wayfield/io/recording/unpacking.hpp"

namespace wayfield {
namespace {

namespace fs = std::filesystem;

enum class Container { kRos1, kMcap, kSqlite, kTooShort, kUnknown };

Container container_of(const fs::path& path) {
  RecordingFile file(path);
  const std::string_view start = file.content().peek(kSqliteSignature.size());
  if (start.starts_with(kRos1Signature)) return Container::kRos1;
  if (start.starts_with(kMcapSignature)) return Container::kMcap;
  if (start.starts_with(kSqliteSignature)) return Container::kSqlite;
  return start.size() < kSqliteSignature.size() ? Container::kTooShort : Container::kUnknown;
}

std::uintmax_t size_or_zero(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

/// The newest file of a split bag may hold nothing yet.
Container container_of_part(const fs::path& path) {
  return size_or_zero(path) == 0 ? Container::kTooShort
                                 : at_place({path}, [&] { return container_of(path); });
}

std::string format_of(Container container) {
  if (container == Container::kRos1) return "ROS 1 bag";
  if (container == Container::kMcap) return "ROS 2 bag (MCAP)";
  return container == Container::kSqlite ? "ROS 2 bag (SQLite)" : "";
}

/// Undoes the compression of single messages, and gives a refusal its topic.
class UnpackingSink : public MessageSink {
 public:
  explicit UnpackingSink(MessageSink& sink) : sink_(sink) {}

  bool wants(const Channel& channel) override {
    return channel.kind != MessageKind::kOther && sink_.wants(channel);
  }

  void take(const Channel& channel, std::int64_t received_ns, std::string_view bytes) override {
    try {
      // CDR opens with a zero, so this needs no metadata.
      if (channel.encoding == Encoding::kCdr && compression_of(bytes) == Compression::kZstd) {
        sink_.take(channel, received_ns, unpacked(bytes, Compression::kZstd, kMaxMessageMegabytes));
      } else {
        sink_.take(channel, received_ns, bytes);
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("the message on {} received at {:.3f} s: {}", channel.topic,
                                   1e-9 * static_cast<double>(received_ns), error.what()));
    }
  }

 private:
  MessageSink& sink_;
};

Ending read_part(const fs::path& path, MessageSink& sink, const Progress& progress) {
  const Container container = container_of_part(path);
  if (container == Container::kTooShort) return Ending::kCutOff;
  if (container == Container::kUnknown) throw InputError("the file is neither SQLite nor MCAP");
  if (container == Container::kSqlite) return read_sqlite_bag(path, sink, progress);
  RecordingFile file(path, progress);
  const Ending ending =
      container == Container::kRos1 ? read_ros1_bag(file, sink) : read_mcap_file(file, sink);
  return file.content().at_end() && file.ended_early() ? Ending::kCutOff : ending;
}

}  // namespace

std::optional<Bag> Bag::open(const fs::path& path) {
  Bag bag;
  std::error_code ignored;
  const bool is_metadata = path.filename() == "metadata.yaml" && fs::exists(path, ignored);
  if (!is_metadata && !fs::is_directory(path, ignored)) {
    bag.files_ = {path};
    bag.format_ = format_of(container_of(path));
    return bag.format_.empty() ? std::nullopt : std::optional(bag);
  }
  BagFolder folder = list_bag_folder(is_metadata ? fs::absolute(path).parent_path() : path);
  bag.files_ = std::move(folder.files);
  bag.missing_ = std::move(folder.missing);
  bag.lacks_metadata_ = !folder.has_metadata;
  for (const fs::path& file : bag.files_) {
    if (bag.format_.empty()) bag.format_ = format_of(container_of_part(file));
  }
  return bag;
}

std::vector<std::string> Bag::read(MessageSink& sink, const Progress& progress) const {
  UnpackingSink unpacking(sink);
  std::vector<std::string> cut = missing_;
  double total = 1;
  for (const fs::path& file : files_) total += static_cast<double>(size_or_zero(file));
  double done = 0;
  for (const fs::path& file : files_) {
    const double share = static_cast<double>(size_or_zero(file)) / total;
    const Progress part = part_of(progress, done, done + share);
    if (at_place({file}, [&] { return read_part(file, unpacking, part); }) == Ending::kCutOff) {
      cut.push_back(file.filename());
    }
    done += share;
  }
  return cut;
}

}  // namespace wayfield
