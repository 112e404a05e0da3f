#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/io/gis/station_plan.hpp"
#include "wayfield/io/json_input.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

constexpr double kUnset = std::numeric_limits<double>::quiet_NaN();
constexpr MissionCommand kStopPhotos{2001};
constexpr MissionCommand kStopVideo{2501};

Vec2 place_in(const json& pair, std::string_view name) {
  const std::vector<double> numbers = as_numbers(pair, name, 2);
  return degrees_of({numbers[0], numbers[1]});
}

Polygon polygon_in(const json& object) {
  Polygon corners;
  for (const json& corner : list_in(object, "polygon")) corners.push_back(place_in(corner, "a corner"));
  return corners;
}

void add_simple_item(const json& item, StationPlan& plan) {
  // Older plans keep the last three parameters apart.
  std::vector<double> numbers;
  for (const char* key : {"params", "coordinate"}) {
    for (const json& value : list_in(item, key)) {
      if (!value.is_null() && !value.is_number()) throw InputError("each parameter must be a number or null");
      numbers.push_back(value.is_null() ? kUnset : value.get<double>());
    }
  }
  std::array<double, 7> params{};
  if (numbers.size() != params.size()) {
    throw InputError(fmt::format("there are {} parameters, but there must be 7", numbers.size()));
  }
  std::ranges::copy(numbers, params.begin());
  plan.add_item(number_in(item, "command"), number_in(item, "frame"), params);
}

/// The items that QGroundControl's LandingComplexItem::appendMissionItems makes.
void add_landing_pattern(const json& pattern, MissionCommand land, StationPlan& plan) {
  const bool above_home = flag_in(
      pattern, "altitudesAreRelative",
      flag_in(pattern, "loiterAltitudeRelative", true) || flag_in(pattern, "landAltitudeRelative", true));
  const auto add = [&](MissionCommand command, const std::array<double, 4>& params,
                       const char* place = nullptr) {
    std::array<double, 7> all{params[0], params[1], params[2], params[3]};
    ItemFrame frame = ItemFrame::kNoPosition;
    if (place != nullptr) {
      std::ranges::copy(as_numbers(member(pattern, place), place, 3), all.begin() + 4);
      frame = above_home ? ItemFrame::kAboveHome : ItemFrame::kAboveSea;
    }
    plan.add_item(static_cast<double>(command), static_cast<double>(frame), all);
  };
  add(MissionCommand::kLandStart, {});
  if (flag_in(pattern, "useDoChangeSpeed", false)) {
    add(MissionCommand::kChangeSpeed, {0, number_in(pattern, "finalApproachSpeed"), -1, 0});
  }
  if (flag_in(pattern, "stopTakingPhotos", false)) {
    add(MissionCommand::kTriggerDistance, {});
    add(kStopPhotos, {0, kUnset, kUnset, kUnset});
  }
  if (flag_in(pattern, "stopVideoPhotos", false)) add(kStopVideo, {0, kUnset, kUnset, kUnset});
  const char* approach =
      pattern.contains("loiterCoordinate") ? "loiterCoordinate" : "landingApproachCoordinate";
  if (flag_in(pattern, "useLoiterToAlt", true)) {
    const double radius = number_in(pattern, "loiterRadius");
    add(MissionCommand::kLoiterToAltitude,
        {1, flag_in(pattern, "loiterClockwise", true) ? radius : -radius, 0, 1}, approach);
  } else {
    add(MissionCommand::kWaypoint, {0, 0, 0, kUnset}, approach);
  }
  add(land, {0, 0, 0, land == MissionCommand::kVtolLand ? kUnset : 0}, "landCoordinate");
}

void add_item(const json& item, StationPlan& plan, ShapeList& shapes) {
  const std::string pattern = text_in(item, "complexItemType");
  if (pattern.empty()) return add_simple_item(item, plan);
  if (pattern == "fwLandingPattern") return add_landing_pattern(item, MissionCommand::kLand, plan);
  if (pattern == "vtolLandingPattern") return add_landing_pattern(item, MissionCommand::kVtolLand, plan);
  plan.items.push_back({.command = kPatternItem});
  if (item.contains("polygon")) shapes.add_feature([&] { shapes.add_polygon({polygon_in(item)}); });
}

void add_fences(const json& fences, StationPlan& plan) {
  const auto is_inclusion = [](const json& fence) {
    if (member(fence, "inclusion").is_null()) throw InputError("a fence must say whether it is an inclusion");
    return flag_in(fence, "inclusion", true);
  };
  for (const json& fence : list_in(fences, "polygons"))
    plan.add_fence(polygon_in(fence), is_inclusion(fence));
  for (const json& fence : list_in(fences, "circles")) {
    const json& circle = member(fence, "circle");
    plan.add_fence(place_in(member(circle, "center"), "center"), number_in(circle, "radius"),
                   is_inclusion(fence));
  }
  // The first version had one polygon, to stay inside.
  if (!list_in(fences, "polygon").empty()) plan.add_fence(polygon_in(fences), true);
}

}  // namespace

StationPlan read_qgc_plan(const json& root, ShapeList& shapes) {
  StationPlan plan;
  const json& mission = member(root, "mission");
  if (const json& home = list_in(mission, "plannedHomePosition"); !home.empty() && !home[0].is_null()) {
    plan.set_home(place_in(home, "plannedHomePosition"),
                  home.size() > 2 && home[2].is_number() ? home[2].get<double>() : 0);
  }
  int number = 0;
  for (const json& item : list_in(mission, "items")) {
    ++number;
    try {
      add_item(item, plan, shapes);
    } catch (const InputError& error) {
      throw InputError(fmt::format("in item {}, {}", number, error.what()));
    }
  }
  add_fences(member(root, "geoFence"), plan);
  return plan;
}

}  // namespace wayfield
