#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace wayfield {

/// A set of files that appear whole, and together. They grow in a hidden folder until commit(), so a run that
/// stops sooner leaves the earlier files as they were. The folder never holds parts of two sets: if a kill
/// cuts the commit short, the next OutputFolder there completes one of them. Every failure is a FileError.
class OutputFolder {
 public:
  /// Waits while another writes to the same folder.
  explicit OutputFolder(std::filesystem::path folder);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// Refuses a name that a folder or a device has.
  void require_replaceable(const std::string& name) const;

  void append(const std::string& name, std::string_view bytes);
  /// Those appended to, in the order of their first bytes.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// Puts the files in place, all with one time of change, and removes the `stale` ones. The last of names()
  /// vouches for the others: while it is there, they all are.
  void commit(const std::vector<std::string>& stale = {});

  /// For a process that is about to die. Lets any commit end, clears away every unfinished set, and blocks
  /// all threads that go on to write.
  static void abandon_all();

 private:
  using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  void clear_away() const noexcept;
  void close_stream();
  void replace_files(const std::vector<std::string>& stale) const;

  std::filesystem::path folder_;
  bool is_new_ = false;
  std::vector<std::string> names_;
  Stream lock_{nullptr, std::fclose};
  /// One at a time, as a run may have more files than a process can open.
  Stream stream_{nullptr, std::fclose};
  std::string stream_name_;
};

/// Replaces one file with another that is whole, or else leaves it alone.
void save_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace wayfield
