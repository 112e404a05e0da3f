#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/coordinate_system.hpp"
#include "wayfield/io/gis/gdal_dataset.hpp"
#include "wayfield/io/gis/ogr_geometry.hpp"
#include "wayfield/io/gis/shape_formats.hpp"

namespace wayfield {
namespace {

constexpr std::array<GdalDriver, 1> kDrivers{{{"ESRI Shapefile", "RegisterOGRShape"}}};

/// Reading them takes several times as long as reading the shapes.
void ignore_attributes(OGRLayerH layer) {
  OGRFeatureDefnH definition = GDAL_CALL(OGR_L_GetLayerDefn, layer);
  for (int i = 0; i < GDAL_CALL(OGR_FD_GetFieldCount, definition); ++i)
    GDAL_CALL(OGR_Fld_SetIgnored, GDAL_CALL(OGR_FD_GetFieldDefn, definition, i), TRUE);
}

void add_features(OGRLayerH layer, ShapeList& shapes) {
  shapes.require_room_for_features(GDAL_CALL(OGR_L_GetFeatureCount, layer, FALSE));
  ignore_attributes(layer);
  while (true) {
    GDAL_CALL(CPLErrorReset);
    const GdalHandle feature(GDAL_CALL(OGR_L_GetNextFeature, layer), GDAL_FUNCTION(OGR_F_Destroy));
    // GDAL gives a damaged feature as one without a shape, or as the end of the layer.
    if (GDAL_CALL(CPLGetLastErrorType) >= CE_Failure) {
      refuse_with_gdal_reason(fmt::format("feature {} is damaged or cut short", shapes.features()));
    }
    if (!feature) return;
    shapes.add_feature([&] { add_ogr_geometry(GDAL_CALL(OGR_F_GetGeometryRef, feature.get()), shapes); });
  }
}

}  // namespace

void read_shapefile(const GisFile& file, ShapeList& shapes) {
  const GdalScope scope;
  const std::optional<GisFile> prj = file.with_extension(".prj");
  if (prj) prj->require_at_most(kMaxSideCarMegabytes);
  // The .dbf says which records have been deleted.
  const GdalHandle dataset = open_dataset(
      file, {file.with_extension(".shx"), file.with_extension(".dbf"), prj}, GDAL_OF_VECTOR, kDrivers);
  OGRLayerH layer = dataset ? GDAL_CALL(GDALDatasetGetLayer, dataset.get(), 0) : nullptr;
  if (layer == nullptr)
    refuse_with_gdal_reason("the Shapefile is damaged, or its .shx file is not beside it");
  if (GDAL_CALL(OGR_L_GetGeomType, layer) == wkbNone) return;
  OGRSpatialReferenceH system = GDAL_CALL(OGR_L_GetSpatialRef, layer);
  if (system == nullptr)
    throw InputError("the coordinate system is missing: a valid .prj file must be beside the .shp");
  CoordinateSystem(system).read_into(shapes, [&] { add_features(layer, shapes); });
}

}  // namespace wayfield
