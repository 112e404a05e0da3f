#include "wayfield/io/gis/zip_archive.hpp"

#include <fmt/core.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>

#include "wayfield/core/error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kLongestName = 1000;
constexpr unsigned kEncrypted = 1;
constexpr std::uint64_t kBestRatio = 1032;  // Of deflate.

void require_intact(bool is_intact) {
  if (!is_intact) throw InputError("the zip archive is damaged or cut short");
}

}  // namespace

ZipArchive::ZipArchive(const std::filesystem::path& path)
    : zip_(unzOpen64(path.c_str()), unzClose), size_(size_or_zero(path)) {
  unz_global_info64 info{};
  require_intact(zip_ && unzGetGlobalInfo64(zip_.get(), &info) == UNZ_OK);
  if (info.number_entry > kMaxEntries) {
    throw InputError(
        fmt::format("the archive has {} entries, but may have at most {}", info.number_entry, kMaxEntries));
  }
  for (std::size_t i = 0; i < info.number_entry; ++i) {
    require_intact((i == 0 ? unzGoToFirstFile : unzGoToNextFile)(zip_.get()) == UNZ_OK);
    add_current_entry();
  }
}

void ZipArchive::add_current_entry() {
  unz_file_info64 info{};
  std::array<char, kLongestName + 1> letters{};
  require_intact(unzGetCurrentFileInfo64(zip_.get(), &info, letters.data(), kLongestName, nullptr, 0, nullptr,
                                         0) == UNZ_OK);
  if (info.size_filename > kLongestName)
    throw InputError(fmt::format("a name in the archive may have at most {} bytes", kLongestName));
  std::ranges::replace(letters, '\\', '/');  // As Windows PowerShell writes folders.
  const std::filesystem::path name = std::filesystem::path(letters.data()).lexically_normal();
  // macOS adds a twin of each file, which holds its icon.
  if (!name.has_filename() || name.filename().string().starts_with("._")) return;
  if ((info.flag & kEncrypted) != 0) throw InputError("the archive has a password: unpack it first");
  index_.emplace(lower_case(name.string()), entries_.size());
  entries_.push_back({name.string(), info.uncompressed_size, unzGetOffset64(zip_.get())});
}

const ZipArchive::Entry* ZipArchive::find(const std::filesystem::path& name) const {
  const auto found = index_.find(lower_case(name.lexically_normal().string()));
  return found == index_.end() ? nullptr : &entries_[found->second];
}

std::string ZipArchive::unpack(const Entry& entry) {
  if (entry.size > kMaxUnpackedMegabytes * 1'000'000 - unpacked_) {
    throw InputError(
        fmt::format("at most {} MB are unpacked from an archive: unpack it first", kMaxUnpackedMegabytes));
  }
  unpacked_ += entry.size;
  int method = 0;
  if (unzSetOffset64(zip_.get(), entry.offset) != UNZ_OK ||
      unzOpenCurrentFile2(zip_.get(), &method, nullptr, 0) != UNZ_OK || (method != 0 && method != Z_DEFLATED))
    throw InputError("the zip archive is damaged, or packed by a method other than deflate");
  require_intact(entry.size <= kBestRatio * size_);  // Before memory is taken on its word.
  std::string bytes(entry.size, '\0');
  const int count = unzReadCurrentFile(zip_.get(), bytes.data(), bytes.size());
  require_intact(unzCloseCurrentFile(zip_.get()) == UNZ_OK && count == std::ssize(bytes));
  return bytes;
}

bool is_zip(std::string_view first_bytes) { return first_bytes.starts_with("PK\3\4"); }

}  // namespace wayfield
