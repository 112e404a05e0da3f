#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/coordinate_system.hpp"
#include "wayfield/io/gis/ogr_geometry.hpp"
#include "wayfield/io/gis/shape_formats.hpp"
#include "wayfield/io/recording/sqlite_database.hpp"
#include "wayfield/io/text.hpp"

// A GeoPackage is a database, whose views and computed columns are programs. GDAL's driver runs them, with
// SpatiaLite's functions, some of which fetch addresses. This reads stored columns of plain tables alone.
namespace wayfield {
namespace {

/// What the standard means by the system with the number 0.
constexpr std::string_view kUndefinedDegrees =
    R"(GEOGCS["Undefined geographic SRS",DATUM["unknown",SPHEROID["unknown",6378137,298.257223563]],)"
    R"(PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]])";

struct Layer {
  std::string table;
  std::string column;
  std::int64_t system = 0;
};

std::string as_sql_name(std::string_view name) {
  std::string sql = "`";  // In double quotes, a name that is not there would be taken for text.
  for (const char letter : name) sql.append(letter == '`' ? 2 : 1, letter);
  return sql + '`';
}

/// False at the end.
bool next_row(SqliteQuery& query) {
  const bool has_row = query.next();
  if (query.failed())
    throw InputError(
        fmt::format("this is no GeoPackage of shapes, or it is damaged: {}", in_quotes(query.error())));
  return has_row;
}

bool stores(SqliteDatabase& database, std::string_view table, std::string_view name) {
  return std::ranges::any_of(database.columns_of(as_sql_name(table)),
                             [&](const SqliteDatabase::Column& column) {
                               return column.is_stored && lower_case(column.name) == lower_case(name);
                             });
}

/// The only way in which a table is named in a query.
std::string selection(SqliteDatabase& database, std::string_view table,
                      const std::vector<std::string>& columns) {
  std::vector<std::string> names;
  for (const std::string& column : columns) {
    if (!stores(database, table, column)) {
      throw InputError(fmt::format(
          "this is no GeoPackage of shapes, or it is damaged: it stores no column {} in a table {}",
          in_quotes(column), in_quotes(table)));
    }
    names.push_back(as_sql_name(column));
  }
  return fmt::format("SELECT {} FROM {} NOT INDEXED", fmt::join(names, ", "), as_sql_name(table));
}

void require_plain_table(SqliteDatabase& database, const std::string& table) {
  SqliteQuery others(database,
                     "SELECT name FROM sqlite_master WHERE type IN ('view', 'table') AND rootpage = 0");
  while (next_row(others)) {
    if (lower_case(others.bytes(0)) != lower_case(table)) continue;
    throw InputError(fmt::format(
        "the layer {} is a query, but no file's queries are run: export it as a table", in_quotes(table)));
  }
}

std::vector<Layer> layers_in(SqliteDatabase& database) {
  const std::string sql = fmt::format(
      "{} WHERE table_name <> 'ogr_empty_table' AND table_name IN "
      "(SELECT table_name FROM ({}) WHERE data_type = 'features')",
      selection(database, "gpkg_geometry_columns", {"table_name", "column_name", "srs_id"}),
      selection(database, "gpkg_contents", {"table_name", "data_type"}));
  SqliteQuery rows(database, sql.c_str());
  std::vector<Layer> layers;
  while (next_row(rows)) {
    ShapeList::require_layer_count(layers.size() + 1);
    layers.push_back({std::string(rows.bytes(0)), std::string(rows.bytes(1)), rows.integer(2)});
  }
  return layers;
}

CoordinateSystem system_of(SqliteDatabase& database, const Layer& layer) {
  constexpr const char* kTable = "gpkg_spatial_ref_sys";
  constexpr const char* kNewerWkt = "definition_12_063";
  const bool has_newer = stores(database, kTable, kNewerWkt);
  const std::string systems = selection(database, kTable,
                                        {"srs_id", "organization", "organization_coordsys_id",
                                         has_newer ? kNewerWkt : "definition", "definition"});
  SqliteQuery row(database, fmt::format("{} WHERE srs_id = {}", systems, layer.system).c_str());
  std::optional<CoordinateSystem> system;
  if (layer.system == 0) {
    system = CoordinateSystem::from_wkt(kUndefinedDegrees);
  } else if (next_row(row)) {
    if (lower_case(row.bytes(1)) == "epsg" && row.integer(2) == layer.system)
      system = CoordinateSystem::from_epsg(static_cast<int>(layer.system));
    for (const int definition : {3, 4}) {
      if (!system) system = CoordinateSystem::from_wkt(row.bytes(definition));
    }
  }
  if (!system)
    throw InputError(fmt::format("the coordinate system of the layer {} is missing", in_quotes(layer.table)));
  return *system;
}

/// Eight bytes and a bounding box come before the well-known binary.
void add_shape(std::string_view blob, ShapeList& shapes) {
  if (blob.empty()) return;
  constexpr std::array<std::size_t, 8> kHeaderSizes{8, 40, 56, 56, 72, SIZE_MAX, SIZE_MAX, SIZE_MAX};
  const std::size_t header =
      blob.size() > 3 && blob.starts_with("GP") ? kHeaderSizes[(blob[3] >> 1) & 7] : SIZE_MAX;
  OGRGeometryH geometry = nullptr;
  if (header >= blob.size() || GDAL_CALL(OGR_G_CreateFromWkb, blob.data() + header, nullptr, &geometry,
                                         static_cast<int>(blob.size() - header)) != OGRERR_NONE) {
    throw InputError("the shape is damaged or cut short");
  }
  const GdalHandle owner(geometry, GDAL_FUNCTION(OGR_G_DestroyGeometry));
  add_ogr_geometry(geometry, shapes);
}

}  // namespace

void read_geopackage(const GisFile& file, ShapeList& shapes) {
  std::string unpacked = file.is_zipped() ? file.bytes() : "";
  SqliteDatabase database =
      file.is_zipped() ? SqliteDatabase(std::span(unpacked)) : SqliteDatabase(file.path());
  const GdalScope scope;
  for (const Layer& layer : layers_in(database)) {
    require_plain_table(database, layer.table);
    SqliteQuery rows(database, selection(database, layer.table, {layer.column}).c_str());
    system_of(database, layer).read_into(shapes, [&] {
      while (next_row(rows)) shapes.add_feature([&] { add_shape(rows.bytes(0), shapes); });
    });
  }
}

}  // namespace wayfield
