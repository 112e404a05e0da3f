#include "fuzz/readers.hpp"

#include <zlib.h>

#include "cli/flag_values.hpp"
#include "cli/survey_values.hpp"
#include "fuzz/made_seeds.hpp"
#include "wayfield/io/aircraft_file.hpp"
#include "wayfield/io/cloud_file.hpp"
#include "wayfield/io/flight_logs.hpp"
#include "wayfield/io/gis/camera_file.hpp"
#include "wayfield/io/gis/site_file.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/map_image.hpp"
#include "wayfield/io/multirotor_file.hpp"
#include "wayfield/io/policy_file.hpp"
#include "wayfield/io/query_file.hpp"
#include "wayfield/io/recording/recording.hpp"
#include "wayfield/io/scenario_file.hpp"
#include "wayfield/io/scenario_flight_file.hpp"
#include "wayfield/io/vehicle_file.hpp"
#include "wayfield/io/voxel_map_file.hpp"

// Where several readers share a run, a word of the input chooses one, so that each input is a plain file.
// Its length chooses among options.

namespace wayfield {
namespace {

bool has(std::string_view bytes, std::string_view word) { return bytes.find(word) != std::string_view::npos; }

/// Or nearly every change to a PNG file would end at its chunk's checksum.
std::string with_png_checksums(std::string file) {
  if (!file.starts_with("\x89PNG")) return file;
  for (std::size_t start = 8; start + 12 <= file.size();) {
    auto* const chunk = reinterpret_cast<Bytef*>(&file[start]);
    std::size_t length = 0;
    for (int i = 0; i < 4; ++i) length = length << 8 | chunk[i];
    if (start + 12 + length > file.size()) break;
    const uLong checksum = crc32_z(0, chunk + 4, length + 4);
    for (int i = 0; i < 4; ++i) chunk[8 + length + i] = static_cast<Bytef>(checksum >> (24 - 8 * i));
    start += 12 + length;
  }
  return file;
}

void try_image(std::string_view bytes, const TempFolder& scratch) {
  load_map_image(scratch.write("image", with_png_checksums(std::string(bytes))), GridFrame(), Legend{});
}

void try_moving_ai(std::string_view bytes, const TempFolder& scratch) {
  if (bytes.starts_with("voxel")) {
    load_voxel_map(scratch.write("a.3dmap", bytes));
  } else if (has(bytes, ".3dmap")) {
    load_queries_3d(scratch.write("a.3dscen", bytes));
  } else if (bytes.starts_with("version")) {
    load_queries(scratch.write("a.scen", bytes));
  } else {
    load_map(scratch.write("a.map", bytes));
  }
}

template <auto Load>
void try_cloud(std::string_view bytes, const TempFolder& scratch) {
  PointCloud cloud = Load(scratch.write("cloud", bytes));
  // This takes far longer than reading.
  if (bytes.size() % 16 == 0) voxelise(std::move(cloud), 0.5);
}

void try_octomap(std::string_view bytes, const TempFolder& scratch) {
  load_voxel_map(scratch.write("a.bt", bytes));
}

void try_table(std::string_view bytes, const TempFolder& scratch) {
  const std::filesystem::path path = scratch.write("a.csv", bytes);
  if (has(bytes, "start_z")) {
    load_queries_3d(path);
  } else if (has(bytes, "goal")) {
    load_queries(path);
  } else {
    load_flight_logs({path}, {.vehicle_mass = 1.5, .z_up = static_cast<int>(bytes.size() % 3) - 1});
  }
}

void require_sound(const Sweep& sweep) {
  double sum = sweep.time + sweep.origin.x + sweep.origin.y;
  for (const Beam& beam : sweep.beams) sum += beam.x + beam.y + beam.delay;
  for (const Pose2& pose : {sweep.odometry.value_or(Pose2()), sweep.velocity.value_or(Pose2())})
    sum += pose.position.x + pose.position.y + pose.heading;
  WAYFIELD_ASSERT(std::isfinite(sum));
}

void try_recording(std::string_view bytes, const TempFolder& scratch) {
  RecordingOptions options;
  options.ignore_odometry = bytes.size() % 7 == 0;
  if (bytes.size() % 5 == 0) options.robot_from_laser = Pose2{};
  read_recording(scratch.write("recording", bytes), options, require_sound);
}

void try_yaml(std::string_view bytes, const TempFolder& scratch) {
  const std::filesystem::path path = scratch.write(has(bytes, "rosbag2") ? "metadata.yaml" : "a.yaml", bytes);
  if (!exists(scratch / "map.png")) {
    scratch.write("map.png", "P1 2 2 0001");
    scratch.write("map.yaml",
                  "{image: map.png, resolution: 50, origin: [0, 0, 0], negate: 0, "
                  "occupied_thresh: 0.65, free_thresh: 0.2}");
    copy(scratch / "map.yaml", scratch / "keep_out.yaml");
    scratch.write("sqlite.db3", mcap_seeds().front());
  }
  if (has(bytes, "rosbag2")) {
    read_recording(path, {}, require_sound);
  } else if (has(bytes, "policy")) {
    load_policy(path);
  } else if (has(bytes, "focal")) {
    load_camera(path);
  } else if (has(bytes, "image")) {
    load_map(path);
  } else if (has(bytes, "boxes")) {
    load_voxel_map(path);
  } else if (has(bytes, "vehicle:")) {
    is_flight_scenario(path) ? void(load_flight_scenario(path)) : void(load_scenario(path));
  } else if (has(bytes, "drift")) {
    load_multirotor(path);
  } else {
    is_aircraft(path) ? void(load_aircraft(path)) : void(load_vehicle(path));
  }
}

void try_shapes(std::string_view bytes, const TempFolder& scratch) {
  const std::filesystem::path path = scratch.write(has(bytes, "}\n{") ? "a.geojsonl" : "shapes", bytes);
  const LocalFrame frame({.latitude = 52, .longitude = 5});
  if (bytes.starts_with("QGC") && bytes.size() % 2 == 0) {
    load_own_plan(path, frame);
  } else if (bytes.starts_with("QGC") || bytes.size() % 4 == 0) {
    load_fence(path, frame);
  } else if (bytes.size() % 4 == 1) {
    load_no_fly(path, frame);
  } else {
    load_site(path, bytes.size() % 4 == 2 ? std::optional(0) : std::nullopt);
  }
}

template <auto... Parse>
void try_flag(std::string_view bytes, const TempFolder& /*scratch*/) {
  std::size_t index = 0;
  const std::size_t chosen = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.back()) % sizeof...(Parse);
  ((index++ == chosen ? void(Parse("--flag", bytes.substr(0, bytes.size() - 1))) : void()), ...);
}

}  // namespace

