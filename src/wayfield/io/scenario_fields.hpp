#pragma once

#include "wayfield/io/yaml_file.hpp"
#include "wayfield/simulation/scenario.hpp"

// The values that scenarios have both on the ground and in the air.
namespace wayfield {

YamlReader points_into(std::vector<Vec2>& points, void (*rule)(std::string_view, std::span<const Vec2>));
YamlReader obstacles_into(std::vector<Polygon>& polygons, std::vector<LoopingMover>& movers);
/// One number, or the least and the most.
YamlReader delay_into(ScanDelivery& delivery);

/// A position and a heading_deg by name, or else [x, y] or [x, y, degrees].
Pose2 start_of(const YamlValue& value);
/// What the value leaves out stays as in `noise`.
PoseNoise pose_noise_of(const YamlValue& value, PoseNoise noise);
std::vector<TimeSpan> time_spans_of(const YamlValue& value);

/// The file that a value names, counted from the scenario's folder.
std::filesystem::path file_of(const YamlValue& value);
/// Else the value is a built-in name.
bool is_vehicle_file(const YamlValue& value);

}  // namespace wayfield
