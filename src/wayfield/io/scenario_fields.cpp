#include "wayfield/io/scenario_fields.hpp"

#include <fmt/core.h>

#include <array>

#include "wayfield/simulation/scenario_rules.hpp"

namespace wayfield {
namespace {

using namespace scenario_rules;

Vec2 point_from(std::span<const double> numbers, const YamlValue& value) {
  for (const double number : numbers.first(2)) require_coordinate("a coordinate of " + value.name(), number);
  return {numbers[0], numbers[1]};
}

Vec2 point_of(const YamlValue& value) { return point_from(value.numbers({"x", "y"}), value); }

void add_obstacle(const YamlValue& value, std::vector<Polygon>& polygons, std::vector<LoopingMover>& movers) {
  constexpr double kNotGiven = -1;
  Polygon polygon;
  LoopingMover mover{{}, kNotGiven, kNotGiven};
  value.read_fields({
      {"polygon", points_into(polygon, require_polygon)},
      {"loop", points_into(mover.loop, require_loop)},
      {"radius", number_into(mover.radius, require_size)},
      {"speed", number_into(mover.speed, require_speed)},
  });
  const std::array given{!mover.loop.empty(), mover.radius != kNotGiven, mover.speed != kNotGiven};
  if (std::ranges::count(given, polygon.empty()) != std::ssize(given)) {
    throw FileError(value.place(),
                    value.name() + " must have a polygon alone, or else a loop, a radius and a speed");
  }
  if (polygon.empty()) {
    movers.push_back(std::move(mover));
  } else {
    polygons.push_back(std::move(polygon));
  }
}

}  // namespace

YamlReader points_into(std::vector<Vec2>& points, void (*rule)(std::string_view, std::span<const Vec2>)) {
  return [&points, rule](const YamlValue& value) {
    for (const YamlValue& item : value.items()) points.push_back(point_of(item));
    rule(value.name(), points);
  };
}

YamlReader obstacles_into(std::vector<Polygon>& polygons, std::vector<LoopingMover>& movers) {
  return [&polygons, &movers](const YamlValue& value) {
    const std::vector<YamlValue> items = value.items();
    require_obstacle_count(items.size());
    for (const YamlValue& item : items) add_obstacle(item, polygons, movers);
  };
}

YamlReader delay_into(ScanDelivery& delivery) {
  return [&delivery](const YamlValue& value) {
    const std::vector<double> ends =
        value.is_text() ? std::vector<double>{value.number()} : value.numbers({"least", "most"});
    delivery.least_delay = ends.front();
    delivery.most_delay = ends.back();
    require_scan_delivery(delivery);
  };
}

Pose2 start_of(const YamlValue& value) {
  if (value.is_list()) {
    if (value.items().size() == 2) return {point_of(value)};
    const std::vector<double> numbers = value.numbers({"x", "y", "heading_deg"});
    return {point_from(numbers, value), heading_from(numbers[2])};
  }
  Pose2 start;
  value.read_fields({
      {"position", [&](const YamlValue& point) { start.position = point_of(point); }, Presence::kRequired},
      {"heading_deg", [&](const YamlValue& angle) { start.heading = heading_from(angle.number()); }},
  });
  return start;
}

PoseNoise pose_noise_of(const YamlValue& value, PoseNoise noise) {
  value.read_fields({
      {"position", number_into(noise.position, require_size)},
      {"heading_deg", degrees_into(noise.heading, require_not_negative)},
  });
  return noise;
}

std::vector<TimeSpan> time_spans_of(const YamlValue& value) {
  std::vector<TimeSpan> spans;
  for (const YamlValue& item : value.items()) {
    const std::vector<double> ends = item.numbers({"from", "to"});
    spans.push_back({ends[0], ends[1]});
    at_place(item.place(), [&] { require_time_span(item.name(), spans.back()); });
  }
  return spans;
}

std::filesystem::path file_of(const YamlValue& value) {
  std::filesystem::path path = value.place().file.parent_path() / value.text();
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw FileError(value.place(),
                    fmt::format("{} names {}, which is not there", value.name(), path.string()));
  }
  return path;
}

bool is_vehicle_file(const YamlValue& value) { return value.text().find_first_of("./") != std::string::npos; }

}  // namespace wayfield
