#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace wayfield {

/// Each function throws an InputError that names the cause.
class ZipArchive {
 public:
  static constexpr std::size_t kMaxEntries = 50'000;
  static constexpr std::uint64_t kMaxUnpackedMegabytes = 1000;  ///< Of all that is taken from one archive.

  struct Entry {
    std::string name;
    std::uint64_t size = 0;    ///< Unpacked.
    std::uint64_t offset = 0;  ///< In the archive's directory.
  };

  explicit ZipArchive(const std::filesystem::path& path);

  /// The files at any depth, in the archive's order.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// Whatever its case. Null if there is none.
  [[nodiscard]] const Entry* find(const std::filesystem::path& name) const;
  std::string unpack(const Entry& entry);

 private:
  void add_current_entry();

  std::unique_ptr<void, int (*)(void*)> zip_;
  std::uint64_t size_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> index_;
  std::uint64_t unpacked_ = 0;
};

bool is_zip(std::string_view first_bytes);

}  // namespace wayfield
