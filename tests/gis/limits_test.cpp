#include "gis/gis_test.hpp"
#include "wayfield/io/gis/terrain_file.hpp"

namespace wayfield {
namespace {

class GisLimits : public GisTest {
 protected:
  static std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
  }

  /// An archive of one small file, whose directory has `value` at `offset` after a signature.
  std::filesystem::path zip_with(const std::string& name, std::string_view signature, int offset,
                                 std::string_view value) {
    folder.write(name, "<kml/>");
    std::string bytes = content_of(zipped(name + ".zip", "", {name}));
    return folder.write(name + ".zip", bytes.replace(bytes.rfind(signature) + offset, value.size(), value));
  }

  std::string refused_raster(int columns, int rows, const char* options) {
    const auto path = folder / "big.tif";
    Dataset raster(GDALCreate(GDALGetDriverByName("GTiff"), path.c_str(), columns, rows, 1, GDT_Float32,
                              CPLStringList(CSLTokenizeString(options)).List()),
                   GDALClose);
    std::array<double, 6> placing{8, 1e-6, 0, 50, 0, -1e-6};
    GDALSetGeoTransform(raster.get(), placing.data());
    GDALSetProjection(raster.get(), "EPSG:4326");
    raster.reset();
    return refusal_of([&] { load_terrain(path, frame); });
  }
};

TEST_F(GisLimits, OfText) {
  EXPECT_THAT(refused(std::string(201, '[')), HasSubstr("nested 200 deep at most"));
  EXPECT_EQ(site_of("/* \"" + std::string(300, '[') + R"( */ {"a": "\")" + std::string(300, '[') + "\", " +
                    polygon_json(kField).substr(1))
                .features,
            1);
  EXPECT_THAT(refused("[" + repeated(",,,,,,,,,,", 1'500'000)),
              HasSubstr("15000000 keys and values at most"));
  EXPECT_THAT(refused(repeated("<<<<<<<<<<", 500'001)), HasSubstr("5000000 tags"));
  EXPECT_THAT(refused("<kml>" + repeated("<a>", 10'001)), HasSubstr("depth"));
  EXPECT_THAT(refused("<kml><Placemark><LineString><coordinates>" + repeated("1,1 ", 1'000'001) +
                      "</coordinates></LineString></Placemark></kml>"),
              HasSubstr("limit of 1000000 corners"));
  EXPECT_THAT(refused("#\n" + repeated("1 ", 600)), HasSubstr("line 2: a line may have at most 1000"));
  EXPECT_THAT(refused("QGC WPL 110\n" + repeated("1 0 3 5004 9 0 0 0 50 8 0 1\n", 1001)),
              HasSubstr("1000 fences at most"));
}

TEST_F(GisLimits, OfCrossings) {
  // Each edge of this star crosses 398 others.
  std::string star = "#\n";
  for (int i = 0; i < 401; ++i) {
    const Vec2 corner = Vec2{50, 8} + 0.01 * direction(2 * kPi * i * 200 / 401);
    star += fmt::format("{} {}\n", corner.x, corner.y);
  }
  EXPECT_THAT(refused(star), HasSubstr("the edges cross each other more than 30401 times"));
  EXPECT_THAT(refusal_of([&] { zones_of(star); }), HasSubstr("the edges cross each other"));
}

TEST_F(GisLimits, OfArchives) {
  const auto refusal = [](const std::filesystem::path& path) { return refusal_of([&] { load_site(path); }); };
  constexpr int kUnpackedSize = 24;
  EXPECT_THAT(refusal(zip_with("a.kml", "PK\1\2", kUnpackedSize, "\1\1\1\7")),
              HasSubstr("may unpack to 100 MB at most"));
  EXPECT_THAT(refusal(zip_with("b.gpkg", "PK\1\2", kUnpackedSize, "\1\1\1\x70")),
              HasSubstr("at most 1000 MB are unpacked"));
  EXPECT_THAT(refusal(zip_with("c.kml", "PK\1\2", kUnpackedSize, "\3")), HasSubstr("damaged"));
  EXPECT_THAT(refusal(zip_with("f.gpkg", "PK\1\2", kUnpackedSize, "\1\1\1\x30")), HasSubstr("damaged"));
  EXPECT_THAT(refusal(zip_with("d.kml", "PK\5\6", 8, "\1\xF0\1\xF0")), HasSubstr("61441 entries"));
  EXPECT_THAT(refusal(zip_with("e.kml", "PK\1\2", 8, "\1")), HasSubstr("has a password"));
}

TEST_F(GisLimits, OfRasters) {
  EXPECT_THAT(refused_raster(2'000'001, 1, "SPARSE_OK=YES"), HasSubstr("at most 2000000 a side"));
  EXPECT_THAT(refused_raster(10'000, 10'000, "SPARSE_OK=YES COMPRESS=DEFLATE BLOCKYSIZE=9000"),
              HasSubstr("stored in blocks of 360 MB"));
}

}  // namespace
}  // namespace wayfield
