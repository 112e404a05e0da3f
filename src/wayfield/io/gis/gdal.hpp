#pragma once

#include <gdal.h>

#include <memory>
#include <string_view>

/// A function of GDAL's C interface. Linking GDAL would slow the start of every program by the time that
/// its hundred libraries take to load, so it is loaded when the first function is called.
#define GDAL_FUNCTION(name)                                                                           \
  [] {                                                                                                \
    static const auto function = reinterpret_cast<decltype(&(name))>(::wayfield::gdal_symbol(#name)); \
    return function;                                                                                  \
  }()
#define GDAL_CALL(name, ...) GDAL_FUNCTION(name)(__VA_ARGS__)

namespace wayfield {

/// Where GDAL finds the files that it is shown, each dataset's in a numbered folder.
inline constexpr const char* kGdalRoot = "/vsiwayfield/";

/// Throws InputError if GDAL is not installed.
void* gdal_symbol(const char* name);

/// One of GDAL's objects, with the function that frees it.
using GdalHandle = std::shared_ptr<void>;

/// While it lives, GDAL on this thread prints nothing and fetches nothing.
class GdalScope {
 public:
  GdalScope();
  GdalScope(const GdalScope&) = delete;
  GdalScope& operator=(const GdalScope&) = delete;
  ~GdalScope();
};

/// Throws an InputError with GDAL's own reason after `what`.
[[noreturn]] void refuse_with_gdal_reason(std::string_view what);

}  // namespace wayfield
