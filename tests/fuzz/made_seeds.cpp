#include "fuzz/made_seeds.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <zlib.h>

#include <functional>

#include "io/image_encoders.hpp"
#include "recording/bag_writer.hpp"
#include "support/temp_folder.hpp"
#include "wayfield/io/policy_file.hpp"

namespace wayfield {
namespace {

using namespace std::string_literals;
using Seeds = std::vector<std::string>;

std::string repeated(std::string_view part, int count) {
  std::string whole;
  for (int i = 0; i < count; ++i) whole += part;
  return whole;
}

/// Three points of x, y, z and one more float.
std::string twelve_floats() {
  std::string bytes;
  for (const float value : {1, 2, 0, 0, -3, 1, 0, 1, 2, -2, 1, 2}) bytes += bytes_of(value);
  return bytes;
}

std::vector<BagWriter> small_bags() {
  const std::string points = twelve_floats();
  PointCloudBody cloud{1, 3, {{"x", 0}, {"y", 4}, {"z", 8}, {"time", 12}}, false, 16, 48, points};
  std::vector<BagWriter> bags(4);
  bags[3].big_endian = true;
  for (int kind = 0; kind < 4; ++kind) {
    BagWriter& bag = bags[kind];
    bag.add_transform(1, "base_link", "laser", ros_pose({0.1, 0, 0.3}, 0, 0.1 * kind));
    for (const double time : {1.0, 1.1}) {
      if (kind == 0) bag.add_odometry(time, ros_pose({time, 0, 0}));
      if (kind == 1 || kind == 2) bag.add_transform(time, "odom", "base_link", ros_pose({time, 0, 0}), "/tf");
      kind == 2 ? bag.add_cloud(time, cloud) : bag.add_scan({.stamp = time, .beam_interval = 0.001F});
    }
  }
  return bags;
}

/// With the smallest pages that there are.
std::string database_of(const std::function<void(sqlite3*)>& write) {
  const TempFolder folder;
  sqlite3* database = nullptr;
  sqlite3_open((folder / "a").c_str(), &database);
  sqlite3_exec(database, "PRAGMA page_size = 512", nullptr, nullptr, nullptr);
  write(database);
  sqlite3_close(database);
  return content_of(folder / "a");
}

/// Of one file, which is stored as it is.
std::string zip_of(const std::string& name, const std::string& content) {
  const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
  const std::string fields = "\x14" + std::string(9, '\0') + bytes_of<std::uint32_t>(checksum) +
                             repeated(bytes_of<std::uint32_t>(content.size()), 2) +
                             bytes_of<std::uint32_t>(name.size());
  const std::string entry = "PK\3\4" + fields + name + content;
  const std::string index = "PK\1\2\x14\0"s + fields + std::string(14, '\0') + name;
  return entry + index + "PK\5\6\0\0\0\0\1\0\1\0"s + bytes_of<std::uint32_t>(index.size()) +
         bytes_of<std::uint32_t>(entry.size()) + "\0\0"s;
}

}  // namespace

Seeds netpbm_seeds() {
  return {"P1\n# a\n2 2\n0 1\n10\n",
          "P2 2 1 15 0 15\n",
          "P3 1 1 300 1 2 3",
          "P4 9 1 ab",
          "P5\r\n2 1\r\n255\r\nab",
          "P5 1 2 65535\nabcd",
          "P6 40 1 255\n" + repeated("abc", 40)};
}

Seeds image_seeds() {
  const auto image = [](int channels, int bits) {
    return TestImage{5, 5, channels, bits, std::vector<unsigned>(25UL * channels, 1)};
  };
  Seeds seeds{encode_png(image(1, 2), {.palette = "abcdef", .transparency = "a"}),
              encode_png(image(3, 8), {.interlaced = true}),
              encode_png(image(2, 16)),
              encode_png(image(4, 8)),
              encode_jpeg(image(1, 8), false),
              encode_jpeg(image(3, 8), true),
              encode_bmp({4, 2, 8, 1, {}, {0, 255}, {2, 1, 0, 2, 1, 0, 0, 0, 0, 3, 1, 0, 1, 0, 0, 1}}),
              encode_bmp({4, 2, 4, 2, {}, {0, 255}, {2, 1, 0, 0, 0, 3, 1, 0, 0, 1}}),
              encode_bmp({1, -1, 32, 3, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, {}, {1, 2, 3, 4}})};
  for (const int bits : {1, 8, 16, 24})
    seeds.push_back(encode_bmp({2, 2, bits, 0, {}, {0, 255}, std::vector<unsigned char>(16, 1)}));
  return seeds;
}

Seeds pcd_seeds() {
  const std::string header =
      "VERSION .7\nFIELDS x y z _\nSIZE 4 4 4 2\nTYPE F F I U\nCOUNT 1 1 1 2\n"
      "WIDTH 3\nHEIGHT 1\nPOINTS 3\nDATA ";
  return {header + "ascii\n1 2 3 0 0\n4 5 6 0 0\nnan 1e1 2 0 0\n", header + "binary\n" + twelve_floats(),
          header + "binary_compressed\n" + bytes_of(5) + bytes_of(36) + "\0\0\xE0\x1A\0"s};
}

Seeds ply_seeds() {
  const std::string header =
      " 1.0\ncomment a\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
      "property int i\nelement face 1\nproperty list uchar uint8 vertex_indices\nend_header\n";
  return {"ply\nformat ascii" + header + "0 0 0 1\n2 0 1 1\n0 3 2 1\n4 0 1 2 0\n",
          "ply\nformat binary_little_endian" + header + twelve_floats() + "\3\0\1\2"s,
          "ply\nformat binary_big_endian" + header + twelve_floats() + "\0"s};
}

Seeds octomap_seeds() {
  const auto header = [](std::string_view form, std::string_view id, int nodes) {
    return fmt::format("# Octomap OcTree {}\nid {}\nsize {}\nres 0.1\ndata\n", form, id, nodes);
  };
  return {header("binary file", "OcTree", 18) + repeated("\3\0"s, 15) + "\x09\0"s,
          header("file", "OcTree", 17) + repeated("abcd\1", 16) + "abcd\0"s,
          header("file", "ColorOcTree", 15) + repeated("abcdrgb\2", 14) + "abcdrgb\0"s};
}

Seeds flight_log_seeds() {
  Seeds seeds;
  for (const char* header : {"time,vx,vy,vz,power,payload,flight", "t (ms),x,y,up,voltage,current,inst",
                             "timestamp,lat,lon,alt,BAT[0].Volt,BAT[0].Curr,z"}) {
    std::string& log = seeds.emplace_back(header);
    for (int row = 0; row < 24; ++row) log += fmt::format("\n{},1.{:02},2,3,12,1,1", row, row);
  }
  std::string dated = "time;vx;vy;vz;power";
  std::string dataflash =
      "FMT, 128, 89, FMT, BB, Type,Length\nFMT, 1, 9, XKF1, Qfff, TimeUS,VN,VE,VD\n"
      "FMT, 2, 9, BAT, Qff, TimeUS,Volt,Curr";
  for (int row = 10; row < 34; ++row) {
    dated += fmt::format("\n2026-05-04T10:15:{}.5Z;1;2;0;99", row);
    dataflash += fmt::format("\nXKF1, {0}00000, 1, 2, 0\nBAT, {0}00000, 12, 9", row);
  }
  seeds.insert(seeds.end(), {dated, dataflash});
  return seeds;
}

Seeds carmen_seeds() {
  const std::string log =
      "# a\nPARAM robot_frontlaser_offset 0.1 h 0\nPARAM laser_front_laser_resolution 1 h 0\n"
      "ODOM 0 0 0 0 0 0 1 h 1\nFLASER 3 1 2 81.9 0 0 0 0 0 0 1 h 1\n"
      "FLASER 3 1 2 3 1 0 0 1 0 0 2 h 2\n";
  Seeds seeds{log, "RAWLASER1 0 -1.5 3 1.5 80 0.1 0 2 1 2 0 1 h 1\nRLASER 2 1 2 0 0 0 0 0 0 1 h 1\n",
              repeated("ROBOTLASER1 0 -1.5 3 1.5 80 0.1 1 2 1 2 1 7 0 0 0 0 0 0 0 0 0 0 0 1 h 1\n", 2)};
  for (const Compression kind :
       {Compression::kGzip, Compression::kBzip2, Compression::kXz, Compression::kZstd, Compression::kLz4})
    seeds.push_back(compressed(log, kind));
  return seeds;
}

Seeds mcap_seeds() {
  Seeds seeds;
  for (const BagWriter& bag : small_bags()) seeds.push_back(bag.mcap());
  for (const char* compression : {"", "lz4", "zstd"}) seeds.push_back(small_bags().back().mcap(compression));
  return seeds;
}

Seeds sqlite_seeds() {
  Seeds seeds;
  for (const BagWriter& bag : small_bags()) {
    seeds.push_back(database_of([&](sqlite3* database) { bag.write_rows(database); }));
    seeds.push_back(seeds.back().substr(0, seeds.back().size() - 600));
  }
  return seeds;
}

Seeds package_seeds() {
  std::string shape = "GP\0\1"s + bytes_of(4326) + '\1' + bytes_of(3) + bytes_of(1) + bytes_of(4);
  for (const double degrees : {5.0, 52.0, 5.1, 52.0, 5.0, 52.1, 5.0, 52.0}) shape += bytes_of(degrees);
  std::string sql =
      "CREATE TABLE gpkg_contents AS SELECT 'a' table_name, 'features' data_type;"
      "CREATE TABLE gpkg_geometry_columns AS SELECT 'a' table_name, 'g' column_name, 4326 srs_id;"
      "CREATE TABLE gpkg_spatial_ref_sys AS SELECT 4326 srs_id, 'EPSG' organization, "
      "4326 organization_coordsys_id, '' definition; CREATE TABLE a AS SELECT x'";
  for (const unsigned char byte : shape) sql += fmt::format("{:02X}", byte);
  const std::string package = database_of(
      [&](sqlite3* database) { sqlite3_exec(database, (sql + "' g").c_str(), nullptr, nullptr, nullptr); });
  return {package, zip_of("a.gpkg", package),
          zip_of("b/a.geojson", R"({"type":"Polygon","coordinates":[[[5,52],[5.1,52],[5,52.1]]]})"),
          zip_of("doc.kml", "<kml><NetworkLink><Link><href>doc.kml</href></Link></NetworkLink></kml>")};
}

Seeds policy_seeds() { return {policy_json({})}; }

Seeds flag_seeds() { return {"1,2.5,-3e1 ", "12% ", "40min ", "640x480 ", "52.1,5.2 "}; }

}  // namespace wayfield
