#include <arpa/inet.h>
#include <cpl_conv.h>
#include <ogr_srs_api.h>
#include <sqlite3.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "gis/gis_test.hpp"
#include "wayfield/io/gis/terrain_file.hpp"

namespace wayfield {
namespace {

/// Each test's files point at a socket of its own on the loopback, which must get no call, or hold code that
/// would make a marker. All of GDAL's drivers are registered and its switches on, as in a careless host
/// program.
class NoNetwork : public GisTest {
 protected:
  void SetUp() override {
    sockaddr_in own{
        .sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
    socklen_t size = sizeof own;
    ASSERT_EQ(bind(listener, reinterpret_cast<sockaddr*>(&own), size), 0);
    ASSERT_EQ(listen(listener, 16), 0);
    ASSERT_EQ(getsockname(listener, reinterpret_cast<sockaddr*>(&own), &size), 0);
    address = fmt::format("http://127.0.0.1:{}/file", ntohs(own.sin_port));
    setenv("no_proxy", "127.0.0.1", 1);
    CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "YES");
    // Hanging up makes a caller fail at once.
    answering = std::thread([this] {
      for (int call = 0; (call = accept(listener, nullptr, nullptr)) >= 0; ++calls) close(call);
    });
  }

  void TearDown() override {
    OSRSetPROJEnableNetwork(0);
    CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", nullptr);
    shutdown(listener, SHUT_RDWR);
    if (answering.joinable()) answering.join();
    close(listener);
    EXPECT_EQ(calls, 0);
    EXPECT_FALSE(exists(folder / "marker"));
  }

  /// Rasters that are a list of places to fetch, a program and a service.
  [[nodiscard]] std::vector<std::string> virtual_rasters() const {
    const auto raster = [](const std::string& band) {
      return "<VRTDataset rasterXSize='9' "
             "rasterYSize='9'><SRS>EPSG:4326</SRS><GeoTransform>4,1,0,54,0,-1</GeoTransform>"
             "<Metadata><MDI key='INTERNAL_MASK_FLAGS_1'>2</MDI></Metadata><VRTRasterBand dataType='Byte' "
             "band='1' " +
             band + "</VRTRasterBand></VRTDataset>";
    };
    return {raster("><SimpleSource><SourceFilename>/vsicurl_streaming/" + address +
                   "</SourceFilename></SimpleSource>"),
            raster(fmt::format("subClass='VRTDerivedRasterBand'><PixelFunctionType>f</PixelFunctionType>"
                               "<PixelFunctionLanguage>Python</PixelFunctionLanguage><PixelFunctionCode>"
                               "def f(*a, **k): open('{}', 'w')</PixelFunctionCode>",
                               (folder / "marker").string())),
            "<GDAL_WMS><Service name='TiledWMS'><ServerUrl>" + address +
                "</ServerUrl><TiledGroupName>a</TiledGroupName></Service></GDAL_WMS>"};
  }

  /// Level ground at 100 m.
  std::filesystem::path ground() {
    const Dataset raster(
        GDALCreate(GDALGetDriverByName("GTiff"), (folder / "g.tif").c_str(), 9, 9, 1, GDT_Byte, nullptr),
        GDALClose);
    std::array<double, 6> placing{4, 1, 0, 54, 0, -1};
    GDALSetGeoTransform(raster.get(), placing.data());
    GDALSetProjection(raster.get(), "EPSG:4326");
    GDALFillRaster(GDALGetRasterBand(raster.get(), 1), 100, 0);
    return folder / "g.tif";
  }

  /// A GeoPackage of the field, in the table f, after `sql`.
  std::filesystem::path package_after(const std::string& sql) {
    std::filesystem::remove(folder / "f.gpkg");
    auto path =
        converted(folder.write("f.geojson", polygon_json(kField)), "f.gpkg", "-nln f -lco SPATIAL_INDEX=NO");
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    EXPECT_EQ(
        sqlite3_exec(database, ("PRAGMA writable_schema = ON;" + sql).c_str(), nullptr, nullptr, nullptr),
        SQLITE_OK)
        << sqlite3_errmsg(database);
    sqlite3_close(database);
    return path;
  }

