#include "wayfield/io/gis/gdal_dataset.hpp"

#include <cpl_vsi.h>
#include <fmt/core.h>

#include <atomic>
#include <mutex>

#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

struct ShownFile {
  std::filesystem::path path;  ///< Empty if it was zipped.
  std::string unpacked;
  std::uint64_t size = 0;
};

/// The file system under kGdalRoot, by the names that follow that.
struct ShownFiles {
  std::mutex mutex;
  std::map<std::string, ShownFile> by_name;
};

std::FILE* as_stream(void* file) { return static_cast<std::FILE*>(file); }

int stat_shown(void* data, const char* name, VSIStatBufL* status, int /*flags*/) {
  auto& files = *static_cast<ShownFiles*>(data);
  const std::scoped_lock lock(files.mutex);
  const auto found = files.by_name.find(name);
  if (found == files.by_name.end()) return -1;
  status->st_mode = S_IFREG;
  status->st_size = static_cast<off_t>(found->second.size);
  return 0;
}

void* open_shown(void* data, const char* name, const char* access) {
  auto& files = *static_cast<ShownFiles*>(data);
  const std::scoped_lock lock(files.mutex);
  const auto found = files.by_name.find(name);
  errno = ENOENT;
  if (found == files.by_name.end() || std::string_view(access).find_first_of("wa+") != std::string_view::npos)
    return nullptr;
  ShownFile& file = found->second;
  return file.path.empty() ? fmemopen(file.unpacked.data(), file.size, "rb")
                           : std::fopen(file.path.c_str(), "rb");
}

ShownFiles* install_shown_files() {
  static ShownFiles files;
  VSIFilesystemPluginCallbacksStruct* calls = GDAL_CALL(VSIAllocFilesystemPluginCallbacksStruct);
  calls->pUserData = &files;
  calls->stat = stat_shown;
  calls->open = open_shown;
  calls->read_dir = [](void*, const char*, int) -> char** { return nullptr; };
  calls->tell = [](void* file) -> vsi_l_offset { return ftello(as_stream(file)); };
  calls->seek = [](void* file, vsi_l_offset offset, int from) {
    return fseeko(as_stream(file), static_cast<off_t>(offset), from);
  };
  calls->read = [](void* file, void* bytes, std::size_t size, std::size_t count) {
    return std::fread(bytes, size, count, as_stream(file));
  };
  calls->eof = [](void* file) { return std::feof(as_stream(file)); };
  calls->close = [](void* file) { return std::fclose(as_stream(file)); };
  GDAL_CALL(VSIInstallPluginHandler, kGdalRoot, calls);
  GDAL_CALL(VSIFreeFilesystemPluginCallbacksStruct, calls);
  return &files;
}

ShownFiles& shown_files() {
  static ShownFiles* const files = install_shown_files();
  return *files;
}

/// One dataset's part of that file system.
class ShownFolder {
 public:
  ShownFolder() {
    static std::atomic<std::uint64_t> count;
    prefix_ = fmt::format("{}/", ++count);
  }
  ShownFolder(const ShownFolder&) = delete;
  ShownFolder& operator=(const ShownFolder&) = delete;
  ~ShownFolder() {
    const std::scoped_lock lock(files_.mutex);
    std::erase_if(files_.by_name, [&](const auto& file) { return file.first.starts_with(prefix_); });
  }

  /// Returns GDAL's name for it, in the lower case that every driver tries.
  std::string add(const GisFile& file) {
    ShownFile shown = file.is_zipped() ? ShownFile{{}, file.bytes(), file.size()}
                                       : ShownFile{std::filesystem::absolute(file.path()), {}, file.size()};
    const std::string name = prefix_ + lower_case(file.path().filename().string());
    const std::scoped_lock lock(files_.mutex);
    files_.by_name.emplace(name, std::move(shown));
    return kGdalRoot + name;
  }

 private:
  ShownFiles& files_ = shown_files();
  std::string prefix_;
};

}  // namespace

GdalHandle open_dataset(const GisFile& file, const std::vector<std::optional<GisFile>>& side_cars,
                        unsigned kind, std::span<const GdalDriver> drivers) {
  static std::mutex registry;
  std::vector<const char*> allowed;
  for (const GdalDriver& driver : drivers) {
    const std::scoped_lock lock(registry);
    reinterpret_cast<void (*)()>(gdal_symbol(driver.registration))();
    allowed.push_back(driver.name);
  }
  allowed.push_back(nullptr);
  const auto folder = std::make_shared<ShownFolder>();
  const std::string name = folder->add(file);
  for (const std::optional<GisFile>& side_car : side_cars) {
    if (side_car) folder->add(*side_car);
  }
  GDALDatasetH dataset = GDAL_CALL(GDALOpenEx, name.c_str(), kind, allowed.data(), nullptr, nullptr);
  if (dataset == nullptr) return nullptr;
  return {dataset, [folder](GDALDatasetH open) { GDAL_CALL(GDALClose, open); }};
}

}  // namespace wayfield
