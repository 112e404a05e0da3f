#include "wayfield/io/recording/sqlite_database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/recording/bag_message.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr int kStepsAtOnce = 1000;

std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char letter : std::filesystem::canonical(path).string()) {
    const bool special = letter == '%' || letter == '?' || letter == '#';
    uri += special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return uri;
}

std::filesystem::path beside(const std::filesystem::path& database, const char* ending) {
  std::error_code ignored;
  return std::filesystem::canonical(database, ignored) += ending;
}

/// Far more than one reading of a sound file takes.
std::int64_t work_allowed_on(std::int64_t bytes) { return 1'000'000 + 4 * bytes; }

int count_steps(void* work_left) {
  return (*static_cast<std::int64_t*>(work_left) -= kStepsAtOnce) < 0 ? 1 : 0;
}

}  // namespace

bool has_write_ahead_log(const std::filesystem::path& database) {
  return size_or_zero(beside(database, "-wal")) > 0;
}

SqliteDatabase::SqliteDatabase(const std::filesystem::path& path)
    : work_left_(work_allowed_on(size_or_zero(path) + size_or_zero(beside(path, "-wal")))),
      handle_(nullptr, sqlite3_close) {
  // An immutable database ignores its log. With a log, exclusive mode keeps the log's index in memory instead
  // of in a -shm file, and the lock that it asks for is a no-op in the "unix-none" file system.
  const bool logged = has_write_ahead_log(path);
  const std::string uri = uri_of(path) + (logged ? "?vfs=unix-none" : "?immutable=1");
  // SQLite would open a pipe of this name, and wait on it.
  if (std::error_code ignored; logged && is_other(status(beside(path, "-journal"), ignored)))
    throw InputError("its -journal is a device or a pipe, but must be a regular file");
  open(uri);
}

SqliteDatabase::SqliteDatabase(std::span<char> bytes)
    : work_left_(work_allowed_on(std::ssize(bytes))), handle_(nullptr, sqlite3_close) {
  // These two bytes may ask for a write-ahead log, which a database in memory cannot have.
  constexpr std::size_t kLogMode = 18;
  if (bytes.size() > kLogMode + 1) bytes[kLogMode] = bytes[kLogMode + 1] = 1;
  open(":memory:");
  sqlite3_deserialize(handle_.get(), "main", reinterpret_cast<unsigned char*>(bytes.data()),
                      std::ssize(bytes), std::ssize(bytes), SQLITE_DESERIALIZE_READONLY);
}

void SqliteDatabase::open(const std::string& uri) {
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(uri.c_str(), &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
  handle_.reset(handle);
  if (code != SQLITE_OK)
    throw InputError(fmt::format("the database cannot be opened: {}", sqlite3_errstr(code)));
  sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  // A view or a virtual table could run any query. Triggers need a write.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_drop_modules(handle, nullptr);
  sqlite3_progress_handler(handle, kStepsAtOnce, count_steps, &work_left_);
  // Without this, a file that is shorter than its header says is refused outright.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
  sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, kMaxMessageMegabytes * 1'000'000);
  sqlite3_exec(handle, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON", nullptr, nullptr,
               nullptr);
}

std::vector<SqliteDatabase::Column> SqliteDatabase::columns_of(std::string_view table) {
  constexpr int kName = 1;
  constexpr int kHidden = 6;
  std::vector<Column> columns;
  for (SqliteQuery rows(*this, fmt::format("PRAGMA table_xinfo({})", table).c_str()); rows.next();)
    columns.push_back({std::string(rows.bytes(kName)), rows.integer(kHidden) == 0});
  return columns;
}

void SqliteDatabase::require_stored_columns(std::string_view table) {
  for (const Column& column : columns_of(table)) {
    if (column.is_stored) continue;
    throw InputError(fmt::format("the database is no ROS 2 bag: the column {} of {} is a formula",
                                 in_quotes(column.name), table));
  }
}

SqliteQuery::SqliteQuery(SqliteDatabase& database, const char* sql)
    : database_(database), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* statement = nullptr;
  const int code = sqlite3_prepare_v2(database_.handle_.get(), sql, -1, &statement, nullptr);
  statement_.reset(statement);
  check(code);
}

bool SqliteQuery::next() {
  if (failed()) return false;
  const int code = sqlite3_step(statement_.get());
  for (int column = 0; column < sqlite3_data_count(statement_.get()); ++column) {
    const int type = sqlite3_column_type(statement_.get(), column);
    if (type == SQLITE_BLOB || type == SQLITE_TEXT)
      database_.work_left_ -= sqlite3_column_bytes(statement_.get(), column);
  }
  check(code);
  return code == SQLITE_ROW;
}

void SqliteQuery::check(int code) {
  if (database_.work_left_ < 0) {
    throw InputError("the database is damaged: it takes more work to read than its size explains");
  }
  // These would pass for a bag that is cut off, and lose messages.
  if (code == SQLITE_NOMEM) throw InputError("the database is damaged, or memory has run out");
  if (code == SQLITE_TOOBIG)
    throw InputError(fmt::format("a message or a shape may have at most {} MB", kMaxMessageMegabytes));
  if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
    error_ = sqlite3_errmsg(database_.handle_.get());
}

void SqliteQuery::restart(std::int64_t value) {
  if (failed()) return;
  sqlite3_reset(statement_.get());
  sqlite3_bind_int64(statement_.get(), 1, value);
}

std::int64_t SqliteQuery::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string_view SqliteQuery::bytes(int column) const {
  const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

}  // namespace wayfield
