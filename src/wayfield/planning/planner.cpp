#include "wayfield/planning/planner.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "wayfield/core/error.hpp"
#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/leg.hpp"
#include "wayfield/planning/refusal.hpp"
#include "wayfield/planning/smoothing.hpp"
#include "wayfield/planning/speed_profile.hpp"

namespace wayfield {
namespace {

constexpr double kDensityCorridorWidth = 2;  // m, as published
/// No map has more room than this, in cells, so larger wishes change nothing.
constexpr double kLargestRadius = OccupancyGrid::kMaxSide;

PlannerOptions completed(PlannerOptions options, const GroundVehicle& vehicle) {
  vehicle.validate();
  options.preferred_clearance =
      options.preferred_clearance.value_or(vehicle.clearance + vehicle.footprint.inscribed_radius());
  require_not_negative("preferred clearance", *options.preferred_clearance);
  if (options.flow) {
    require_within("samples", options.flow->samples, 1, FlowOptions::kMaxSamples);
    require_within("routes", options.flow->routes, 1, FlowOptions::kMaxRoutes);
  }
  return options;
}

/// With enough unknown space round it for a route to pass outside anything on it.
OccupancyGrid with_room_outside(OccupancyGrid map, double radius) {
  const double margin = 2 * radius / map.frame().resolution() + 2;
  const Vec2 corner{margin, margin};
  map.grow_to_hold(std::array{map.frame().map_from_grid(-corner),
                              map.frame().map_from_grid(corner_of(map.cells().high) + corner)});
  return map;
}

/// The heading halfway between two legs, if a curve should join them.
std::optional<double> heading_through(const Leg& before, const Leg& after) {
  constexpr double kSharpestCurve = to_radians(150);
  const Polyline& in = before.route.line;
  const Polyline& out = after.route.line;
  if (in.size() < 2 || out.size() < 2 || !after.departure.track.empty()) return std::nullopt;
  const Vec2 arriving = in.back() - in[in.size() - 2];
  const double turn = angle_between(arriving, out[1] - out[0]);
  if (std::abs(turn) > kSharpestCurve) return std::nullopt;
  return wrapped(heading_of(arriving) + turn / 2);
}

}  // namespace

struct Planner::State {
  State(const OccupancyGrid& map, GroundVehicle vehicle_in, const PlannerOptions& options_in)
      : vehicle(std::move(vehicle_in)),
        options(options_in),
        frame(map.frame()),
        first_blocked(options.allow_unknown ? Occupancy::kOccupied : Occupancy::kUnknown),
        field(map, first_blocked),
        checker(field, vehicle.footprint.scaled(in_cells(1)), in_cells(vehicle.clearance)),
        band(band_options()),
        router(field, router_options()) {}

  [[nodiscard]] double in_cells(double metres) const { return metres / frame.resolution(); }

  [[nodiscard]] BandOptions band_options() const {
    const double wished =
        checker.hull().enclosing_radius() + in_cells(options.preferred_clearance.value_or(0));
    const double preferred = std::max(std::min(wished, kLargestRadius), checker.safe_radius());
    // The tightest curve that the vehicle takes at full speed.
    const double turning_radius = in_cells(vehicle.limits.max_speed / vehicle.limits.max_turn_rate);
    const bool shortest = options.preferred_clearance == 0;
    const double stiffness = std::max(shortest ? std::min(turning_radius, preferred) : turning_radius, 0.25);
    return {checker.safe_radius(), preferred, std::min(stiffness, kLargestRadius)};
  }

  [[nodiscard]] RouterOptions router_options() const {
    RouterOptions result{checker.hull().enclosing_radius(), band.safe_radius, band.preferred_radius};
    if (options.heuristic == Heuristic::kDensity) result.density_corridor = in_cells(kDensityCorridorWidth);
    result.flow = options.flow;
    return result;
  }

  [[nodiscard]] Pose2 grid_from_map(const Pose2& pose) const {
    return {frame.grid_from_map(pose.position), wrapped(pose.heading - frame.origin().heading)};
  }

