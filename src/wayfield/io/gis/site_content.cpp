#include "wayfield/io/gis/site_content.hpp"

#include <fmt/format.h>

#include <utility>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/shape_formats.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/json_input.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

using namespace std::string_view_literals;

constexpr int kMaxTextMegabytes = 100;
constexpr std::string_view kFormats =
    "GeoJSON, KML, KMZ, a Shapefile's .shp or .zip, a GeoPackage, a .plan, a .waypoints or a .poly";

bool is_text_of_shapes(const GisFile& file) {
  const std::string extension = extension_of(file.path());
  return extension == ".kml" || extension == ".geojson";
}

/// Whether it is of a format that holds shapes.
bool read_zipped_file(const GisFile& file, ShapeList& shapes) {
  const std::string extension = extension_of(file.path());
  if (extension == ".shp") {
    read_shapefile(file, shapes);
  } else if (extension == ".gpkg") {
    read_geopackage(file, shapes);
  } else if (extension == ".kml") {
    read_kml(file.bytes(), file, shapes);
  } else if (extension == ".geojson") {
    read_geojson(parse_json(file.bytes()), shapes);
  } else if (extension == ".zip" || extension == ".kmz") {
    throw InputError("an archive within an archive is not read: unpack the outer one");
  } else {
    return false;
  }
  return true;
}

void read_zip(const std::filesystem::path& path, ShapeList& shapes) {
  const std::vector<GisFile> files = GisFile::all_in_zip(path);
  double text_bytes = 0;
  for (const GisFile& file : files)
    text_bytes += is_text_of_shapes(file) ? static_cast<double>(file.size()) : 0;
  if (text_bytes > kMaxTextMegabytes * 1e6)
    throw InputError(
        fmt::format("the KML and GeoJSON in an archive may unpack to {} MB at most", kMaxTextMegabytes));
  bool has_shapes = false;
  for (const GisFile& file : files) {
    try {
      has_shapes |= read_zipped_file(file, shapes);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", in_quotes(file.path().filename().string()), error.what()));
    }
  }
  if (!has_shapes) throw InputError("the archive holds no .shp, .kml, .gpkg or .geojson file");
}

/// QGIS calls this form "GeoJSON - Newline Delimited". The list keeps the lines' numbers.
std::string list_of_lines(std::string_view text) {
  constexpr char kRecordSeparator = 0x1E;
  std::string list = "[";
  for (bool is_first = true; !text.empty(); list += '\n') {
    std::string_view line = trimmed(take_line(text));
    if (line.starts_with(kRecordSeparator)) line.remove_prefix(1);
    if (!line.empty()) list.append(std::exchange(is_first, false) ? "" : ",").append(line);
  }
  return list + ']';
}

void read_text_file(const std::filesystem::path& path, SiteContent& content) {
  const std::string text = read_text(path, kMaxTextMegabytes);
  const std::string_view start = trimmed(text);
  if (start.empty()) throw InputError("the file is empty");
  if (const std::string extension = extension_of(path);
      extension == ".geojsonl" || extension == ".geojsons") {
    read_geojson(parse_json(list_of_lines(text)), content.shapes);
  } else if ("{[/"sv.find(start[0]) != std::string_view::npos) {
    const nlohmann::json root = parse_json(text);
    if (!root.contains("mission") && !root.contains("geoFence")) return read_geojson(root, content.shapes);
    content.plan = read_qgc_plan(root, content.shapes);
  } else if (start[0] == '<') {
    read_kml(text, GisFile(path), content.shapes);
  } else if (start.starts_with(kWaypointsHeader)) {
    content.plan = read_waypoints(text, path);
  } else if ("#+-0123456789"sv.find(start[0]) != std::string_view::npos) {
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
  } else if (start.starts_with("SQLite format 3")) {
    read_geopackage(GisFile(path), content.shapes);
  } else if (extension == ".shp") {
    read_shapefile(GisFile(path), content.shapes);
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
