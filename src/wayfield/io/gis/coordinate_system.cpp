#include "wayfield/io/gis/coordinate_system.hpp"

#include <fmt/format.h>
#include <ogr_srs_api.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr int kWgs84 = 4326;
constexpr double kEdgeTolerance = 1e-6;  // degrees; about 0.1 m
/// Degrees. Countries stretch one zone over all their land, but never this far.
constexpr double kMostOverreach = 20;

GdalHandle easting_first(OGRSpatialReferenceH system) {
  GDAL_CALL(OSRSetAxisMappingStrategy, system, OAMS_TRADITIONAL_GIS_ORDER);
  return {system, GDAL_FUNCTION(OSRRelease)};
}

/// Empty if it is unknown.
GdalHandle epsg_system(int code) {
  GdalHandle system = easting_first(GDAL_CALL(OSRNewSpatialReference, nullptr));
  return GDAL_CALL(OSRImportFromEPSG, system.get(), code) == OGRERR_NONE ? system : nullptr;
}

GdalHandle owned(OGRCoordinateTransformationH transformation) {
  if (transformation == nullptr) return nullptr;
  return {transformation, GDAL_FUNCTION(OCTDestroyCoordinateTransformation)};
}

GdalHandle transformation_to_degrees(const GdalHandle& system, bool may_ignore_datum) {
  const std::unique_ptr<OGRCoordinateTransformationOptions, void (*)(OGRCoordinateTransformationOptionsH)>
      options(GDAL_CALL(OCTNewCoordinateTransformationOptions),
              GDAL_FUNCTION(OCTDestroyCoordinateTransformationOptions));
  GDAL_CALL(OCTCoordinateTransformationOptionsSetBallparkAllowed, options.get(), may_ignore_datum);
  const GdalHandle degrees = epsg_system(kWgs84);
  if (!degrees) refuse_with_gdal_reason("reading this needs PROJ's database");
  return owned(GDAL_CALL(OCTNewCoordinateTransformationEx, system.get(), degrees.get(), options.get()));
}

std::optional<Vec2> transformed(const GdalHandle& transformation, Vec2 point) {
  if (!transformation || !GDAL_CALL(OCTTransform, transformation.get(), 1, &point.x, &point.y, nullptr) ||
      !std::isfinite(point.x + point.y)) {
    return std::nullopt;
  }
  return point;
}

std::optional<Box> area_of_use(const GdalHandle& system) {
  Box box;
  if (!GDAL_CALL(OSRGetAreaOfUse, system.get(), &box.low.x, &box.low.y, &box.high.x, &box.high.y, nullptr) ||
      box.low.x < -180) {
    return std::nullopt;
  }
  if (box.high.x < box.low.x) box.high.x += 360;
  return box;
}

double degrees_outside(const Box& box, Vec2 degrees) {
  degrees.x = longitude_near(degrees.x, (box.low.x + box.high.x) / 2);
  return distance(degrees, box.closest_to(degrees));
}

bool bends_in_degrees(Segment chord, Vec2 middle) {
  chord.from.x = longitude_near(chord.from.x, middle.x);
  chord.to.x = longitude_near(chord.to.x, middle.x);
  return distance(middle, chord.closest_to(middle)) > kEdgeTolerance;
}

}  // namespace

GdalHandle system_in_wkt(std::string_view text) {
  std::string wkt(text);
  char* rest = wkt.data();
  GdalHandle system = easting_first(GDAL_CALL(OSRNewSpatialReference, nullptr));
  return GDAL_CALL(OSRImportFromWkt, system.get(), &rest) == OGRERR_NONE ? system : nullptr;
}

CoordinateSystem::CoordinateSystem(OGRSpatialReferenceH system)
    : system_(easting_first(GDAL_CALL(OSRClone, system))) {
  // Or else a missing geoid would count as an unknown datum.
  if (GDAL_CALL(OSRIsCompound, system)) GDAL_CALL(OSRDemoteTo2D, system_.get(), nullptr);
  meant_for_ = area_of_use(system_);
  to_degrees_ = transformation_to_degrees(system_, false);
  if (!to_degrees_) {
    to_degrees_ = transformation_to_degrees(system_, true);
    caveat_ = fmt::format(
        "No shift is known from the datum of {} to WGS 84, so places may be out by some hundred metres.",
        name());
  }
  if (!to_degrees_) {
    throw InputError(fmt::format("the coordinate system {} is not tied to a place on the Earth", name()));
  }
  GDAL_CALL(CPLErrorReset);
}

std::optional<CoordinateSystem> CoordinateSystem::from_epsg(int code) {
  const GdalHandle system = epsg_system(code);
  return system ? std::optional(CoordinateSystem(system.get())) : std::nullopt;
}

std::optional<CoordinateSystem> CoordinateSystem::from_wkt(std::string_view text) {
  const GdalHandle system = system_in_wkt(text);
  return system ? std::optional(CoordinateSystem(system.get())) : std::nullopt;
}

std::string CoordinateSystem::name() const {
  const char* name = GDAL_CALL(OSRGetName, system_.get());
  return in_quotes(name == nullptr ? "unnamed" : name);
}

Vec2 CoordinateSystem::degrees_from_file(Vec2 point) const {
  if (GDAL_CALL(OSRIsGeographic, system_.get())) require_degrees(point);
  const std::optional<Vec2> degrees = transformed(to_degrees_, point);
  if (!degrees || (meant_for_ && degrees_outside(*meant_for_, *degrees) > kMostOverreach)) {
    throw InputError(
        fmt::format("the coordinates {}, {} are far outside the land that {} is for: they are swapped or "
                    "missing, or the file names the wrong system",
                    point.x, point.y, name()));
  }
  return *degrees;
}

void CoordinateSystem::read_into(ShapeList& shapes, const std::function<void()>& read) const {
  shapes.count_layer();
  if (caveat_ && std::ranges::count(shapes.notes, *caveat_) == 0) shapes.notes.push_back(*caveat_);
  shapes.degrees_from_file = [system = *this](const Region& region) {
    return mapped(region, {[&](Vec2 point) { return system.degrees_from_file(point); }, bends_in_degrees});
  };
  read();
  shapes.degrees_from_file = nullptr;
}

std::optional<Vec2> CoordinateSystem::file_from_degrees(Vec2 degrees) const {
  if (!from_degrees_) from_degrees_ = owned(GDAL_CALL(OCTGetInverse, to_degrees_.get()));
  return transformed(from_degrees_, degrees);
}

}  // namespace wayfield
