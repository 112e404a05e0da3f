#pragma once

#include <ogr_api.h>

#include "wayfield/io/gis/shape_list.hpp"

namespace wayfield {

/// Adds any of GDAL's geometries, or none for null. Throws an InputError that names the cause.
void add_ogr_geometry(OGRGeometryH geometry, ShapeList& shapes);

}  // namespace wayfield
