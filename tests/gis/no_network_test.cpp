#include <arpa/inet.h>
#include <cpl_conv.h>
#include <sys/socket.h>
#include <unistd.h>

#include "gis/gis_test.hpp"
#include "wayfield/io/gis/terrain_file.hpp"

namespace wayfield {
namespace {

/// Each test's files point at a socket of its own on the loopback, which must get no call.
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
    CPLSetConfigOption("GDAL_HTTP_TIMEOUT", "1");
  }

  void TearDown() override {
    EXPECT_EQ(accept(listener, nullptr, nullptr), -1);
    close(listener);
  }

  int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  std::string address;
};

TEST_F(NoNetwork, ForLinksInShapes) {
  EXPECT_THAT(
      refused(R"({"type":"FeatureCollection","features":[],"crs":{"type":"link","properties":{"href":")" +
              address + "\"}}}"),
      HasSubstr("links are not followed"));
  const std::string link = "<kml><NetworkLink><Link><href>" + address + "</href></Link></NetworkLink></kml>";
  EXPECT_THAT(refused(link), HasSubstr("links are not followed"));
  folder.write("doc.kml", link);
  EXPECT_THAT(refusal_of([&] { load_site(zipped("link.zip", "", {"doc.kml"})); }),
              HasSubstr("links are not followed"));
}

TEST_F(NoNetwork, ForVirtualFiles) {
  const auto layer =
      folder.write("field.shp", "<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>" + address +
                                    "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>");
  EXPECT_THAT(refusal_of([&] { load_site(layer); }), HasSubstr("the Shapefile is damaged"));
  const auto raster =
      folder.write("ground.tif",
                   "<VRTDataset rasterXSize='9' "
                   "rasterYSize='9'><SRS>EPSG:4326</SRS><GeoTransform>4,1,0,54,0,-1</GeoTransform>"
                   "<VRTRasterBand dataType='Int16' band='1'><SimpleSource><SourceFilename>/vsicurl/" +
                       address + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
  EXPECT_THAT(refusal_of([&] { load_terrain(raster, frame).terrain({}); }), HasSubstr("must be a GeoTIFF"));
}

TEST_F(NoNetwork, ForAddressesAsNames) {
  for (const std::string& name : {address, "/vsicurl/" + address + ".shp"}) {
    EXPECT_THAT(refusal_of([&] { load_site(name); }), HasSubstr("no such file"));
    EXPECT_THAT(refusal_of([&] { load_terrain(name, frame); }), HasSubstr("no such file"));
  }
}

}  // namespace
}  // namespace wayfield
