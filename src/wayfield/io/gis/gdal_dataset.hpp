#pragma once

#include <span>

#include "wayfield/io/gis/gdal.hpp"
#include "wayfield/io/gis/gis_file.hpp"

namespace wayfield {

struct GdalDriver {
  const char* name;
  const char* registration;  ///< The function that registers it.
};

/// Some formats name further files, addresses and code, and GDAL opens a mask or an overview beside a file
/// with any driver that the process has. So it may use only `drivers`, and is shown a read-only folder that
/// holds nothing but `file` and `side_cars`. `kind` is GDAL_OF_VECTOR or GDAL_OF_RASTER. Empty if it fails.
GdalHandle open_dataset(const GisFile& file, const std::vector<std::optional<GisFile>>& side_cars,
                        unsigned kind, std::span<const GdalDriver> drivers);

/// The most for a side-car of text, such as a .prj, which GDAL reads whole.
inline constexpr int kMaxSideCarMegabytes = 10;

}  // namespace wayfield
