#include <fmt/format.h>

#include "wayfield/io/gis/station_plan.hpp"
#include "wayfield/io/gis/survey_files.hpp"
#include "wayfield/io/json.hpp"

namespace wayfield {
namespace {

// MAVLink's MAV_AUTOPILOT and MAV_TYPE.
constexpr int kArduPilotFirmware = 3;
constexpr int kPx4Firmware = 12;
constexpr int kFixedWingType = 1;
constexpr int kQuadrotorType = 2;
constexpr int kVtolType = 20;

constexpr int kParameterDecimals = 6;

struct Fence {
  bool inclusion = false;
  Polygon corners;  ///< Clockwise, as QGroundControl has them.
};

/// ArduPilot keeps an aircraft inside every inclusion, so of a fence in parts only the one flown in is given.
std::vector<Fence> fences_of(const Survey& survey) {
  std::vector<Fence> fences;
  const auto add = [&](bool inclusion, Polygon corners) {
    if (signed_size_of(corners) > 0) std::ranges::reverse(corners);
    fences.push_back({inclusion, std::move(corners)});
  };
  if (!survey.fence.empty()) {
    const auto gap = [&](const Region& part) { return gap_to(part.outline, survey.home); };
    add(true, std::ranges::min_element(survey.fence, {}, gap)->outline);
  }
  for (const Region& zone : survey.no_fly) add(false, zone.outline);
  return fences;
}

/// MAVLink's seven. ArduPilot refuses NaN in most commands, and takes 0 for its default.
std::array<double, 7> parameters_of(const MissionItem& item, const PlacedSurvey& placed) {
  const LatLon place = item.position ? placed.frame.world_from_local(*item.position) : LatLon{};
  std::array all{item.params[0], item.params[1],  item.params[2], item.params[3],
                 place.latitude, place.longitude, item.altitude};
  if (placed.job.autopilot == Autopilot::kArduPilot) {
    std::ranges::replace_if(
        all, [](double value) { return std::isnan(value); }, 0.0);
  }
  return all;
}

MissionItem home_of(const Survey& survey) {
  return {
      .frame = ItemFrame::kAboveSea, .position = survey.home, .altitude = survey.home_elevation.value_or(0)};
}

std::string waypoints_text(const std::vector<MissionItem>& items, const PlacedSurvey& placed) {
  std::string text = fmt::format("{} 110\n", kWaypointsHeader);
  // Mission Planner takes row 0 for home in a fence too.
  for (std::size_t row = 0; row <= items.size(); ++row) {
    const MissionItem item = row == 0 ? home_of(placed.survey) : items[row - 1];
    text += fmt::format("{}\t{:d}\t{}\t{}", row, row == 0, static_cast<int>(item.frame),
                        static_cast<int>(item.command));
    const std::array<double, 7> parameters = parameters_of(item, placed);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const int decimals = i == 4 || i == 5 ? kDegreeDecimals : kParameterDecimals;
      text += std::isnan(parameters[i]) ? "\tNaN" : fmt::format("\t{:.{}f}", parameters[i], decimals);
    }
    text += "\t1\n";
  }
  return text;
}

Json rounded_list(std::span<const double> numbers) {
  const double scale = std::pow(10, kDegreeDecimals);
  std::vector<Json> list;
  list.reserve(numbers.size());
  for (const double number : numbers) list.emplace_back(std::round(number * scale) / scale);
  return Json::list(list);
}

Json items_json(const std::vector<MissionItem>& items, const PlacedSurvey& placed) {
  std::vector<Json> list;
  list.reserve(items.size());
  for (const MissionItem& item : items) {
    list.push_back(Json::object()
                       .add("type", "SimpleItem")
                       .add("command", static_cast<int>(item.command))
                       .add("frame", static_cast<int>(item.frame))
                       .add("params", rounded_list(parameters_of(item, placed)))
                       .add("autoContinue", true)
                       .add("doJumpId", list.size() + 1));
  }
  return Json::list(list);
}

int vehicle_type_of(const Aircraft& aircraft, const std::vector<MissionItem>& items) {
  if (aircraft.hovers) return kQuadrotorType;
  const bool is_vtol = std::ranges::any_of(items, [](const MissionItem& item) {
    return item.command == MissionCommand::kVtolTakeoff || item.command == MissionCommand::kVtolLand;
  });
  return is_vtol ? kVtolType : kFixedWingType;
}

Json mission_json(const std::vector<MissionItem>& items, const PlacedSurvey& placed) {
  constexpr double kUsualHoverSpeed = 5;  // m/s; QGroundControl's own default
  const Aircraft& aircraft = placed.job.aircraft;
  const std::array<double, 7> home = parameters_of(home_of(placed.survey), placed);
  return Json::object()
      .add("version", 2)
      .add("firmwareType", placed.job.autopilot == Autopilot::kPx4 ? kPx4Firmware : kArduPilotFirmware)
      .add("vehicleType", vehicle_type_of(aircraft, items))
      .add("cruiseSpeed", aircraft.airspeed)
      .add("hoverSpeed", aircraft.hovers ? aircraft.airspeed : kUsualHoverSpeed)
      .add("plannedHomePosition", rounded_list(std::span(home).last(3)))
      .add("items", items_json(items, placed));
}

Json fence_json(const PlacedSurvey& placed) {
  std::vector<Json> polygons;
  for (const Fence& fence : fences_of(placed.survey)) {
    std::vector<Json> corners;
    for (const Vec2 corner : fence.corners) {
      const LatLon place = placed.frame.world_from_local(corner);
      corners.push_back(rounded_list(std::array{place.latitude, place.longitude}));
    }
    polygons.push_back(Json::object()
                           .add("version", 1)
                           .add("inclusion", fence.inclusion)
                           .add("polygon", Json::list(corners)));
  }
  return Json::object()
      .add("version", 2)
      .add("polygons", Json::list(polygons))
      .add("circles", Json::list({}));
}

}  // namespace

std::string mission_plan(const PlacedSurvey& placed, std::size_t sortie) {
  return Json::object()
             .add("fileType", "Plan")
             .add("version", 1)
             .add("groundStation", "Wayfield")
             .add("description", sortie_title(placed.survey, sortie))
             .add("mission", mission_json(placed.survey.sorties.at(sortie).items, placed))
             .add("geoFence", fence_json(placed))
             .add("rallyPoints", Json::object().add("version", 2).add("points", Json::list({})))
             .text() +
         "\n";
}

std::string mission_waypoints(const PlacedSurvey& placed, std::size_t sortie) {
  return waypoints_text(placed.survey.sorties.at(sortie).items, placed);
}

std::string fence_waypoints(const PlacedSurvey& placed) {
  std::vector<MissionItem> items;
  for (const Fence& fence : fences_of(placed.survey)) {
    for (const Vec2 corner : fence.corners) {
      items.push_back({.command = fence.inclusion ? kInclusionCorner : kExclusionCorner,
                       .frame = ItemFrame::kAboveSea,
                       .params = {static_cast<double>(fence.corners.size())},
                       .position = corner});
    }
  }
  return items.empty() ? "" : waypoints_text(items, placed);
}

std::string sortie_title(const Survey& survey, std::size_t sortie) {
  return fmt::format("Sortie {} of {}{}", sortie + 1, survey.sorties.size(),
                     survey.survey_only ? ", survey-only: it has no takeoff and no landing" : "");
}

}  // namespace wayfield
