#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;       // NOLINT(readability-identifier-naming)
struct sqlite3_stmt;  // NOLINT(readability-identifier-naming)

namespace wayfield {

/// Whether a writer has left rows in a write-ahead log beside the database.
bool has_write_ahead_log(const std::filesystem::path& database);

/// Open for reading, with its write-ahead log. It takes no lock, and makes or changes no file.
/// A file can hold queries of its own, and pages that lead to each other. So the work on it is bounded by its
/// size, and an InputError is thrown past that.
class SqliteDatabase {
 public:
  struct Column {
    std::string name;
    bool is_stored;  ///< And not worked out by a formula.
  };

  explicit SqliteDatabase(const std::filesystem::path& path);
  /// From a whole file's bytes, which it changes, and which must outlive it.
  explicit SqliteDatabase(std::span<char> bytes);

  SqliteDatabase(const SqliteDatabase&) = delete;
  SqliteDatabase& operator=(const SqliteDatabase&) = delete;

  /// `table` is as SQL names it. Empty if there is none.
  std::vector<Column> columns_of(std::string_view table);
  /// Throws an InputError if the file would have a column worked out by a formula.
  void require_stored_columns(std::string_view table);

 private:
  friend class SqliteQuery;

  void open(const std::string& uri);

  std::int64_t work_left_;  ///< In steps of SQLite's machine, and bytes given.
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class SqliteQuery {
 public:
  SqliteQuery(SqliteDatabase& database, const char* sql);

  /// Moves to the next row. False at the end, and after any error.
  bool next();
  /// Starts again, with `value` for the query's one parameter.
  void restart(std::int64_t value);

  [[nodiscard]] bool failed() const { return !error_.empty(); }
  [[nodiscard]] const std::string& error() const { return error_; }
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::string_view bytes(int column) const;

 private:
  void check(int code);

  SqliteDatabase& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
  std::string error_;
};

}  // namespace wayfield
