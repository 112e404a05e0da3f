#include "wayfield/io/gis/terrain_file.hpp"

#include <fmt/format.h>
#include <ogr_srs_api.h>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/gis/coordinate_system.hpp"
#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/io/gis/gdal_dataset.hpp"
#include "wayfield/io/gis/height_raster.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr std::array<GdalDriver, 5> kDrivers{{{"GTiff", "GDALRegister_GTiff"},
                                              {"SRTMHGT", "GDALRegister_SRTMHGT"},
                                              {"DTED", "GDALRegister_DTED"},
                                              {"AAIGrid", "GDALRegister_AAIGrid"},
                                              {"EHdr", "GDALRegister_EHdr"}}};
constexpr std::array kZippedExtensions{".tif", ".tiff", ".hgt", ".dt0", ".dt1", ".dt2", ".asc", ".bil"};

/// From the survey's frame to a raster's columns and rows. PROJ is slow, so it is asked only for one plane
/// in each square of ground, which is true to a few millimetres.
class PixelFinder {
 public:
  PixelFinder(GDALDatasetH dataset, OGRSpatialReferenceH system, const LocalFrame& frame)
      : system_(system), frame_(frame) {
    std::array<double, 6> file_from_pixel{};
    if (GDAL_CALL(GDALGetGeoTransform, dataset, file_from_pixel.data()) != CE_None ||
        !GDAL_CALL(GDALInvGeoTransform, file_from_pixel.data(), pixel_from_file_.data())) {
      throw InputError("the raster does not say where on the Earth it lies");
    }
    if (GDAL_CALL(OSRIsGeographic, system)) {
      meridian_ = file_from_pixel[0] + file_from_pixel[1] * GDAL_CALL(GDALGetRasterXSize, dataset) / 2;
    }
  }

  [[nodiscard]] const CoordinateSystem& system() const { return system_; }

  /// NaN where the raster's system does not reach.
  Vec2 pixel_at(Vec2 point) {
    if (!(squared_norm(point) < kFurthest * kFurthest)) return {NAN, NAN};
    const auto column = static_cast<int>((point.x + kFurthest) * (1 / kSide));
    const auto row = static_cast<int>((point.y + kFurthest) * (1 / kSide));
    const Vec2 centre{kSide * (column + 0.5) - kFurthest, kSide * (row + 0.5) - kFurthest};
    const Plane& plane = planes_.at(column, row, [&] { return plane_at(centre); });
    return plane.centre + (point.x - centre.x) * plane.east + (point.y - centre.y) * plane.north;
  }

 private:
  static constexpr double kSide = 200;      // m
  static constexpr double kFurthest = 1e6;  // m; the frame means little beyond

  struct Plane {
    Vec2 centre;
    Vec2 east;
    Vec2 north;
  };

  Plane plane_at(Vec2 point) const {
    const GdalScope scope;
    const Vec2 centre = exact_pixel_at(point);
    return {centre, exact_pixel_at(point + Vec2{1, 0}) - centre, exact_pixel_at(point + Vec2{0, 1}) - centre};
  }

  Vec2 exact_pixel_at(Vec2 point) const {
    Vec2 at = system_.file_from_degrees(degrees_of(frame_.world_from_local(point))).value_or(Vec2{NAN, NAN});
    if (meridian_) at.x = longitude_near(at.x, *meridian_);
    const std::array<double, 6>& terms = pixel_from_file_;
    return {terms[0] + terms[1] * at.x + terms[2] * at.y, terms[3] + terms[4] * at.x + terms[5] * at.y};
  }

  CoordinateSystem system_;
  LocalFrame frame_;
  std::array<double, 6> pixel_from_file_{};
  std::optional<double> meridian_;  ///< Through the middle of a raster in degrees, which may pass 180.
  SquareCache<Plane> planes_;
};

GisFile raster_file(const std::filesystem::path& path) {
  if (!is_zip(read_first_bytes(path))) return GisFile(path);
  std::vector<GisFile> files = GisFile::all_in_zip(path);
  std::erase_if(files, [](const GisFile& file) {
    return std::ranges::count(kZippedExtensions, extension_of(file.path())) == 0;
  });
  if (files.size() != 1)
    throw InputError(fmt::format("the archive holds {} rasters, but must hold one", files.size()));
  return files[0];
}

/// Those that say where the raster lies, and what its numbers mean.
std::vector<std::optional<GisFile>> side_cars_of(const GisFile& file) {
  std::vector<std::optional<GisFile>> side_cars{file.with_suffix(".aux.xml")};
  for (const char* extension : {".prj", ".hdr", ".tfw", ".tifw", ".tiffw", ".blw", ".bilw", ".wld", ".tab"})
    side_cars.push_back(file.with_extension(extension));
  for (const std::optional<GisFile>& side_car : side_cars) {
    if (side_car) side_car->require_at_most(kMaxSideCarMegabytes);
  }
  return side_cars;
}

