#include "wayfield/io/gis/gis_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "wayfield/core/error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {

namespace fs = std::filesystem;

GisFile::GisFile(fs::path path) : path_(std::move(path)), size_(InputFile(path_).size()) {}

GisFile::GisFile(std::shared_ptr<ZipArchive> archive, const ZipArchive::Entry& entry)
    : path_(entry.name), size_(entry.size), archive_(std::move(archive)), entry_(&entry) {}

std::vector<GisFile> GisFile::all_in_zip(const fs::path& path) {
  const auto archive = std::make_shared<ZipArchive>(path);
  std::vector<GisFile> files;
  for (const ZipArchive::Entry& entry : archive->entries()) files.push_back({archive, entry});
  return files;
}

void GisFile::require_at_most(int megabytes) const {
  if (size_ <= megabytes * std::uint64_t{1'000'000}) return;
  throw InputError(fmt::format("{} has {} bytes, but may have at most {} MB",
                               in_quotes(path_.filename().string()), size_, megabytes));
}

std::string GisFile::bytes() const {
  return archive_ ? archive_->unpack(*entry_) : read_bytes(path_, std::numeric_limits<int>::max());
}

std::optional<GisFile> GisFile::with_extension(std::string_view extension) const {
  return neighbour(fs::path(path_).replace_extension().string(), extension);
}

std::optional<GisFile> GisFile::with_suffix(std::string_view suffix) const {
  return neighbour(path_.string(), suffix);
}

bool GisFile::is_zipped_with(const fs::path& link) const {
  return archive_ &&
         (archive_->find(path_.parent_path() / link) != nullptr || archive_->find(link) != nullptr);
}

std::optional<GisFile> GisFile::neighbour(const std::string& start, std::string_view ending) const {
  const std::string lower = start + std::string(ending);
  if (archive_) {
    const ZipArchive::Entry* entry = archive_->find(lower);
    return entry == nullptr ? std::nullopt : std::optional(GisFile(archive_, *entry));
  }
  std::string upper = start;
  for (const char letter : ending) upper += letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
  for (const std::string& name : {lower, upper}) {
    if (std::error_code ignored; fs::is_regular_file(name, ignored) && !fs::is_empty(name, ignored))
      return GisFile(name);
  }
  return std::nullopt;
}

}  // namespace wayfield