  [[nodiscard]] Terminal terminal_at(const Waypoint& waypoint) const {
    require_finite("a waypoint's x", waypoint.x);
    require_finite("a waypoint's y", waypoint.y);
    require_finite("a waypoint's heading", waypoint.heading.value_or(0));
    const Pose2 pose = grid_from_map({waypoint.position(), waypoint.heading.value_or(0)});
    return {pose.position, waypoint.heading ? std::optional(pose.heading) : std::nullopt};
  }

  /// Every piece has passed the checker, and the pieces meet where any pivot is safe.
  [[nodiscard]] Track drive(const Leg& leg, std::optional<double> heading_before,
                            std::optional<double> heading_after) const {
    EndHeadings headings{leg.departure.free_end.heading, leg.arrival.free_end.heading};
    if (!headings.start) headings.start = heading_before;
    if (!headings.goal) headings.goal = heading_after;
    Track track = leg.departure.track;
    append(track, smooth(checker, leg.route.line, headings, band));
    append(track, leg.arrival.track);
    return track;
  }

  /// In metres, with the waypoints to the last bit as the user gave them.
  [[nodiscard]] Track map_from_grid(Track track, const Waypoint& start, const Waypoint& goal) const {
    const Vec2 first = track.front().position;
    const Vec2 last = track.back().position;
    for (Pose2& pose : track) {
      pose.position = pose.position == last    ? goal.position()
                      : pose.position == first ? start.position()
                                               : frame.map_from_grid(pose.position);
      pose.heading = wrapped(pose.heading + frame.origin().heading);
    }
    return track;
  }

  [[nodiscard]] FlowPicture map_from_grid(FlowPicture picture) const {
    for (FlowPicture::Patch& patch : picture.patches) {
      patch.centre = frame.map_from_grid(patch.centre);
      patch.side *= frame.resolution();
    }
    for (Polyline& line : picture.streamlines) line = frame.all_in_map(std::move(line));
    picture.samples = frame.all_in_map(std::move(picture.samples));
    return picture;
  }

  /// Hands on what the flow planner found besides the route.
  void add_flow(Plan& plan, std::span<Leg> legs, std::span<const Waypoint> waypoints) const {
    for (Leg& leg : legs) {
      if (leg.route.picture) plan.flow_pictures.push_back(map_from_grid(std::move(*leg.route.picture)));
    }
    if (legs.size() > 1) return;
    for (Polyline& line : legs.front().route.alternatives) {
      const Track track = drive({legs.front().departure, {std::move(line)}, legs.front().arrival}, {}, {});
      plan.alternatives.push_back(
          time_track(map_from_grid(track, waypoints[0], waypoints[1]), vehicle.limits));
    }
  }

  GroundVehicle vehicle;
  PlannerOptions options;
  GridFrame frame;
  Occupancy first_blocked;
  DistanceField field;
  PathChecker checker;
  BandOptions band;
  Router router;
  std::vector<CellChange> waiting;  ///< For the update that is under way to end.
};

Planner::Planner(const OccupancyGrid& map, const GroundVehicle& vehicle, const PlannerOptions& options) {
  const PlannerOptions used = completed(options, vehicle);
  if (used.allow_unknown) {
    const double clearance = std::max(vehicle.clearance, used.preferred_clearance.value_or(0));
    state_ = std::make_unique<State>(with_room_outside(map, vehicle.footprint.enclosing_radius() + clearance),
                                     vehicle, used);
  } else {
    state_ = std::make_unique<State>(map, vehicle, used);
  }
}

Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

Plan Planner::plan(const Waypoint& start, const Waypoint& goal) const {
  return plan(std::array{start, goal});
}

Plan Planner::plan(std::span<const Waypoint> waypoints) const {
  if (waypoints.size() < 2) {
    throw InputError(fmt::format("a route has {} waypoints, but needs a start and a goal", waypoints.size()));
  }
  const State& state = *state_;
  const Refusals refusals(state.checker, state.frame, waypoints, state.options.allow_unknown);
  std::vector<Terminal> terminals;
  for (const Waypoint& waypoint : waypoints) {
    terminals.push_back(state.terminal_at(waypoint));
    if (auto refusal = refusals.of_waypoint(terminals.size() - 1, terminals.back())) return *refusal;
  }

  Plan plan;
  std::vector<Leg> legs;
  for (std::size_t i = 0; i + 1 < terminals.size(); ++i) {
    Terminal& goal = terminals[i + 1];
    const Leg& leg = legs.emplace_back(
        find_leg(state.checker, state.router, terminals[i], {goal.position, goal.heading, true}));
    if (!leg.exists()) return refusals.of_leg(i, leg);
    plan.expanded_nodes += leg.route.expanded_nodes;
    // A tight place may have no room to turn, so the next leg starts as this one ends.
    goal.heading =
        leg.arrival.track.empty() ? leg.arrival.free_end.heading : leg.arrival.track.back().heading;
  }

  Track track;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const auto before = track.empty() ? std::nullopt : std::optional(track.back().heading);
    const auto after = i + 1 < legs.size() ? heading_through(legs[i], legs[i + 1]) : std::nullopt;
    const Track driven = state.drive(legs[i], before, after);
    if (!driven.empty()) append(track, state.map_from_grid(driven, waypoints[i], waypoints[i + 1]));
  }
  if (track.empty()) track.push_back({waypoints.front().position()});
  plan.path = time_track(track, state.vehicle.limits);
  state.add_flow(plan, legs, waypoints);
  return plan;
}