/// Empty if there is none.
GdalHandle open_mask(const GisFile& raster) {
  const std::optional<GisFile> file = raster.with_suffix(".msk");
  if (!file) return nullptr;
  GdalHandle mask = open_dataset(*file, {}, GDAL_OF_RASTER, std::span(kDrivers).first(1));
  if (!mask) refuse_with_gdal_reason("the .msk file beside it must be a TIFF");
  return mask;
}

/// GDAL reads no .prj beside a TIFF, though ArcGIS and Global Mapper write one.
GdalHandle system_of(const GdalHandle& dataset, const GisFile& file) {
  if (OGRSpatialReferenceH own = GDAL_CALL(GDALGetSpatialRef, dataset.get())) return {dataset, own};
  const std::optional<GisFile> prj = file.with_extension(".prj");
  if (GdalHandle system = prj ? system_in_wkt(prj->bytes()) : nullptr) return system;
  throw InputError(
      "the raster's coordinate system is missing: it must be in the file, or in a .prj beside it");
}

GdalHandle open_heights(const GisFile& file) {
  GdalHandle dataset = open_dataset(file, side_cars_of(file), GDAL_OF_RASTER, kDrivers);
  if (!dataset) {
    refuse_with_gdal_reason(
        "the terrain must be a GeoTIFF, an SRTM tile under its own name (as N47E008.hgt), DTED, an ASCII "
        "grid or a .bil");
  }
  const int bands = GDAL_CALL(GDALGetRasterCount, dataset.get());
  GDALRasterBandH first = bands > 0 ? GDAL_CALL(GDALGetRasterBand, dataset.get(), 1) : nullptr;
  // A second band may say where the first is valid.
  if (first == nullptr || bands > 2 || GDAL_CALL(GDALGetRasterColorTable, first) != nullptr) {
    throw InputError("this is a picture in colours, but the terrain must be one band of heights");
  }
  return dataset;
}

double metres_per_unit(GDALDatasetH dataset, OGRSpatialReferenceH system) {
  if (GDAL_CALL(OSRIsCompound, system)) return GDAL_CALL(OSRGetTargetLinearUnits, system, "VERT_CS", nullptr);
  const char* stated = GDAL_CALL(GDALGetRasterUnitType, GDAL_CALL(GDALGetRasterBand, dataset, 1));
  const std::string unit = folded_name(stated);
  if (unit.empty() && GDAL_CALL(OSRIsProjected, system) &&
      GDAL_CALL(OSRGetLinearUnits, system, nullptr) != 1) {
    throw InputError(
        "the raster's positions are not in metres, and it does not state the unit of its heights: "
        "set that, as with gdal_edit.py -units ft");
  }
  if (unit.empty() || unit == "m" || unit.starts_with("met")) return 1;
  if (unit == "cm" || unit.starts_with("centimet")) return 0.01;
  // The survey foot differs by 2 mm in a kilometre.
  if (unit == "ft" || unit == "usft" || unit == "ftus" || unit.find("foot") != std::string::npos ||
      unit.find("feet") != std::string::npos) {
    return 0.3048;
  }
  throw InputError(
      fmt::format("the heights are in {}, but must be in metres, centimetres or feet", in_quotes(stated)));
}

std::string datum_of(GDALDatasetH dataset, OGRSpatialReferenceH system) {
  if (const char* name = GDAL_CALL(OSRGetAttrValue, system, "VERT_CS", 0)) return name;
  if (GDAL_CALL(OSRGetAxesCount, system) == 3) return "the ellipsoid, which is not sea level";
  const std::string_view driver = GDAL_CALL(GDALGetDriverShortName, GDAL_CALL(GDALGetDatasetDriver, dataset));
  if (driver == "SRTMHGT") return "EGM96 geoid, as in all SRTM tiles";
  return driver == "DTED" ? "mean sea level, as in all DTED" : "not stated in the file";
}

TerrainFile read_terrain(const std::filesystem::path& path, const LocalFrame& frame) {
  const GdalScope scope;
  const GisFile raster = raster_file(path);
  const GdalHandle dataset = open_heights(raster);
  const GdalHandle owned_system = system_of(dataset, raster);
  OGRSpatialReferenceH system = owned_system.get();
  const auto pixels = std::make_shared<PixelFinder>(dataset.get(), system, frame);
  const auto heights =
      std::make_shared<HeightRaster>(dataset, open_mask(raster), metres_per_unit(dataset.get(), system));
  const auto height_at = [pixels, heights, place = FilePlace{path}](Vec2 point) -> std::optional<double> {
    return at_place(place, [&] { return heights->at(pixels->pixel_at(point)); });
  };
  TerrainFile file{.terrain = height_at, .datum = datum_of(dataset.get(), system)};
  if (const auto& caveat = pixels->system().caveat()) file.notes.push_back(*caveat);
  return file;
}

}  // namespace

TerrainFile load_terrain(const std::filesystem::path& path, const LocalFrame& frame) {
  return at_place({path}, [&] { return read_terrain(path, frame); });
}

}  // namespace wayfield
