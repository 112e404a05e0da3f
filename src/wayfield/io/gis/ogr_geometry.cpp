#include "wayfield/io/gis/ogr_geometry.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/gdal.hpp"

namespace wayfield {
namespace {

constexpr double kArcStep = 1;          // degrees; a chord then strays by 4 cm for each km of radius
constexpr int kLargestCurve = 500'000;  // bytes; each 32 may become 360 corners

Polyline corners_of(OGRGeometryH line) {
  const int count = GDAL_CALL(OGR_G_GetPointCount, line);
  ShapeList::require_corner_count(count);
  Polyline corners(count);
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

}  // namespace

void add_ogr_geometry(OGRGeometryH geometry, ShapeList& shapes) {
  if (geometry == nullptr) return;
  if (!GDAL_CALL(OGR_G_HasCurveGeometry, geometry, FALSE)) return add_straight_geometry(geometry, shapes);
  if (GDAL_CALL(OGR_G_HasCurveGeometry, geometry, TRUE) && GDAL_CALL(OGR_G_WkbSize, geometry) > kLargestCurve)
    throw InputError(fmt::format("a shape with arcs may have at most {} bytes", kLargestCurve));
  const GdalHandle straight(GDAL_CALL(OGR_G_GetLinearGeometry, geometry, kArcStep, nullptr),
                            GDAL_FUNCTION(OGR_G_DestroyGeometry));
  if (!straight) refuse_with_gdal_reason("a curve cannot be read");
  add_straight_geometry(straight.get(), shapes);
}

}  // namespace wayfield
