#include "wayfield/io/recording/sqlite_database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/recording/bag_message.hpp"

namespace wayfield {
namespace {

std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char letter : std::filesystem::canonical(path).string()) {
    const bool special = letter == '%' || letter == '?' || letter == '#';
    uri += special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return uri;
}

}  // namespace

bool has_write_ahead_log(const std::filesystem::path& database) {
  std::error_code error;
  const auto size = std::filesystem::file_size(std::filesystem::canonical(database, error) += "-wal", error);
  return !error && size > 0;
}

SqliteDatabase::SqliteDatabase(const std::filesystem::path& path) : handle_(nullptr, sqlite3_close) {
  // An immutable database ignores its log. With a log, exclusive mode keeps the log's index in memory instead
  // of in a -shm file, and the lock that it asks for is a no-op in the "unix-none" file system.
  const bool logged = has_write_ahead_log(path);
  const std::string uri = uri_of(path) + (logged ? "?vfs=unix-none" : "?immutable=1");
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(uri.c_str(), &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
  handle_.reset(handle);
  if (code != SQLITE_OK)
    throw InputError(fmt::format("the database cannot be opened: {}", sqlite3_errstr(code)));
  sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  // A view could run any query, and for ever.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  // Without this, a file that is shorter than its header says is refused outright.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
  sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, kMaxMessageMegabytes * 1'000'000);
  sqlite3_exec(handle, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON", nullptr, nullptr,
               nullptr);
}

SqliteQuery::SqliteQuery(const SqliteDatabase& database, const char* sql)
    : database_(database.handle()), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(database_, sql, -1, &statement, nullptr) != SQLITE_OK)
    error_ = sqlite3_errmsg(database_);
  statement_.reset(statement);
}

bool SqliteQuery::next() {
  if (failed()) return false;
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) error_ = sqlite3_errmsg(database_);
  return code == SQLITE_ROW;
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
