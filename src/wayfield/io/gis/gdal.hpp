#pragma once

#include <gdal.h>

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

/// A function of GDAL's C interface. Linking GDAL would slow the start of every program by the time that
/// its hundred libraries take to load, so it is loaded when the first function is called.
#define GDAL_FUNCTION(name)                                                                           \
  [] {                                                                                                \
    static const auto function = reinterpret_cast<decltype(&(name))>(::wayfield::gdal_symbol(#name)); \
    return function;                                                                                  \
  }()
#define GDAL_CALL(name, ...) GDAL_FUNCTION(name)(__VA_ARGS__)

namespace wayfield {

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

struct GdalDriver {
  const char* name;
  const char* registration;  ///< The function that registers it.
};

/// The name by which GDAL takes the file for nothing but a file.
std::string gdal_name(const std::filesystem::path& path);

/// Opens it with one of `drivers` and no other, as some formats name further files, addresses and code.
/// `kind` is GDAL_OF_VECTOR or GDAL_OF_RASTER. Empty if none of them can.
GdalHandle open_dataset(const std::string& name, unsigned kind, std::span<const GdalDriver> drivers);

bool is_zip(std::string_view first_bytes);

/// GDAL's names for the files in a zip archive, at any depth and in its order.
std::vector<std::string> files_in_zip(const std::filesystem::path& path);

std::string read_zipped_text(const std::string& name, int max_megabytes);

}  // namespace wayfield
