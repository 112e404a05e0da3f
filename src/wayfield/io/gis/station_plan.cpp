#include "wayfield/io/gis/station_plan.hpp"

#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/degrees.hpp"

namespace wayfield {
namespace {

constexpr int kCircleCorners = 24;      // Within 1% of the radius, and few enough for an autopilot's memory.
constexpr double kLargestRadius = 1e6;  // m
constexpr std::size_t kMostItems = 65'535;  // As MAVLink counts them.
constexpr std::size_t kMostFences = 1000;
constexpr std::size_t kMostFenceCorners = 65'535;
constexpr int kLastNavigationCommand = 95;
constexpr MissionCommand kJump{177};
constexpr MissionCommand kJumpToTag{601};
constexpr MissionCommand kVtolTransition{3000};

bool may_have_position(MissionCommand command) {
  constexpr std::array kDelaysAndModes{20, 92, 93};
  const int number = static_cast<int>(command);
  return command == MissionCommand::kLandStart ||
         (number < kLastNavigationCommand &&
          std::ranges::find(kDelaysAndModes, number) == kDelaysAndModes.end());
}

/// MAVLink has a second number for each global frame.
ItemFrame frame_of(double number) {
  if (number == 0 || number == 5) return ItemFrame::kAboveSea;
  if (number == 2) return ItemFrame::kNoPosition;
  if (number == 3 || number == 6) return ItemFrame::kAboveHome;
  if (number == 10 || number == 11) return ItemFrame::kAboveTerrain;
  throw InputError(fmt::format("the frame is {}, but must be above sea level, home or the terrain", number));
}

bool is_takeoff(const MissionItem& item) {
  return item.command == MissionCommand::kTakeoff || item.command == MissionCommand::kVtolTakeoff;
}

bool is_landing(const MissionItem& item) {
  return item.command == MissionCommand::kLand || item.command == MissionCommand::kVtolLand;
}

bool is_jump(const MissionItem& item) { return item.command == kJump || item.command == kJumpToTag; }

std::vector<MissionItem> takeoff_of(const std::vector<MissionItem>& items) {
  const auto takeoff = std::ranges::find_if(items, is_takeoff);
  if (takeoff == items.end()) return {};
  const bool transitions = takeoff + 1 != items.end() && takeoff[1].command == kVtolTransition;
  return {takeoff, takeoff + (transitions ? 2 : 1)};
}

std::vector<MissionItem> landing_of(const std::vector<MissionItem>& items) {
  const auto land = std::find_if(items.rbegin(), items.rend(), is_landing);
  if (land == items.rend()) return {};
  const auto other_flying = std::find_if(land + 1, items.rend(), [](const MissionItem& item) {
    return item.command == kPatternItem || is_takeoff(item) || is_landing(item);
  });
  auto first = std::ranges::find(land, other_flying, MissionCommand::kLandStart, &MissionItem::command);
  if (first == other_flying) {
    first = std::find_if(land + 1, other_flying, [](const MissionItem& item) { return item.position; });
  }
  return {(first == other_flying ? land : first).base() - 1, land.base()};
}

}  // namespace

void StationPlan::set_home(Vec2 degrees, double elevation) {
  if (degrees == Vec2{}) return;
  require_degrees(degrees);
  home = degrees;
  if (std::isfinite(elevation) && elevation != 0) home_elevation = elevation;
}

void StationPlan::add_item(double command, double frame, const std::array<double, 7>& params) {
  if (items.size() >= kMostItems)
    throw InputError(fmt::format("a plan may have {} items at most", kMostItems));
  require_within("the command", command, 0, 65'535);
  MissionItem item{.command = static_cast<MissionCommand>(command),
                   .frame = ItemFrame::kNoPosition,
                   .params = {params[0], params[1], params[2], params[3]},
                   .altitude = std::isfinite(params[6]) ? params[6] : 0};
  if (may_have_position(item.command)) {
    item.frame = frame_of(frame);
    // Both 0 and NaN mean where the aircraft is.
    const Vec2 degrees = degrees_of({params[4], params[5]});
    if (degrees != Vec2{} && !(std::isnan(degrees.x) && std::isnan(degrees.y))) {
      require_degrees(degrees);
      item.position = degrees;
    }
  }
  items.push_back(item);
}

void StationPlan::add_fence(Polygon corners, bool inclusion) {
  fence_corners += corners.size();
  if (inclusions.size() + exclusions.size() == kMostFences || fence_corners > kMostFenceCorners) {
    throw InputError(fmt::format("a plan may have {} fences at most, with {} corners in all", kMostFences,
                                 kMostFenceCorners));
  }
  std::ranges::for_each(corners, require_degrees);
  if (!encloses_ground(corners)) throw InputError("a fence needs three corners that are not in one line");
  (inclusion ? inclusions : exclusions).push_back({std::move(corners)});
}

void StationPlan::add_fence(Vec2 centre, double radius, bool inclusion) {
  require_degrees(centre);
  require_within("a fence's radius", radius, 0.1, kLargestRadius);
  const LocalFrame frame(place_of(centre));
  const double reach = inclusion ? radius : radius / std::cos(kPi / kCircleCorners);
  Polygon corners(kCircleCorners);
  for (int i = 0; i < kCircleCorners; ++i) {
    corners[i] = degrees_of(frame.world_from_local(reach * direction(2 * kPi * i / kCircleCorners)));
  }
  add_fence(std::move(corners), inclusion);
}

OwnEnds ends_of(const std::vector<MissionItem>& items, std::vector<std::string>& notes) {
  OwnEnds ends{.takeoff = takeoff_of(items), .landing = landing_of(items)};
  if (std::erase_if(ends.landing, is_jump) > 0) {
    notes.emplace_back("The plan's landing has a jump, which is left out: its items are flown in order.");
  }
  if (std::ranges::count_if(items, is_landing) > 1) {
    notes.emplace_back("The plan has several landings, and the last is used.");
  }
  return ends;
}

}  // namespace wayfield
