#pragma once

#include "wayfield/io/recording/recording_file.hpp"

namespace wayfield {

struct MessageRow {
  std::int64_t id = 0;
  std::int64_t topic_id = 0;
  std::int64_t received_ns = 0;
  std::string_view data;
};

/// An SQLite file as bare pages, after https://sqlite.org/fileformat2.html. SQLite finds a table's rows
/// through pages that it writes later than the rows, so it can read little or nothing of a file that has lost
/// its end.
class SqlitePages {
 public:
  /// Throws CutOff if the file ends within its header.
  explicit SqlitePages(const std::filesystem::path& path);

  /// Whether pages that the header counts are missing or were never written.
  [[nodiscard]] bool lacks_pages() const;
  /// Whether there are pages that the header does not count yet.
  [[nodiscard]] bool has_spare_pages() const { return file_.size() > declared_size_; }

  /// Gives each whole row that has the columns of a bag's messages, in order of id.
  void salvage(const std::function<void(const MessageRow&)>& take, const Progress& progress);

 private:
  std::string page(std::int64_t number);
  std::optional<MessageRow> row_at(std::string_view cell, std::string& record);
  void append_overflow(std::string& record, std::size_t size, std::int64_t next_page);

  InputFile file_;
  std::int64_t written_size_ = 0;
  std::int64_t declared_size_ = 0;
  std::int64_t page_size_ = 0;
  std::int64_t usable_size_ = 0;     ///< Of a page.
  std::int64_t overflow_bytes_ = 0;  ///< That salvage has read.
  bool has_free_pages_ = false;
};

}  // namespace wayfield
