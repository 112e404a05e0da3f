#include "wayfield/io/gis/gdal.hpp"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <ogr_srs_api.h>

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
  const std::string_view root = kGdalRoot;
  for (std::size_t at = reason.find(root); at != std::string::npos; at = reason.find(root))
    reason.erase(at, std::min(reason.find('/', at + root.size()), reason.size()) + 1 - at);
  std::erase_if(reason, [](unsigned char letter) { return letter < ' '; });
  throw InputError(reason.empty() ? std::string(what) : fmt::format("{} (GDAL: {})", what, reason));
}

}  // namespace wayfield