const std::vector<FuzzedReader>& fuzzed_readers() {
  using namespace cli;
  constexpr int kLargeMap = 300;
  constexpr int kZstdWindow = 140;  // The library reserves it at once.
  static const std::vector<FuzzedReader> readers{
      {"netpbm", try_image, "", "netpbm", netpbm_seeds},
      {"bmp_png_jpeg", try_image, "", "_image", image_seeds, kLargeMap},
      {"moving_ai", try_moving_ai, R"(\.(3d)?(map|scen)$)", "moving_ai", nullptr, kLargeMap},
      {"pcd", try_cloud<load_pcd>, "", "pcd_", pcd_seeds, kLargeMap},
      {"ply", try_cloud<load_ply>, "", "ply_", ply_seeds, kLargeMap},
      {"octomap", try_octomap, "", "octomap", octomap_seeds, kLargeMap},
      {"csv", try_table, R"(\.csv$)", "csv_|query_|log_|flight_logs|dataflash|time_stamp", flight_log_seeds},
      {"carmen", try_recording, "", "carmen", carmen_seeds, kZstdWindow},
      {"ros1", try_recording, R"(\.bag$)", "ros1|bag_|cloud_sweep", nullptr, kZstdWindow, 18'000},
      {"mcap", try_recording, R"(\.mcap)", "mcap|bag_|cloud_sweep", mcap_seeds, kZstdWindow, 9000},
      {"sqlite", try_recording, R"(\.db3)", "sqlite", sqlite_seeds, kLargeMap, 20'000},
      {"yaml", try_yaml, R"(\.yaml$)", "yaml|_fields|_map|(scenario|rotor|vehicle|policy|camera).*_file",
       policy_seeds, kLargeMap},
      {"geojson_plan", try_shapes, R"(\.(geojson|plan)$)", "json_|qgc_|coordinate_"},
      {"kml", try_shapes, R"(\.kml$)", "kml_"},
      {"poly_waypoints", try_shapes, R"(\.(poly|waypoints)$)", "poly_|waypoints_"},
      {"zip_geopackage", try_shapes, "", "zip_|geopackage|site_content", package_seeds, 64, 4000},
      {"flags",
       try_flag<parse_percentage, parse_length, parse_heading, parse_count, parse_seed, parse_waypoint,
                parse_pose, parse_height_band, parse_place3d, parse_risk, parse_charge, parse_flights,
                parse_weights, parse_place, parse_touchdown, parse_wind, parse_image_size, parse_percent,
                parse_duration>,
       "", "(flag|survey)_values", flag_seeds},
  };
  return readers;
}

}  // namespace wayfield
