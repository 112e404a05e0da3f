#include "wayfield/io/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <ranges>
#include <system_error>

#include "wayfield/io/file_error.hpp"

namespace wayfield {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStaging = ".wayfield-unfinished";
constexpr const char* kNew = ".wayfield-unfinished/new";
/// The earlier files gather here. The folder takes the next name once it has them all.
constexpr const char* kLeaving = ".wayfield-unfinished/leaving";
constexpr const char* kLeft = ".wayfield-unfinished/left";

std::recursive_mutex staging_mutex;  // std::terminate may call abandon_all from within.
std::vector<const OutputFolder*> open_folders;

void require_written(const fs::path& path, const std::error_code& error) {
  if (error) throw FileError({path}, "the output cannot be written: " + error.message());
}

void require_written(const fs::path& path, bool succeeded) {
  if (!succeeded) require_written(path, std::error_code(errno, std::generic_category()));
}

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

bool is_taken(const fs::path& path) { return type_of(path) != fs::file_type::not_found; }
bool is_real_folder(const fs::path& path) { return type_of(path) == fs::file_type::directory; }

/// Completes the set that a commit has left in part, and removes the hidden folder.
std::error_code settle(const fs::path& folder) {
  std::error_code error;
  if (!is_taken(folder / kStaging)) return error;
  const fs::path rest = folder / (is_taken(folder / kLeft) ? kNew : kLeaving);
  if (is_real_folder(folder / kStaging) && is_real_folder(rest)) {
    for (const fs::directory_entry& file : fs::directory_iterator(rest, error)) {
      const fs::path place = folder / file.path().filename();
      if (!is_taken(place)) fs::rename(file, place, error);
      if (error) break;
    }
  }
  if (!error) fs::remove_all(folder / kStaging, error);
  return error;
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder) : folder_(std::move(folder)) {
  if (folder_.empty()) throw InputError("the output folder's name is empty");
  std::error_code error;
  if (fs::exists(folder_, error) && !fs::is_directory(folder_, error)) {
    throw FileError({folder_}, "this is a file, but the output must go to a folder");
  }
  is_new_ = fs::create_directories(folder_, error);
  require_written(folder_, error);
  lock_.reset(std::fopen(folder_.c_str(), "re"));
  // Some network file systems have no locks, which matters only if two runs share the folder.
  if (lock_ && flock(fileno(lock_.get()), LOCK_EX) != 0 && errno == EINTR)
    throw FileError({folder_}, "the wait for another run to finish with this folder was interrupted");

  const std::scoped_lock lock(staging_mutex);
  require_written(folder_, settle(folder_));
  fs::create_directories(folder_ / kNew, error);
  if (error) clear_away();
  require_written(folder_, error);
  open_folders.push_back(this);
}

OutputFolder::~OutputFolder() {
  stream_.reset();
  const std::scoped_lock lock(staging_mutex);
  clear_away();
  std::erase(open_folders, this);
}

void OutputFolder::abandon_all() {
  staging_mutex.lock();
  for (const OutputFolder* folder : open_folders) folder->clear_away();
}

void OutputFolder::clear_away() const noexcept {
  try {
    settle(folder_);
  } catch (const std::exception&) {
    return;  // The next run clears what is left.
  }
  if (is_new_) rmdir(folder_.c_str());  // Only if it is empty.
}

void OutputFolder::require_replaceable(const std::string& name) const {
  using enum fs::file_type;
  const fs::file_type type = type_of(folder_ / name);
  if (type == not_found || type == regular || type == symlink) return;
  throw FileError({folder_ / name},
                  std::string(type == directory ? "this is a folder" : "this is a device or a pipe") +
                      ", but the output needs its name for a file");
}

void OutputFolder::append(const std::string& name, std::string_view bytes) {
  if (!stream_ || name != stream_name_) {
    close_stream();
    require_replaceable(name);
    if (std::ranges::find(names_, name) == names_.end()) names_.push_back(name);
    stream_name_ = name;
    const std::scoped_lock lock(staging_mutex);
    stream_.reset(std::fopen((folder_ / kNew / name).c_str(), "abe"));
  }
  require_written(folder_ / name,
                  stream_ && std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) == bytes.size());
}

void OutputFolder::close_stream() {
  if (!stream_) return;
  const fs::path path = folder_ / stream_name_;
  require_written(path, std::fflush(stream_.get()) == 0);
  // As ext4 does when one file is renamed over another, so that a power cut does not take both.
  if (is_taken(path)) sync_file_range(fileno(stream_.get()), 0, 0, SYNC_FILE_RANGE_WRITE);
  require_written(path, std::fclose(stream_.release()) == 0);
}

void OutputFolder::commit(const std::vector<std::string>& stale) {
  close_stream();
  std::error_code error;
  const fs::file_time_type now = fs::file_time_type::clock::now();
  for (const std::string& name : names_) {
    require_replaceable(name);
    fs::last_write_time(folder_ / kNew / name, now, error);  // A file system may well refuse.
  }
  const std::scoped_lock lock(staging_mutex);
  if (names_.size() == 1 && stale.empty()) {
    fs::rename(folder_ / kNew / names_.front(), folder_ / names_.front(), error);
    require_written(folder_ / names_.front(), error);
  } else {
    replace_files(stale);
  }
}

void OutputFolder::replace_files(const std::vector<std::string>& stale) const {
  std::error_code error;
  fs::create_directory(folder_ / kLeaving, error);
  require_written(folder_, error);
  const auto withdraw = [&](const std::string& name) {
    if (is_taken(folder_ / name)) fs::rename(folder_ / name, folder_ / kLeaving / name, error);
    require_written(folder_ / name, error);
  };
  std::ranges::for_each(std::views::reverse(names_), withdraw);
  std::ranges::for_each(stale, withdraw);
  fs::rename(folder_ / kLeaving, folder_ / kLeft, error);
  require_written(folder_, error);

  for (auto name = names_.begin(); name != names_.end(); ++name) {
    fs::rename(folder_ / kNew / *name, folder_ / *name, error);
    if (!error) continue;
    // The destructor then brings the earlier files back.
    std::error_code ignored;
    for (auto placed = names_.begin(); placed != name; ++placed)
      fs::rename(folder_ / *placed, folder_ / kNew / *placed, ignored);
    fs::rename(folder_ / kLeft, folder_ / kLeaving, ignored);
    require_written(folder_ / *name, error);
  }
}

void save_file(const fs::path& path, std::string_view bytes) {
  OutputFolder folder(path.has_parent_path() ? path.parent_path() : ".");
  folder.append(path.filename(), bytes);
  folder.commit();
}

}  // namespace wayfield
