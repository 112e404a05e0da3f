#pragma once

#include <optional>

#include "wayfield/io/gis/zip_archive.hpp"

namespace wayfield {

/// A regular file on the disk, or one in a zip archive. GIS data comes as both, with other files beside it.
/// Each function throws an InputError that names the cause.
class GisFile {
 public:
  explicit GisFile(std::filesystem::path path);
  static std::vector<GisFile> all_in_zip(const std::filesystem::path& path);

  /// Within its archive, if it is zipped.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_zipped() const { return archive_ != nullptr; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  void require_at_most(int megabytes) const;
  /// All of it. The caller has checked its size, unless it is zipped.
  [[nodiscard]] std::string bytes() const;

  /// For "dem.tif", these find "dem.prj" and "dem.tif.msk", with the ending in either case.
  [[nodiscard]] std::optional<GisFile> with_extension(std::string_view extension) const;
  [[nodiscard]] std::optional<GisFile> with_suffix(std::string_view suffix) const;
  /// Whether a link from this file leads to another in the same archive.
  [[nodiscard]] bool is_zipped_with(const std::filesystem::path& link) const;

 private:
  GisFile(std::shared_ptr<ZipArchive> archive, const ZipArchive::Entry& entry);
  [[nodiscard]] std::optional<GisFile> neighbour(const std::string& start, std::string_view ending) const;

  std::filesystem::path path_;
  std::uint64_t size_;
  std::shared_ptr<ZipArchive> archive_;
  const ZipArchive::Entry* entry_ = nullptr;
};

}  // namespace wayfield
