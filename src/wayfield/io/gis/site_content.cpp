#include "wayfield/io/gis/site_content.hpp"

#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/gdal.hpp"
#include "wayfield/io/gis/json_input.hpp"
#include "wayfield/io/gis/shape_formats.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

using namespace std::string_view_literals;

constexpr int kMaxTextMegabytes = 100;
constexpr std::string_view kFormats =
    "GeoJSON, KML, KMZ, a Shapefile's .shp or .zip, a GeoPackage, a .plan, a .waypoints or a .poly";

/// Whether it is of a format that holds shapes.
bool read_zipped_file(const std::string& name, std::span<const std::string> archive, ShapeList& shapes) {
  const std::string extension = extension_of(name);
  if (extension == ".shp" || extension == ".gpkg") {
    read_layers(name, shapes);
  } else if (extension == ".kml") {
    read_kml(read_zipped_text(name, kMaxTextMegabytes), archive, shapes);
  } else if (extension == ".geojson") {
    read_geojson(parse_json(read_zipped_text(name, kMaxTextMegabytes)), shapes);
  } else if (extension == ".zip" || extension == ".kmz") {
    throw InputError("an archive within an archive is not read: unpack the outer one");
  } else {
    return false;
  }
  return true;
}

void read_zip(const std::filesystem::path& path, ShapeList& shapes) {
  const GdalScope scope;
  bool has_shapes = false;
  const std::vector<std::string> archive = files_in_zip(path);
  for (const std::string& name : archive) {
    try {
      has_shapes |= read_zipped_file(name, archive, shapes);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{}: {}", in_quotes(std::filesystem::path(name).filename().string()), error.what()));
    }
  }
  if (!has_shapes) throw InputError("the archive holds no .shp, .kml, .gpkg or .geojson file");
}

void read_text_file(const std::filesystem::path& path, SiteContent& content) {
  const std::string text = read_text(path, kMaxTextMegabytes);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string::npos) throw InputError("the file is empty");
  const char first = text[start];
  if (first == '{' || first == '[') {
    const nlohmann::json root = parse_json(text);
    if (!root.contains("mission") && !root.contains("geoFence")) return read_geojson(root, content.shapes);
    content.plan = read_qgc_plan(root, content.shapes);
  } else if (first == '<') {
    read_kml(text, {}, content.shapes);
  } else if (text.starts_with(kWaypointsHeader)) {
    content.plan = read_waypoints(text, path);
  } else if ("#+-0123456789"sv.find(first) != std::string_view::npos) {
    read_poly(text, path, content.shapes);
  } else {
    throw InputError(fmt::format("the file must be {}", kFormats));
  }
}

}  // namespace

SiteContent read_site_content(const std::filesystem::path& path, std::optional<int> feature) {
  SiteContent content{ShapeList(feature)};
  const std::string start = read_first_bytes(path);
  const std::string extension = extension_of(path);
  if (is_zip(start)) {
    read_zip(path, content.shapes);
  } else if (extension == ".shp" || start.starts_with("SQLite format 3")) {
    read_layers(gdal_name(path), content.shapes);
  } else if (extension == ".dbf" || extension == ".shx" || extension == ".prj") {
    throw InputError("this is a part of a Shapefile: name its .shp file");
  } else if (extension == ".tif" || extension == ".tiff" || extension == ".hgt") {
    throw InputError(fmt::format("this is a raster, but the file must be {}", kFormats));
  } else {
    read_text_file(path, content);
  }
  return content;
}

}  // namespace wayfield
