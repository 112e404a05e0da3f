#include "wayfield/io/gis/gdal.hpp"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_vsi.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <ogr_srs_api.h>

#include <mutex>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

/// When it is set, GDAL's network file systems open that one name and no other.
constexpr const char* kOnlyRemoteFile = "CPL_VSIL_CURL_ALLOWED_FILENAME";

void* load_library() {
  void* library = dlopen(WAYFIELD_GDAL_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) throw InputError(fmt::format("reading this needs GDAL: {}", dlerror()));
  return library;
}

CPLHTTPResult* refuse_to_fetch(const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc,
                               void*, void*) {
  auto* result = static_cast<CPLHTTPResult*>(GDAL_CALL(CPLCalloc, 1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = GDAL_CALL(CPLStrdup, "nothing is fetched from the network");
  return result;
}

}  // namespace

void* gdal_symbol(const char* name) {
  static void* const library = load_library();
  void* symbol = dlsym(library, name);
  if (symbol == nullptr) throw InputError(fmt::format("reading this needs a GDAL that has {}", name));
  return symbol;
}

GdalScope::GdalScope() {
  GDAL_CALL(CPLPushErrorHandler, GDAL_FUNCTION(CPLQuietErrorHandler));
  GDAL_CALL(CPLErrorReset);
  GDAL_CALL(CPLHTTPPushFetchCallback, refuse_to_fetch, nullptr);
  GDAL_CALL(CPLSetThreadLocalConfigOption, kOnlyRemoteFile, "none");
  GDAL_CALL(OSRSetPROJEnableNetwork, 0);
}

GdalScope::~GdalScope() {
  GDAL_CALL(CPLSetThreadLocalConfigOption, kOnlyRemoteFile, nullptr);
  GDAL_CALL(CPLHTTPPopFetchCallback);
  GDAL_CALL(CPLPopErrorHandler);
}

void refuse_with_gdal_reason(std::string_view what) {
  constexpr std::size_t kLongestReason = 300;
  std::string reason = std::string(GDAL_CALL(CPLGetLastErrorMsg)).substr(0, kLongestReason);
  std::erase_if(reason, [](unsigned char letter) { return letter < ' '; });
  throw InputError(reason.empty() ? std::string(what) : fmt::format("{} (GDAL: {})", what, reason));
}

std::string gdal_name(const std::filesystem::path& path) {
  // GDAL reads meaning into names that start with "/vsi" or with a driver's prefix.
  const std::string name = std::filesystem::absolute(path).string();
  return name.starts_with("/vsi") ? "/." + name : name;
}

GdalHandle open_dataset(const std::string& name, unsigned kind, std::span<const GdalDriver> drivers) {
  static std::mutex registry;
  std::vector<const char*> allowed;
  for (const GdalDriver& driver : drivers) {
    const std::scoped_lock lock(registry);
    reinterpret_cast<void (*)()>(gdal_symbol(driver.registration))();
    allowed.push_back(driver.name);
  }
  allowed.push_back(nullptr);
  GDALDatasetH dataset = GDAL_CALL(GDALOpenEx, name.c_str(), kind, allowed.data(), nullptr, nullptr);
  return dataset == nullptr ? nullptr : GdalHandle(dataset, GDAL_FUNCTION(GDALClose));
}

bool is_zip(std::string_view first_bytes) { return first_bytes.starts_with("PK\3\4"); }

std::vector<std::string> files_in_zip(const std::filesystem::path& path) {
  const std::string root = "/vsizip/{" + gdal_name(path) + "}";
  char** entries = GDAL_CALL(VSIReadDirRecursive, root.c_str());
  if (entries == nullptr) refuse_with_gdal_reason("the zip archive is damaged or cut short");
  std::vector<std::string> names;
  for (char** entry = entries; *entry != nullptr; ++entry) {
    const std::string name = root + "/" + *entry;
    // macOS adds a twin of each file, which holds its icon.
    if (!std::filesystem::path(name).filename().string().starts_with("._")) names.push_back(name);
  }
  GDAL_CALL(CSLDestroy, entries);
  return names;
}

std::string read_zipped_text(const std::string& name, int max_megabytes) {
  GByte* bytes = nullptr;
  vsi_l_offset size = 0;
  if (!GDAL_CALL(VSIIngestFile, nullptr, name.c_str(), &bytes, &size, GIntBig{max_megabytes} * 1'000'000)) {
    throw InputError(fmt::format("it is damaged, or unpacks to more than {} MB", max_megabytes));
  }
  const GdalHandle owner(bytes, GDAL_FUNCTION(VSIFree));
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace wayfield