  int listener = socket(AF_INET, SOCK_STREAM, 0);
  std::string address;
  std::thread answering;
  int calls = 0;
};

TEST_F(NoNetwork, ForLinksInShapes) {
  EXPECT_THAT(
      refused(R"({"type":"FeatureCollection","features":[],"crs":{"type":"link","properties":{"href":")" +
              address + "\"}}}"),
      HasSubstr("links are not followed"));
  const std::string link =
      "<kml><NetworkLink><Link><href>" + address + "/doc.kml</href></Link></NetworkLink></kml>";
  EXPECT_THAT(refused(link), HasSubstr("links are not followed"));
  folder.write("doc.kml", link);
  EXPECT_THAT(refusal_of([&] { load_site(zipped("link.zip", "", {"doc.kml"})); }),
              HasSubstr("links are not followed"));
  EXPECT_THAT(
      refused(fmt::format(R"(<!DOCTYPE kml SYSTEM "{0}" [<!ENTITY far SYSTEM "{0}">]><kml><Placemark>)"
                          "<Point><coordinates>&far;</coordinates></Point></Placemark></kml>",
                          address)),
      HasSubstr("a place is '&far;'"));
  EXPECT_THAT(refused("<wfs:FeatureCollection xsi:schemaLocation='a " + address + "'/>"),
              HasSubstr("not KML"));
}

TEST_F(NoNetwork, ForVirtualFiles) {
  for (const char* name : {"field.shp", "field.gpkg"}) {
    const auto layer = folder.write(name, "<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>" +
                                              address + "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>");
    EXPECT_THAT(refusal_of([&] { load_site(layer); }),
                testing::AnyOf(HasSubstr("the Shapefile is damaged"), HasSubstr("not KML")));
  }
  for (const std::string& text : virtual_rasters()) {
    EXPECT_THAT(refusal_of([&] { load_terrain(folder.write("ground.tif", text), frame).terrain({}); }),
                HasSubstr("must be a GeoTIFF"));
  }
}

TEST_F(NoNetwork, ForSideCars) {
  const auto path = ground();
  const auto height = [&] { return load_terrain(path, frame).terrain({}); };
  for (const std::string& text : virtual_rasters()) {
    folder.write("g.tif.ovr", text);
    folder.write("g.aux", "EHFA_HEADER_TAG" + text);
    EXPECT_EQ(height(), 100);
    folder.write("g.tif.msk", text);
    EXPECT_THAT(refusal_of(height), HasSubstr("the .msk file beside it must be a TIFF"));
    std::filesystem::remove(folder / "g.tif.msk");
  }
  ASSERT_EQ(mkfifo((folder / "g.tif.aux.xml").c_str(), S_IRWXU), 0);
  EXPECT_EQ(height(), 100);
  std::filesystem::remove(folder / "g.tif.aux.xml");
  folder.write("g.tif.aux.xml",
               "<PAMDataset><Metadata domain='OVERVIEWS'><MDI key='OVERVIEW_FILE'>/vsicurl_streaming/" +
                   address + "</MDI></Metadata></PAMDataset>");
  EXPECT_EQ(height(), 100);
  folder.write("g.tif.aux.xml", "<PAMDataset><SRS>" + address + "</SRS></PAMDataset>");
  folder.write("g.prj", address);
  EXPECT_THAT(refusal_of(height), HasSubstr("coordinate system is missing"));
}

TEST_F(NoNetwork, ForGridsOfDatums) {
  const auto path = ground();
  folder.write("g.tif.aux.xml", "<PAMDataset><SRS>+proj=longlat +ellps=bessel +nadgrids=" + address +
                                    ".tif</SRS></PAMDataset>");
  OSRSetPROJEnableNetwork(1);
  EXPECT_EQ(load_terrain(path, frame).terrain({}), std::nullopt);
}

TEST_F(NoNetwork, ForProgramsInAGeoPackage) {
  // SpatiaLite fetches the schema to check this XML against.
  const std::string fetch = "XB_Create(CAST(''<a/>'' AS BLOB), 1, ''" + address + "'')";
  const auto as_layer = [](std::string_view type, const std::string& definition) {
    return fmt::format(
        "INSERT INTO sqlite_master VALUES ('{}', 'v', 'v', 0, '{}');"
        "UPDATE gpkg_contents SET table_name = 'v'; UPDATE gpkg_geometry_columns SET table_name = 'v'",
        type, definition);
  };
  for (const std::string& sql :
       {as_layer("view", "CREATE VIEW v AS SELECT fid, geom FROM f WHERE " + fetch + " IS NULL"),
        as_layer("view",
                 "CREATE VIEW v AS WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT geom FROM f, n"),
        as_layer("table", "CREATE VIRTUAL TABLE v USING VirtualOGR(''" + address + "'')")}) {
    EXPECT_THAT(refusal_of([&] { load_site(package_after(sql)); }), HasSubstr("the layer 'v' is a query"));
  }
  EXPECT_THAT(refusal_of([&] { load_site(zipped("f.zip", "", {"f.gpkg"})); }), HasSubstr("is a query"));

  const std::string formula =
      "UPDATE sqlite_master SET sql = rtrim(sql, ')') || ', g BLOB AS (" + fetch + "))' WHERE name = 'f';";
  EXPECT_NEAR(size_of(load_site(package_after(formula)).area), kFieldSize, 30);
  EXPECT_THAT(refusal_of([&] {
                load_site(package_after(formula + "UPDATE gpkg_geometry_columns SET column_name = 'g'"));
              }),
              HasSubstr("it stores no column 'g' in a table 'f'"));
  EXPECT_THAT(refusal_of([&] {
                load_site(package_after("UPDATE gpkg_spatial_ref_sys SET organization = 'x', definition = '" +
                                        address + "'"));
              }),
              HasSubstr("the coordinate system of the layer 'f' is missing"));
}

TEST_F(NoNetwork, ForAddressesAsNames) {
  for (const std::string& name : {address, "/vsicurl/" + address + ".shp"}) {
    EXPECT_THAT(refusal_of([&] { load_site(name); }), HasSubstr("no such file"));
    EXPECT_THAT(refusal_of([&] { load_terrain(name, frame); }), HasSubstr("no such file"));
  }
  ground();
  const auto archive = zipped("g.zip", "x/vsicurl_streaming/" + address, {"g.tif"});
  EXPECT_EQ(load_terrain(archive, frame).terrain({}), 100);
}

}  // namespace
}  // namespace wayfield
