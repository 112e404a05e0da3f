#include "wayfield/io/recording/sqlite_bag.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <map>

#include "wayfield/core/error.hpp"
#include "wayfield/io/recording/sqlite_database.hpp"
#include "wayfield/io/recording/sqlite_pages.hpp"

namespace wayfield {
namespace {

/// SQLite needs a file that it can seek in.
class UnpackedCopy {
 public:
  UnpackedCopy() {
    std::error_code error;
    name_ = std::filesystem::temp_directory_path(error) / "wayfield-bag-XXXXXX";
    descriptor_ = error ? -1 : mkstemp(name_.data());
    if (descriptor_ < 0) refuse(error ? error.value() : errno);
  }
  UnpackedCopy(const UnpackedCopy&) = delete;
  UnpackedCopy& operator=(const UnpackedCopy&) = delete;
  ~UnpackedCopy() {
    close(descriptor_);
    unlink(name_.c_str());
  }

  void fill_from(ByteStream& content) const {
    while (!content.at_end()) {
      const std::string_view bytes = content.peek(1);
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      if (written < 0) refuse(errno);
      content.skip(written);
    }
  }

  [[nodiscard]] std::filesystem::path path() const { return name_; }

 private:
  [[noreturn]] static void refuse(int code) {
    throw InputError(
        fmt::format("the bag cannot be unpacked into the temporary folder, which TMPDIR sets: {}",
                    std::generic_category().message(code)));
  }

  std::string name_;
  int descriptor_ = -1;
};

class SqliteBagReader {
 public:
  SqliteBagReader(const std::filesystem::path& path, MessageSink& sink, Progress progress)
      : pages_(path),
        logged_(has_write_ahead_log(path)),
        database_(path),
        sink_(sink),
        progress_(std::move(progress)) {}

  Ending read() {
    // The newest pages are in the log, if there is one.
    const bool lacks_pages = !logged_ && pages_.lacks_pages();
    for (const char* table : {"topics", "messages"}) database_.require_stored_columns(table);
    SqliteQuery topics(database_, "SELECT id, name, type, serialization_format FROM topics");
    while (topics.next()) {
      channels_[topics.integer(0)] = channel_of(topics.bytes(1), topics.bytes(2), topics.bytes(3));
      require_channels(channels_.size());
    }
    if (topics.failed() && !lacks_pages && !logged_) {
      throw InputError("the database is no ROS 2 bag, or is damaged: " + topics.error());
    }
    if (!lacks_pages && query_messages()) {
      return logged_ || pages_.has_spare_pages() ? Ending::kCutOff : Ending::kWhole;
    }
    pages_.salvage([&](const MessageRow& row) { take_salvaged(row); }, progress_);
    return Ending::kCutOff;
  }

 private:
  /// Returns whether SQLite could reach them all.
  bool query_messages() {
    // The id is the rowid, which is quick to look up even in a table that has lost its key.
    SqliteQuery final_row(database_, "SELECT max(rowid) FROM messages");
    const double final_id = final_row.next() ? static_cast<double>(final_row.integer(0)) : 0;
    // The data has a query of its own, so that camera images are never loaded.
    SqliteQuery rows(database_, "SELECT rowid, topic_id, timestamp FROM messages ORDER BY rowid");
    SqliteQuery data(database_, "SELECT data FROM messages WHERE rowid = ?");
    while (rows.next()) {
      const std::int64_t id = rows.integer(0);
      if (last_id_ && id <= *last_id_) return false;
      last_id_ = id;
      if (const Channel* channel = wanted_channel(rows.integer(1))) {
        data.restart(id);
        if (!data.next()) return false;
        sink_.take(*channel, rows.integer(2), data.bytes(0));
      }
      if (progress_ && id % 64 == 0 && final_id > 0) progress_(static_cast<double>(id) / final_id);
    }
    return !rows.failed();
  }

  void take_salvaged(const MessageRow& row) {
    if (last_id_ && row.id <= *last_id_) return;
    last_id_ = row.id;
    if (const Channel* channel = wanted_channel(row.topic_id))
      sink_.take(*channel, row.received_ns, row.data);
  }

  const Channel* wanted_channel(std::int64_t topic_id) {
    const auto channel = channels_.find(topic_id);
    return channel != channels_.end() && sink_.wants(channel->second) ? &channel->second : nullptr;
  }

  SqlitePages pages_;
  bool logged_;
  SqliteDatabase database_;
  MessageSink& sink_;
  Progress progress_;
  std::map<std::int64_t, Channel> channels_;
  std::optional<std::int64_t> last_id_;
};

}  // namespace

Ending read_sqlite_bag(RecordingFile& file, MessageSink& sink, const Progress& progress) {
  try {
    if (!file.is_compressed()) return SqliteBagReader(file.path(), sink, progress).read();
    std::optional<UnpackedCopy> copy(std::in_place);
    copy->fill_from(file.content());
    SqliteBagReader reader(copy->path(), sink, progress);
    // Open files outlive their name, so an interrupt from here on leaves nothing behind.
    copy.reset();
    const Ending ending = reader.read();
    return file.ended_early() ? Ending::kCutOff : ending;
  } catch (const CutOff&) {
    return Ending::kCutOff;
  }
}

}  // namespace wayfield
