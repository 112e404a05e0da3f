#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "wayfield/io/gis/shape_list.hpp"
#include "wayfield/survey/mission_item.hpp"

namespace wayfield {

/// MAVLink's commands for fences.
inline constexpr MissionCommand kInclusionCorner{5001};
inline constexpr MissionCommand kExclusionCorner{5002};
inline constexpr MissionCommand kInclusionCircle{5003};
inline constexpr MissionCommand kExclusionCircle{5004};
/// Stands for the many items of a survey or a scan.
inline constexpr MissionCommand kPatternItem{0};

inline constexpr std::string_view kWaypointsHeader = "QGC WPL";

/// A ground station's file, with its positions in degrees (see degrees.hpp).
struct StationPlan {
  std::optional<Vec2> home{};
  std::optional<double> home_elevation{};  ///< m above sea level
  std::vector<MissionItem> items{};
  Area inclusions{};
  Area exclusions{};
  std::size_t fence_corners = 0;

  // Each throws an InputError that names the cause.

  /// A home at latitude 0 and longitude 0 was never set, and so was an elevation of 0.
  void set_home(Vec2 degrees, double elevation);
  /// From MAVLink's numbers: four parameters, then latitude, longitude and altitude.
  void add_item(double command, double frame, const std::array<double, 7>& params);
  void add_fence(Polygon corners, bool inclusion);
  /// As a polygon that lies within an inclusion, and round an exclusion.
  void add_fence(Vec2 centre, double radius, bool inclusion);
};

/// QGroundControl's .plan. Each of its surveys and structure scans becomes a feature of `shapes`.
StationPlan read_qgc_plan(const nlohmann::json& root, ShapeList& shapes);

/// QGC WPL 110: a mission, or a fence.
StationPlan read_waypoints(std::string_view text, const std::filesystem::path& path);

/// The first takeoff and the last landing. It adds a note on what it leaves out of them.
OwnEnds ends_of(const std::vector<MissionItem>& items, std::vector<std::string>& notes);

}  // namespace wayfield
