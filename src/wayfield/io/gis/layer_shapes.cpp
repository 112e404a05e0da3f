#include <fmt/format.h>
#include <ogr_api.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/coordinate_system.hpp"
#include "wayfield/io/gis/shape_formats.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr std::array<GdalDriver, 2> kDrivers{
    {{"ESRI Shapefile", "RegisterOGRShape"}, {"GPKG", "RegisterOGRGeoPackage"}}};
constexpr double kArcStep = 1;  // degrees; a chord then strays by 4 cm for each km of radius

Polyline corners_of(OGRGeometryH line) {
  Polyline corners(GDAL_CALL(OGR_G_GetPointCount, line));
  for (int i = 0; i < std::ssize(corners); ++i) {
    corners[i] = {GDAL_CALL(OGR_G_GetX, line, i), GDAL_CALL(OGR_G_GetY, line, i)};
  }
  return corners;
}

void add_straight_geometry(OGRGeometryH geometry, ShapeList& shapes) {
  const OGRwkbGeometryType type = GDAL_CALL(OGR_GT_Flatten, GDAL_CALL(OGR_G_GetGeometryType, geometry));
  if (type == wkbPoint || type == wkbLineString) return shapes.add_line(corners_of(geometry));
  std::vector<Polygon> rings;
  for (int i = 0; i < GDAL_CALL(OGR_G_GetGeometryCount, geometry); ++i) {
    OGRGeometryH part = GDAL_CALL(OGR_G_GetGeometryRef, geometry, i);
    if (type == wkbPolygon || type == wkbTriangle) {
      rings.push_back(corners_of(part));
    } else {
      add_straight_geometry(part, shapes);
    }
  }
  shapes.add_polygon(std::move(rings));
}

void add_geometry(OGRGeometryH geometry, ShapeList& shapes) {
  if (geometry == nullptr) return;
  const GdalHandle straight(GDAL_CALL(OGR_G_GetLinearGeometry, geometry, kArcStep, nullptr),
                            GDAL_FUNCTION(OGR_G_DestroyGeometry));
  if (!straight) refuse_with_gdal_reason("a curve cannot be read");
  add_straight_geometry(straight.get(), shapes);
}

void add_features(OGRLayerH layer, ShapeList& shapes) {
  while (true) {
    GDAL_CALL(CPLErrorReset);
    const GdalHandle feature(GDAL_CALL(OGR_L_GetNextFeature, layer), GDAL_FUNCTION(OGR_F_Destroy));
    // GDAL gives a damaged feature as one without a shape, or as the end of the layer.
    if (GDAL_CALL(CPLGetLastErrorType) >= CE_Failure) {
      refuse_with_gdal_reason(fmt::format("feature {} is damaged or cut short", shapes.features()));
    }
    if (!feature) return;
    shapes.add_feature([&] { add_geometry(GDAL_CALL(OGR_F_GetGeometryRef, feature.get()), shapes); });
  }
}

}  // namespace

void read_layers(const std::string& name, ShapeList& shapes) {
  const GdalScope scope;
  const bool is_shapefile = extension_of(name) == ".shp";
  const GdalHandle dataset = open_dataset(name, GDAL_OF_VECTOR, kDrivers);
  if (!dataset) {
    refuse_with_gdal_reason(is_shapefile ? "the Shapefile is damaged, or its .shx file is not beside it"
                                         : "this is no GeoPackage of shapes, or it is damaged");
  }
  for (int i = 0; i < GDAL_CALL(GDALDatasetGetLayerCount, dataset.get()); ++i) {
    OGRLayerH layer = GDAL_CALL(GDALDatasetGetLayer, dataset.get(), i);
    if (GDAL_CALL(OGR_L_GetGeomType, layer) == wkbNone) continue;  // A plain table, as of styles.
    OGRSpatialReferenceH system = GDAL_CALL(OGR_L_GetSpatialRef, layer);
    if (system == nullptr) {
      throw InputError(is_shapefile
                           ? "the coordinate system is missing: a valid .prj file must be beside the .shp"
                           : fmt::format("the coordinate system of the layer {} is missing",
                                         in_quotes(GDAL_CALL(OGR_L_GetName, layer))));
    }
    CoordinateSystem(system).read_into(shapes, [&] { add_features(layer, shapes); });
  }
}

}  // namespace wayfield
