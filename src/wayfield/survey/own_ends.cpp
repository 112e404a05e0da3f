#include "wayfield/survey/own_ends.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/survey/autopilot.hpp"
#include "wayfield/survey/end_legs.hpp"
#include "wayfield/survey/mission_items.hpp"
#include "wayfield/survey/open_sky.hpp"
#include "wayfield/survey/turn_corners.hpp"

namespace wayfield {
namespace {

/// m; a takeoff item nearer to home than this shows no direction.
constexpr double kAtHome = 10;

struct Place {
  Vec2 position;
  double altitude;  ///< m above home
};

bool is_takeoff(const MissionItem& item) {
  return item.command == MissionCommand::kTakeoff || item.command == MissionCommand::kVtolTakeoff;
}
bool is_landing(const MissionItem& item) {
  return item.command == MissionCommand::kLand || item.command == MissionCommand::kVtolLand;
}

double altitude_of(const SurveySetting& setting, const MissionItem& item, OwnEnd which) {
  if (item.frame == ItemFrame::kAboveTerrain)
    return item.altitude + setting.ground_at(item.position.value_or(setting.home));
  if (item.frame != ItemFrame::kAboveSea) return item.altitude;
  const std::optional<double> home =
      setting.job.home_elevation ? setting.job.home_elevation : setting.home_elevation;
  if (!home)
    throw OwnEndError(which,
                      "your plan has heights above sea level, but does not give the height of its home");
  return item.altitude - *home;
}

/// Where the navigation items lead. The others, such as DO_LAND_START, may have a position that is not flown
/// to.
std::vector<Place> places_of(const SurveySetting& setting, std::span<const MissionItem> items, OwnEnd which) {
  constexpr int kLastNavigationCommand = 95;
  std::vector<Place> places;
  for (const MissionItem& item : items) {
    if (!item.position || static_cast<int>(item.command) > kLastNavigationCommand) continue;
    if (!places.empty() && distance(places.back().position, *item.position) < 1) places.pop_back();
    places.push_back({*item.position, altitude_of(setting, item, which)});
  }
  return places;
}

/// Flies on from the end of the track through each place, already pointing at the next. Returns the last
/// gate.
Gate fly_through(const SurveySetting& setting, Gate gate, std::span<const Place> places,
                 std::vector<FlightPoint>& track) {
  // The autopilot knows no buffer, and goes round nothing.
  const FlightRules open_sky{.aircraft = setting.job.aircraft, .wind = setting.job.wind};
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Vec2 way = i + 1 < places.size() ? places[i + 1].position - places[i].position
                                           : places[i].position - gate.position;
    const Gate next{places[i].position, open_sky.aircraft.hovers ? std::optional<double>() : heading_of(way)};
    const bool is_lined_up = gate.course &&
                             std::abs(wrapped(*gate.course - next.course.value_or(0))) < 1e-9 &&
                             i + 1 == places.size();
    const std::optional<FlightPath> path =
        is_lined_up ? FlightPath{straight_flight(open_sky, {gate.position, next.position})}
                    : direct_way(open_sky, gate, next);
    WAYFIELD_ASSERT(path);
    double moving = 0;
    for (const Manoeuvre& piece : *path) moving += moving_time_of(piece);
    add_flight(track, setting, *path, {{{0, track.back().altitude}, {moving, places[i].altitude}}});
    gate = next;
  }
  return gate;
}

void require_clear(const SurveySetting& setting, const FlightEnd& end, OwnEnd which) {
  const std::string_view name = which == OwnEnd::kTakeoff ? "your plan's takeoff" : "your plan's landing";
  if (const std::optional<std::string> obstacle = obstacle_to(setting, end, name))
    throw Unflyable(*obstacle, which);
  const std::vector<Place> places = places_of(setting, end.items, which);
  for (std::size_t i = 1; i < places.size(); ++i) {
    if (!setting.limits.allows(Segment{places[i - 1].position, places[i].position}))
      throw Unflyable(fmt::format("the leg of {} to the item {} breaks the fence", name,
                                  setting.place_of(places[i].position)),
                      which);
  }
  for (const MissionItem& item : end.items) {
    if (!item.position || setting.limits.is_open()) continue;
    const double radius = item.command == MissionCommand::kLoiterToAltitude ? std::abs(item.params[1]) : 0;
    if (setting.limits.clearance_at(*item.position) <= (std::isnan(radius) ? 0 : radius))
      throw Unflyable(
          fmt::format("an item of {} breaks the fence {}", name, setting.place_of(*item.position)), which);
  }
}

void warn_of_steep_glide(const Place& from, const Place& to, std::vector<std::string>& warnings) {
  const double slope = std::atan2(from.altitude - to.altitude, distance(from.position, to.position));
  if (slope <= kSteepestGlide + to_radians(0.1)) return;
  warnings.push_back(
      fmt::format("Your plan's landing descends at {:.1f}°. PX4 refuses more than FW_LND_ANG, which is 5° "
                  "unless you changed it.",
                  to_degrees(slope)));
}

}  // namespace

