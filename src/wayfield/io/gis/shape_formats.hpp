#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "wayfield/io/gis/shape_list.hpp"

// One reader for each format. Each throws an InputError that names the cause.
namespace wayfield {

/// GDAL is loaded only if it names a system other than WGS 84.
void read_geojson(const nlohmann::json& root, ShapeList& shapes);

/// It may link to the other KML files named in `archive`, which the caller reads.
void read_kml(const std::string& text, std::span<const std::string> archive, ShapeList& shapes);

/// A Shapefile or a GeoPackage, by GDAL's name for it.
void read_layers(const std::string& name, ShapeList& shapes);

/// Mission Planner's .poly, and the older fence files of Mission Planner and MAVProxy.
void read_poly(std::string_view text, const std::filesystem::path& path, ShapeList& shapes);

}  // namespace wayfield
