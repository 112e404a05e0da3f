#include "wayfield/io/recording/bag.hpp"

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

/// The newest file of a split bag may hold nothing yet.
Container container_of_part(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored) && size_or_zero(path) == 0) return Container::kTooShort;
  return at_place({path}, [&] { return container_of(path); });
}

std::string format_of(Container container) {
  if (container == Container::kRos1) return "ROS 1 bag";
  if (container == Container::kMcap) return "ROS 2 bag (MCAP)";
  return container == Container::kSqlite ? "ROS 2 bag (SQLite)" : "";
}

/// Undoes the compression of single messages, gives a refusal its topic, and holds the scans of a compressed
/// file.
class UnpackingSink : public MessageSink {
 public:
  UnpackingSink(MessageSink& sink, HeldScans& held, UnpackingLimit& limit)
      : sink_(sink), held_(held), limit_(limit) {}

  bool wants(const Channel& channel) override {
    if (channel.kind == MessageKind::kOther) return false;
    if (channel.kind == MessageKind::kLaserScan && !limit_.has_counted()) held_.give_up();
    is_wanted_ = sink_.wants(channel);
    is_held_ = held_.wants(channel);
    return is_wanted_ || is_held_;
  }

  void take(const Channel& channel, std::int64_t received_ns, std::string_view bytes) override {
    at_message(channel, received_ns, [&] {
      std::string plain;
      // CDR opens with a zero, so this needs no metadata.
      if (channel.encoding == Encoding::kCdr && compression_of(bytes) == Compression::kZstd) {
        plain = unpacked(bytes, Compression::kZstd, kMaxMessageMegabytes);
        limit_.count(bytes.size(), plain.size());
        bytes = plain;
      }
      if (is_held_) held_.add(channel, received_ns, bytes);
      if (is_wanted_) sink_.take(channel, received_ns, bytes);
    });
  }

 private:
  MessageSink& sink_;
  HeldScans& held_;
  UnpackingLimit& limit_;
  bool is_wanted_ = false;
  bool is_held_ = false;
};

Ending read_part(const fs::path& path, MessageSink& sink, HeldScans& held, const Progress& progress) {
  const Container container = container_of_part(path);
  if (container == Container::kTooShort) return Ending::kCutOff;
  if (container == Container::kUnknown) throw InputError("the file is neither SQLite nor MCAP");
  // A compressed database is unpacked first, and read after.
  const bool is_sqlite = container == Container::kSqlite;
  RecordingFile file(path, part_of(progress, 0, is_sqlite ? 0.5 : 1));
  UnpackingSink unpacking(sink, held, file.limit());
  if (is_sqlite)
    return read_sqlite_bag(file, unpacking, part_of(progress, file.is_compressed() ? 0.5 : 0, 1));
  const Ending ending =
      container == Container::kRos1 ? read_ros1_bag(file, unpacking) : read_mcap_file(file, unpacking);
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

void Bag::read(MessageSink& sink, const Progress& progress) {
  cut_ = missing_;
  double total = 1;
  for (const fs::path& file : files_) total += static_cast<double>(size_or_zero(file));
  double done = 0;
  for (const fs::path& file : files_) {
    const double share = static_cast<double>(size_or_zero(file)) / total;
    const Progress part = part_of(progress, done, done + share);
    if (at_place({file}, [&] { return read_part(file, sink, held_, part); }) == Ending::kCutOff) {
      cut_.push_back(file.filename());
    }
    done += share;
  }
}

void Bag::read_again(MessageKind kind, MessageSink& sink, const Progress& progress) {
  if (kind == MessageKind::kLaserScan && held_.has_all()) return held_.replay(sink, progress);
  held_.give_up();
  read(sink, progress);
}

}  // namespace wayfield
