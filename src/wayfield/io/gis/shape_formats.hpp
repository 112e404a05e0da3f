#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "wayfield/io/gis/gis_file.hpp"
#include "wayfield/io/gis/shape_list.hpp"

// One reader for each format. Each throws an InputError that names the cause.
namespace wayfield {

/// GDAL is loaded only if it names a system other than WGS 84.
void read_geojson(const nlohmann::json& root, ShapeList& shapes);

/// `text` is that of `file`. It may link to other KML files in the same archive, which the caller reads.
void read_kml(std::string_view text, const GisFile& file, ShapeList& shapes);

void read_shapefile(const GisFile& file, ShapeList& shapes);
void read_geopackage(const GisFile& file, ShapeList& shapes);

/// Mission Planner's .poly, and the older fence files of Mission Planner and MAVProxy.
void read_poly(std::string_view text, const std::filesystem::path& path, ShapeList& shapes);

}  // namespace wayfield
