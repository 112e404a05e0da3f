#include "wayfield/io/gis/terrain_file.hpp"

#include <ogr_srs_api.h>

#include "gis/gis_test.hpp"

namespace wayfield {
namespace {

constexpr int kSide = 300;  // cells

class TerrainFiles : public GisTest {
 protected:
  /// Its values rise by 1 for each column and by 2 for each row.
  Dataset ramp(const char* system, Vec2 north_west, double cell, int bands = 1) {
    Dataset raster(
        GDALCreate(GDALGetDriverByName("GTiff"), path.c_str(), kSide, kSide, bands, GDT_Int16, nullptr),
        GDALClose);
    std::array<double, 6> placing{north_west.x, cell, 0, north_west.y, 0, -cell};
    GDALSetGeoTransform(raster.get(), placing.data());
    OGRSpatialReferenceH reference = OSRNewSpatialReference(nullptr);
    if (*system != '\0' && OSRSetFromUserInput(reference, system) == OGRERR_NONE)
      GDALSetSpatialRef(raster.get(), reference);
    OSRRelease(reference);
    std::vector<int> values;
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) values.push_back(column + 2 * row);
    }
    EXPECT_EQ(GDALRasterIO(band(raster), GF_Write, 0, 0, kSide, kSide, values.data(), kSide, kSide, GDT_Int32,
                           0, 0),
              CE_None);
    return raster;
  }

  /// The frame's origin is at the corner of four cells, where the value is 448.5.
  Dataset ramp_in_degrees(const char* system = "EPSG:4326") { return ramp(system, {7.855, 50.15}, 0.001); }
  static GDALRasterBandH band(const Dataset& raster) { return GDALGetRasterBand(raster.get(), 1); }
  double at_origin() { return load_terrain(path, frame).terrain({}).value_or(NAN); }
  std::string refusal() {
    return refusal_of([&] { at_origin(); });
  }

  std::filesystem::path path = folder / "ground.tif";
};

TEST_F(TerrainFiles, InterpolateBetweenCellCentresAndAcrossTiles) {
  ramp_in_degrees();
  const TerrainFile file = load_terrain(path, frame);
  EXPECT_EQ(file.datum, "not stated in the file");
  for (int step = -1400; step <= 1400; ++step) {
    const LatLon place{50 + 0.000093 * step, 8.005 + 0.0001 * step};
    EXPECT_NEAR(*file.terrain(frame.local_from_world(place)), 448.5 + (0.1 - 2 * 0.093) * step, 1e-3);
  }
  EXPECT_NEAR(*file.terrain(frame.local_from_world({50.1499, 7.8551})), 0, 1e-3);
  EXPECT_FALSE(file.terrain(frame.local_from_world({50.1501, 8})));
  EXPECT_FALSE(file.terrain({1e9, -1e9}));
}