std::optional<FlowField> Planner::flow_to(Vec2 goal, const FlowScope& scope) const {
  const State& state = *state_;
  const Vec2 end = state.terminal_at({goal.x, goal.y}).position;
  if (!state.field.holds(end) ||
      state.checker.collides(clearance_of(state.field, end) - state.checker.hull().inscribed_radius()))
    return std::nullopt;
  std::optional<FlowTrip> trip;
  if (scope.from) {
    trip = {state.terminal_at({scope.from->x, scope.from->y}).position, {}, scope.most_squares};
    for (const Vec2 point : scope.way) trip->way.push_back(state.terminal_at({point.x, point.y}).position);
  }
  std::vector<Eddy> eddies;
  for (const Mover& mover : scope.movers) {
    require_finite("a mover's place, speed and radius",
                   norm(mover.position) + norm(mover.velocity) + mover.radius);
    const Segment way = FlowScope::way_of(mover);
    eddies.push_back({{state.frame.grid_from_map(way.from), state.frame.grid_from_map(way.to)},
                      state.in_cells(mover.radius)});
  }
  std::shared_ptr<const Flow> flow = state.router.flows().flow_to(end, trip, eddies);
  if (!flow) return std::nullopt;
  // About the tightest curve at full speed, so that the vehicle need seldom slow down.
  const MotionLimits& limits = state.vehicle.limits;
  return FlowField(std::move(flow), state.frame, limits.max_speed / limits.max_turn_rate);
}

void Planner::update(std::span<const MapChange> changes) {
  update_in_part(changes, std::numeric_limits<std::int32_t>::max());
  if (!state_->waiting.empty()) update({});
}

bool Planner::update_in_part(std::span<const MapChange> changes, std::int64_t most_cells) {
  State& state = *state_;
  for (const MapChange& change : changes) {
    const Vec2 position = state.frame.grid_from_map(change.position);
    if (state.field.holds(position))
      state.waiting.push_back({cell_at(position), change.occupancy >= state.first_blocked});
  }
  if (!state.field.is_updating()) state.field.begin_update(std::exchange(state.waiting, {}));
  state.router.update(state.field.go_on_updating(most_cells));
  return !state.field.is_updating();
}

double Planner::clearance_at(const Pose2& pose, double limit) const {
  return state_->checker.min_clearance(std::array{state_->grid_from_map(pose)}, state_->in_cells(limit)) *
         state_->frame.resolution();
}

double Planner::min_clearance(const Path& path) const {
  Track track;
  for (const PathPoint& point : path) track.push_back(state_->grid_from_map({point.position, point.heading}));
  return state_->checker.min_clearance(track) * state_->frame.resolution();
}

const GroundVehicle& Planner::vehicle() const { return state_->vehicle; }
const PlannerOptions& Planner::options() const { return state_->options; }

}  // namespace wayfield
