#include "wayfield/survey/sortie_builder.hpp"

#include <fmt/core.h>

#include "wayfield/survey/heights.hpp"
#include "wayfield/survey/mission_items.hpp"

namespace wayfield {
namespace {

constexpr int kMostTriesToClimb = 3;

template <typename Value>
void append(std::vector<Value>& values, const std::vector<Value>& more) {
  values.insert(values.end(), more.begin(), more.end());
}

/// From the first lead-in to the end of the last line.
FlightPath flight_over(const FlightRules& rules, std::span<const Stage> stages) {
  FlightPath path;
  for (const Stage& stage : stages) {
    append(path, flight_along(rules, stage.line));
    if (&stage != &stages.back()) append(path, stage.onward);
  }
  return path;
}

/// As much of the straight way from `from` by `offset` as the airspace allows, or nothing.
std::optional<Segment> room_from(const Airspace& airspace, Vec2 from, Vec2 offset) {
  if (norm(offset) == 0) return {};
  const std::vector<Segment> parts = airspace.allowed_parts({from, from + offset});
  if (parts.empty() || parts[0].from != from || distance(from, parts[0].to) < 1) return {};
  return parts[0];
}

std::vector<HeightMark> marks_of(std::span<const AirWaypoint> waypoints, double start) {
  std::vector<HeightMark> marks;
  for (const AirWaypoint& waypoint : waypoints)
    marks.push_back({waypoint.progress - start, waypoint.altitude});
  return marks;
}

std::vector<Vec2> breaches_of(std::span<const AirWaypoint> waypoints) {
  std::vector<Vec2> breaches;
  for (const AirWaypoint& waypoint : waypoints) {
    if (waypoint.breach) breaches.push_back(*waypoint.breach);
  }
  return breaches;
}

}  // namespace

std::optional<Gate> SortieBuilder::start() const {
  if (!setting_.has_home) return {};
  return ends_ ? ends_->takeoff.gate : Gate{setting_.home};
}

std::optional<Gate> SortieBuilder::finish() const { return ends_ ? ends_->landing.gate : start(); }

std::optional<SortieDraft> SortieBuilder::draft(std::span<const Stage> stages) {
  std::optional<SortieDraft> draft;
  if (setting_.has_home) {
    std::optional<FlightPath> path = way_from_home(entry_of(setting_.rules, stages.front().line));
    const std::optional<FlightPath> back = transit_.between(exit_of(stages.back().line), *finish());
    if (!path || !back) return {};
    append(*path, flight_over(setting_.rules, stages));
    append(*path, *back);
    draft = draft_from_home(std::move(*path));
  } else {
    draft = draft_without_home(stages);
  }
  for (const Stage& stage : stages) draft->lines.push_back(stage.line);
  return draft;
}

// With no landing between them, one sortie flies on from the last, so that the whole track has no corner.
std::optional<FlightPath> SortieBuilder::way_from_home(const Gate& entry) {
  const std::optional<FlightPath> onward = overhead_ ? transit_.between(*overhead_, entry) : std::nullopt;
  return onward ? onward : transit_.between(*start(), entry);
}

// The mission is longer than the track: it lets an aircraft from anywhere line up, and runs on to stop the
// camera.
SortieDraft SortieBuilder::draft_without_home(std::span<const Stage> stages) const {
  const FlightRules& rules = setting_.rules;
  SortieDraft draft{.path = flight_over(rules, stages)};
  append(draft.path, stages.back().onward);
  draft.duration = duration_of(draft.path);

  FlightPath flown;
  const Gate entry = entry_of(rules, stages.front().line);
  const double line_up = 6 * rules.aircraft.turn_radius() * (1 + norm(rules.wind) / rules.aircraft.airspeed);
  const auto run_in = room_from(rules.airspace, entry.position, -line_up * direction(*entry.course));
  if (run_in && setting_.known_ground_at(run_in->to))
    flown.push_back(straight_flight(rules, {run_in->to, run_in->from}));
  draft.path_start = duration_of(flown);
  append(flown, draft.path);
  if (stages.back().onward.empty() && !rules.aircraft.hovers) {
    const Vec2 course = direction(*exit_of(stages.back().line).course);
    const double run_out = run_out_of(setting_, rules.speed_along(course));
    if (const auto room = room_from(setting_.limits, stages.back().line.to, run_out * course))
      flown.push_back(straight_flight(rules, *room));
  }

  draft.waypoints = waypoints_for(setting_, flown);
  set_heights(setting_, flown, {}, draft.waypoints);
  std::span<const AirWaypoint> mission = draft.waypoints;
  while (mission.back().shutter != Shutter::kStop) mission = mission.first(mission.size() - 1);
  draft.items = items_for(setting_, mission);
  return draft;
}

SortieDraft SortieBuilder::draft_from_home(FlightPath path) {
  const Aircraft& aircraft = setting_.job.aircraft;
  // A multirotor climbs on the spot to whatever height the route starts at.
  const EndHeights heights =
      ends_ && !aircraft.hovers ? EndHeights{ends_->takeoff.altitude, ends_->landing.altitude} : EndHeights{};
  std::vector<AirWaypoint> waypoints;
  for (int tries = 0;; ++tries) {
    waypoints = waypoints_for(setting_, path);
    const std::optional<Shortfall> shortfall = set_heights(setting_, path, heights, waypoints);
    if (!shortfall) break;
    if (tries == kMostTriesToClimb) {
      throw Unflyable(fmt::format(
          "the ground {} is too high to clear within the {} limit", setting_.place_of(shortfall->place),
          shortfall->climb > shortfall->descent ? "takeoff's climb" : "approach's sink"));
    }
    const FlightPath climb = laps_through(*start(), shortfall->climb);
    path.insert(path.begin(), climb.begin(), climb.end());
    append(path, laps_through(*finish(), shortfall->descent));
  }

  SortieDraft draft{
      .waypoints = waypoints, .items = items_with_ends(waypoints), .duration = duration_of(path)};
  draft.path = std::move(path);
  if (ends_) {
    draft.duration += ends_->takeoff.track.back().time + ends_->landing.track.back().time +
                      vertical_time(aircraft, ends_->takeoff.altitude, waypoints.front().altitude) +
                      vertical_time(aircraft, waypoints.back().altitude, ends_->landing.altitude);
  }
  return draft;
}

/// Circuits that last `time` at least, to the side where the ground is lower.
FlightPath SortieBuilder::laps_through(const Gate& gate, double time) {
  if (time < 1e-6) return {};
  const FlightRules& rules = setting_.rules;
  const Vec2 course = direction(*gate.course);
  // Wider than the tightest turn in this wind, so that each half is a plain turn.
  const double width =
      2.2 * rules.aircraft.turn_radius() * (1 + kPi / 2 * norm(rules.wind) / rules.aircraft.airspeed);
  std::array sides{gate.position + width * left_of(course), gate.position - width * left_of(course)};
  std::ranges::stable_sort(sides, {},
                           [&](Vec2 side) { return setting_.known_ground_at(side).value_or(kInfinity); });
  for (const Vec2 side : sides) {
    const Gate turn{side, heading_of(-course)};
    std::optional<FlightPath> lap = transit_.between(gate, turn);
    const std::optional<FlightPath> back = transit_.between(turn, gate);
    if (!lap || !back) continue;
    append(*lap, *back);
    FlightPath laps;
    for (int count = static_cast<int>(std::ceil(time / duration_of(*lap))); count > 0; --count)
      append(laps, *lap);
    return laps;
  }
  throw Unflyable(fmt::format("the aircraft must circle {} to change height, and the airspace leaves no room",
                              setting_.place_of(gate.position)));
}

std::vector<MissionItem> SortieBuilder::items_with_ends(std::span<const AirWaypoint> waypoints) const {
  if (!ends_) return items_for(setting_, waypoints);
  // A fixed wing's ends have items of their own at the gates.
  if (!setting_.job.aircraft.hovers) {
    waypoints = waypoints.subspan(1);
    if (waypoints.back().shutter == Shutter::kAsBefore) waypoints = waypoints.first(waypoints.size() - 1);
  }
  std::vector<MissionItem> items = ends_->takeoff.items;
  append(items, items_for(setting_, waypoints));
  append(items, ends_->landing.items);
  return items;
}

Sortie SortieBuilder::complete(SortieDraft draft) {
  if (const Manoeuvre& last = draft.path.back(); !ends_ && !setting_.job.aircraft.hovers)
    overhead_ = Gate{setting_.home, heading_of(last.velocity_at(last.duration))};
  Sortie sortie{.items = std::move(draft.items),
                .lines = std::move(draft.lines),
                .breaches = breaches_of(draft.waypoints)};
  std::vector<FlightPoint> track;
  if (ends_) {
    track = ends_->takeoff.track;
    add_vertical(track, setting_.job.aircraft, draft.waypoints.front().altitude);
  }
  add_flight(track, setting_, draft.path, marks_of(draft.waypoints, draft.path_start));
  if (ends_) {
    add_vertical(track, setting_.job.aircraft, ends_->landing.altitude);
    add_rest_of(track, ends_->landing.track);
  }
  require_under_ceiling(setting_, track, draft.waypoints);

  sortie.duration = track.back().time;
  for (std::size_t i = 1; i < track.size(); ++i)
    sortie.length += distance(track[i - 1].position, track[i].position);
  sortie.photos = photos_along(track, setting_.imaging.trigger_distance);
  if (setting_.has_home) sortie.unsafe_returns = unsafe_returns_of(track, setting_.home, setting_.limits);
  sortie.track = thinned(track);
  return sortie;
}

}  // namespace wayfield
