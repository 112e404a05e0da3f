#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/coordinate_system.hpp"
#include "wayfield/io/gis/shape_formats.hpp"
#include "wayfield/io/json_input.hpp"
#include "wayfield/io/text.hpp"

// GDAL's own driver is passed over: loading it takes longer than planning a field, it skips a shape that it
// cannot read, and it follows links.
namespace wayfield {
namespace {

using nlohmann::json;

constexpr int kDeepestCollection = 32;

Vec2 point_of(const json& position) {
  const std::vector<double> numbers = as_numbers(position, "a position", 2);
  return {numbers[0], numbers[1]};
}

Polyline line_of(const json& positions) {
  Polyline line;
  for (const json& position : as_list(positions, "a line or ring")) line.push_back(point_of(position));
  return line;
}

void add_simple_shape(std::string_view type, const json& coordinates, ShapeList& shapes) {
  if (type == "point") {
    if (!coordinates.empty()) shapes.add_line({point_of(coordinates)});
  } else if (type == "linestring") {
    shapes.add_line(line_of(coordinates));
  } else if (type == "polygon") {
    std::vector<Polygon> rings;
    for (const json& ring : as_list(coordinates, "a polygon")) rings.push_back(line_of(ring));
    shapes.add_polygon(std::move(rings));
  } else {
    throw InputError(fmt::format("the type {} is not one of GeoJSON's", in_quotes(type)));
  }
}

void add_geometry(const json& geometry, int depth, ShapeList& shapes) {
  constexpr std::string_view kMulti = "multi";
  if (geometry.is_null()) return;
  const std::string type = lower_case(text_in(geometry, "type"));
  if (type == "geometrycollection") {
    if (depth == kDeepestCollection) throw InputError("collections are nested too deep");
    for (const json& part : list_in(geometry, "geometries")) add_geometry(part, depth + 1, shapes);
    return;
  }
  const json& coordinates = list_in(geometry, "coordinates");
  if (coordinates.is_null()) throw InputError("the coordinates are missing, so this is not a GeoJSON shape");
  if (type.starts_with(kMulti)) {
    for (const json& part : coordinates) add_simple_shape(type.substr(kMulti.size()), part, shapes);
  } else {
    add_simple_shape(type, coordinates, shapes);
  }
}

void add_feature(const json& feature, ShapeList& shapes) {
  const bool is_bare = !feature.contains("geometry") && lower_case(text_in(feature, "type")) != "feature";
  shapes.add_feature([&] { add_geometry(is_bare ? feature : member(feature, "geometry"), 0, shapes); });
}

void add_features(const json& root, ShapeList& shapes) {
  if (!root.is_array() && !root.contains("features")) return add_feature(root, shapes);
  for (const json& feature : root.is_array() ? root : list_in(root, "features")) add_feature(feature, shapes);
}

/// Of the "crs" member in GeoJSON's first edition, which GIS programs still write. Nothing for WGS 84.
std::optional<int> epsg_code_of(const json& crs) {
  if (crs.is_null()) return std::nullopt;
  const json& properties = member(crs, "properties");
  const json& code = member(properties, "code");
  const std::string name = code.is_number() ? "epsg:" + code.dump() : lower_case(text_in(properties, "name"));
  if (name.ends_with("crs84") || name.ends_with(":4326")) return std::nullopt;
  if (name.find("epsg") == std::string::npos) {
    throw InputError("the crs must be named by an EPSG code, as links are not followed");
  }
  // In a compound name, the system of heights follows a comma.
  const std::string horizontal = name.substr(0, name.find(',', name.find("epsg")));
  return parse_integer("the EPSG code", horizontal.substr(horizontal.find_last_of(":/") + 1));
}

}  // namespace

void read_geojson(const json& root, ShapeList& shapes) {
  const std::optional<int> code = epsg_code_of(member(root, "crs"));
  if (!code) return add_features(root, shapes);
  const GdalScope scope;
  const std::optional<CoordinateSystem> system = CoordinateSystem::from_epsg(*code);
  if (!system) throw InputError(fmt::format("the coordinate system EPSG:{} is unknown", *code));
  system->read_into(shapes, [&] { add_features(root, shapes); });
}

}  // namespace wayfield
