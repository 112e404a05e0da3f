#include "wayfield/survey/shapes.hpp"

#include <geos_c.h>

#include <memory>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr int kChordsInQuarterCircle = 4;

GEOSContextHandle_t context() {
  thread_local const std::unique_ptr<GEOSContextHandle_HS, void (*)(GEOSContextHandle_t)> handle(
      GEOS_init_r(), GEOS_finish_r);
  return handle.get();
}

struct Destroy {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
using Shape = std::unique_ptr<GEOSGeometry, Destroy>;

Shape owned(GEOSGeometry* geometry) {
  if (geometry == nullptr)
    throw InputError("an outline is no shape: it needs three corners or more, all finite");
  return Shape(geometry);
}

GEOSCoordSequence* sequence_of(std::span<const Vec2> points, bool closed) {
  const auto count = static_cast<unsigned>(points.size());
  const unsigned size = closed ? count + 1 : count;
  GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(context(), size, 2);
  for (unsigned i = 0; i < size; ++i) {
    GEOSCoordSeq_setXY_r(context(), sequence, i, points[i % count].x, points[i % count].y);
  }
  return sequence;
}

Shape shape_of(const Region& region) {
  const auto ring_of = [](const Polygon& ring) {
    return owned(GEOSGeom_createLinearRing_r(context(), sequence_of(ring, true))).release();
  };
  std::vector<GEOSGeometry*> holes;
  for (const Polygon& hole : region.holes) {
    if (hole.size() >= 3) holes.push_back(ring_of(hole));
  }
  Shape shape = owned(GEOSGeom_createPolygon_r(context(), ring_of(region.outline), holes.data(),
                                               static_cast<unsigned>(holes.size())));
  if (GEOSisValid_r(context(), shape.get()) == 1) return shape;
  // Unlike the default repair, this keeps ground that an outline winds round twice.
  GEOSMakeValidParams* repair = GEOSMakeValidParams_create_r(context());
  GEOSMakeValidParams_setMethod_r(context(), repair, GEOS_MAKE_VALID_STRUCTURE);
  GEOSMakeValidParams_setKeepCollapsed_r(context(), repair, 0);
  GEOSGeometry* repaired = GEOSMakeValidWithParams_r(context(), shape.get(), repair);
  GEOSMakeValidParams_destroy_r(context(), repair);
  return owned(repaired);
}

Shape shape_of(const Area& area) {
  std::vector<GEOSGeometry*> parts;
  for (const Region& region : area) {
    if (region.outline.size() >= 3) parts.push_back(shape_of(region).release());
  }
  if (parts.empty()) return owned(GEOSGeom_createEmptyPolygon_r(context()));
  if (parts.size() == 1) return owned(parts[0]);
  const Shape all = owned(GEOSGeom_createCollection_r(context(), GEOS_GEOMETRYCOLLECTION, parts.data(),
                                                      static_cast<unsigned>(parts.size())));
  return owned(GEOSUnaryUnion_r(context(), all.get()));
}

Polygon corners_of(const GEOSGeometry* ring) {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context(), ring);
  unsigned count = 0;
  GEOSCoordSeq_getSize_r(context(), sequence, &count);
  Polygon corners;
  for (unsigned i = 0; i + 1 < count; ++i) {
    Vec2 corner;
    GEOSCoordSeq_getXY_r(context(), sequence, i, &corner.x, &corner.y);
    if (corners.empty() || corner != corners.back()) corners.push_back(corner);
  }
  return corners;
}

void add_regions(const GEOSGeometry* shape, Area& area) {
  const int type = GEOSGeomTypeId_r(context(), shape);
  if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
    for (int i = 0; i < GEOSGetNumGeometries_r(context(), shape); ++i) {
      add_regions(GEOSGetGeometryN_r(context(), shape, i), area);
    }
  } else if (type == GEOS_POLYGON && GEOSisEmpty_r(context(), shape) == 0) {
    area.push_back({corners_of(GEOSGetExteriorRing_r(context(), shape))});
    for (int i = 0; i < GEOSGetNumInteriorRings_r(context(), shape); ++i) {
      area.back().holes.push_back(corners_of(GEOSGetInteriorRingN_r(context(), shape, i)));
    }
  }
}

Area area_of(const Shape& shape) {
  Area area;
  add_regions(shape.get(), area);
  return area;
}

}  // namespace

Area united(const Area& area) { return area_of(shape_of(area)); }

Area without(const Area& area, const Area& removed) {
  return area_of(owned(GEOSDifference_r(context(), shape_of(area).get(), shape_of(removed).get())));
}

Area overlap_of(const Area& first, const Area& second) {
  return area_of(owned(GEOSIntersection_r(context(), shape_of(first).get(), shape_of(second).get())));
}

Area grown(const Area& area, double margin) {
  return area_of(owned(GEOSBuffer_r(context(), shape_of(area).get(), margin, kChordsInQuarterCircle)));
}

Area simplified(const Area& area, double tolerance) {
  return area_of(owned(GEOSTopologyPreserveSimplify_r(context(), shape_of(area).get(), tolerance)));
}

Polygon convex_hull(std::span<const Vec2> points) {
  if (points.size() < 3) return {points.begin(), points.end()};
  const Shape line = owned(GEOSGeom_createLineString_r(context(), sequence_of(points, false)));
  const Area hull = area_of(owned(GEOSConvexHull_r(context(), line.get())));
  if (hull.empty()) return {points.begin(), points.end()};
  Polygon corners = hull[0].outline;
  if (signed_size_of(corners) < 0) std::ranges::reverse(corners);
  return corners;
}

Area swept_by(std::span<const Vec2> track, double width) {
  constexpr double kTolerance = 0.05;  // m
  const Shape line = owned(GEOSGeom_createLineString_r(context(), sequence_of(track, false)));
  const Shape simple = owned(GEOSSimplify_r(context(), line.get(), kTolerance));
  return area_of(owned(GEOSBufferWithStyle_r(context(), simple.get(), width / 2, kChordsInQuarterCircle,
                                             GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_ROUND, 0)));
}

Region strip_along(Segment line, double width) {
  const Vec2 side = width / 2 * left_of(unit(line.to - line.from));
  return {{line.from - side, line.to - side, line.to + side, line.from + side}};
}

}  // namespace wayfield