FlightEnd own_takeoff(const SurveySetting& setting, double usual_course) {
  const std::vector<MissionItem>& items = setting.job.own_ends.takeoff;
  const auto takeoff = std::ranges::find_if(items, is_takeoff);
  if (takeoff == items.end()) throw OwnEndError(OwnEnd::kTakeoff, "your plan's takeoff has no takeoff item");
  const double height = altitude_of(setting, *takeoff, OwnEnd::kTakeoff);
  try {
    require_positive("the height of your plan's takeoff", height);
  } catch (const InputError& error) {
    throw OwnEndError(OwnEnd::kTakeoff, error.what());
  }
  const Vec2 way = takeoff->position.value_or(setting.home) - setting.home;
  FlightEnd end = climb_out(setting, norm(way) > kAtHome ? heading_of(way) : usual_course, height,
                            setting.job.aircraft.hovers || takeoff->command == MissionCommand::kVtolTakeoff);
  end.gate = fly_through(setting, end.gate, places_of(setting, {takeoff + 1, items.end()}, OwnEnd::kTakeoff),
                         end.track);
  end.altitude = end.track.back().altitude;
  end.items = items;
  extend_takeoff(setting, end);
  require_clear(setting, end, OwnEnd::kTakeoff);
  return end;
}

FlightEnd own_landing(const SurveySetting& setting, std::vector<std::string>& warnings) {
  const SurveyJob& job = setting.job;
  const std::vector<MissionItem>& items = job.own_ends.landing;
  const auto land = std::ranges::find_if(items, is_landing);
  if (land == items.end()) throw OwnEndError(OwnEnd::kLanding, "your plan's landing has no landing item");
  const bool is_vtol =
      land->command == MissionCommand::kVtolLand ||
      std::ranges::count(job.own_ends.takeoff, MissionCommand::kVtolTakeoff, &MissionItem::command) > 0;
  const bool vertical = job.aircraft.hovers || is_vtol;
  std::vector<Place> places = places_of(setting, {items.begin(), land}, OwnEnd::kLanding);
  // Without a position, it lands where it is.
  const Vec2 spot = land->position.value_or(places.empty() ? setting.home : places.back().position);
  const double ground = setting.ground_at(spot);
  const bool has_approach = !places.empty() && distance(places.back().position, spot) >= 1;
  if (!vertical && !has_approach) {
    throw OwnEndError(
        OwnEnd::kLanding,
        "your plan's landing has no approach waypoint, so its heading is not known: add one, or give the "
        "landing's point and heading with --landing");
  }
  if (!vertical) {
    if (job.autopilot == Autopilot::kPx4)
      warn_of_steep_glide(places.back(), {spot, altitude_of(setting, *land, OwnEnd::kLanding)}, warnings);
    places.push_back({spot, ground});
  } else if (has_approach || places.empty()) {
    places.push_back({spot, places.empty() ? ground + job.altitude : places.back().altitude});
  }

  FlightEnd end{.items = items, .gate = {places[0].position}, .altitude = places[0].altitude};
  const double course = heading_of(places.size() > 1 ? places[1].position - places[0].position : -job.wind);
  if (!job.aircraft.hovers) end.gate.course = course;
  end.track = {{0, end.gate.position, course, end.altitude, setting.ground_at(end.gate.position)}};
  fly_through(setting, end.gate, std::span(places).subspan(1), end.track);
  add_vertical(end.track, job.aircraft, ground);
  if (!vertical && std::ranges::count(items, MissionCommand::kLandStart, &MissionItem::command) == 0)
    end.items.insert(end.items.begin(), command_item(MissionCommand::kLandStart));
  extend_landing(setting, end);
  require_clear(setting, end, OwnEnd::kLanding);
  return end;
}

}  // namespace wayfield