TEST_F(TerrainFiles, MayBeProjectedAndStateTheirDatum) {
  // 500 km east is on the zone's central meridian, and 0 north on the equator.
  frame = LocalFrame({0, 9});
  ramp("EPSG:32632+3855", {498'500, 1500}, 10);
  const TerrainFile file = load_terrain(path, frame);
  EXPECT_EQ(file.datum, "EGM2008 height");
  EXPECT_THAT(file.notes, IsEmpty());
  EXPECT_NEAR(*file.terrain({1000, -500}), 448.5 + 0.9996 * (100 + 2 * 50), 1e-3);
  ramp("EPSG:4979", {8.85, 0.15}, 0.001);
  EXPECT_THAT(load_terrain(path, frame).datum, HasSubstr("ellipsoid"));
}

TEST_F(TerrainFiles, CrossTheAntimeridian) {
  frame = LocalFrame({-17, 180});
  ramp("EPSG:4326", {179.85, -16.85}, 0.001);
  EXPECT_NEAR(at_origin(), 448.5, 1e-3);
  EXPECT_NEAR(*load_terrain(path, frame).terrain(frame.local_from_world({-17, -179.9})), 548.5, 1e-3);
}

TEST_F(TerrainFiles, HonourUnitsScaleAndOffset) {
  {
    const Dataset raster = ramp_in_degrees();
    GDALSetRasterScale(band(raster), 0.5);
    GDALSetRasterOffset(band(raster), 100);
    GDALSetRasterUnitType(band(raster), "ft");
  }
  EXPECT_NEAR(at_origin(), (448.5 * 0.5 + 100) * 0.3048, 1e-3);
  ramp_in_degrees("EPSG:4326+6360");
  EXPECT_NEAR(at_origin(), 448.5 * 1200 / 3937, 1e-3);
}

TEST_F(TerrainFiles, GiveNothingBesideAVoid) {
  GDALSetRasterNoDataValue(band(ramp_in_degrees()), 450);
  EXPECT_TRUE(std::isnan(at_origin()));
  EXPECT_TRUE(load_terrain(path, frame).terrain({500, 0}));
  GDALFillRaster(band(ramp_in_degrees()), -32768, 0);
  EXPECT_TRUE(std::isnan(at_origin()));
}

TEST_F(TerrainFiles, MayBeZippedAsciiGrids) {
  const Dataset raster = ramp_in_degrees();
  GDALClose(GDALCreateCopy(GDALGetDriverByName("AAIGrid"), (folder / "g.asc").c_str(), raster.get(), 0,
                           nullptr, nullptr, nullptr));
  path = zipped("g.zip", "dem/", {"g.asc", "g.prj"});
  EXPECT_NEAR(at_origin(), 448.5, 1e-3);
}

TEST_F(TerrainFiles, TakeTheirPlaceAndVoidsFromFilesBesideThem) {
  const Dataset source = ramp_in_degrees();
  const auto save = [&](const char* driver, const char* name, const char* options) {
    path = folder / name;
    return Dataset(GDALCreateCopy(GDALGetDriverByName(driver), path.c_str(), source.get(), 0,
                                  CPLStringList(CSLTokenizeString(options)).List(), nullptr, nullptr),
                   GDALClose);
  };
  save("EHdr", "a.bil", "");
  EXPECT_NEAR(at_origin(), 448.5, 1e-3);
  save("GTiff", "b.TIF", "PROFILE=BASELINE TFW=YES");
  EXPECT_NEAR(at_origin(), 448.5, 1e-3);
  std::filesystem::remove(folder / "b.TIF.aux.xml");
  std::filesystem::copy(folder / "a.prj", folder / "b.PRJ");
  EXPECT_NEAR(at_origin(), 448.5, 1e-3);
  for (const char* inside : {"YES", "NO"}) {
    CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", inside);
    GDALCreateDatasetMaskBand(save("GTiff", "c.tif", "").get(), GMF_PER_DATASET);
    CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", nullptr);
    EXPECT_TRUE(std::isnan(at_origin())) << inside;
  }
}

TEST_F(TerrainFiles, NameWhatIsWrong) {
  ramp_in_degrees("");
  EXPECT_THAT(refusal(), HasSubstr("ground.tif: the raster's coordinate system is missing"));
  ramp("EPSG:4326", {8, 50}, 0.001, 3);
  EXPECT_THAT(refusal(), HasSubstr("a picture in colours"));
  ramp("EPSG:2227", {6e6, 2e6}, 10);
  EXPECT_THAT(refusal(), HasSubstr("does not state the unit of its heights"));
  GDALSetRasterUnitType(band(ramp_in_degrees()), "fathom");
  EXPECT_THAT(refusal(), HasSubstr("the heights are in 'fathom'"));
  ramp_in_degrees();
  std::filesystem::resize_file(path, 50'000);
  EXPECT_THAT(refusal(), HasSubstr("ground.tif: the raster is damaged or cut short"));
  folder.write("ground.tif", polygon_json(kField));
  EXPECT_THAT(refusal(), HasSubstr("must be a GeoTIFF"));
}

}  // namespace
}  // namespace wayfield
