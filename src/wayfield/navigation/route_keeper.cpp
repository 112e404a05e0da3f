#include "wayfield/navigation/route_keeper.hpp"

#include <array>
#include <utility>

#include "wayfield/planning/speed_profile.hpp"

namespace wayfield {
namespace {

constexpr double kRetryInterval = 0.5;    // s, when there is no route
constexpr double kShortcutInterval = 2;   // s
constexpr double kDoubtBeforeDetour = 1;  // s
/// Of the period. It takes about a fiftieth of that time.
constexpr double kCellsUpdatedASecond = 1.6e7;

/// The planner sees a disc, which is quick to plan for; the hull's true shape is the controller's concern.
/// Marks reach a cell or two past what they stand for, and a polygon can give up some of its corners' room to
/// that.
Planner planner_for(const OccupancyGrid& map, const GroundVehicle& vehicle, bool allow_unknown) {
  const Footprint& hull = vehicle.footprint;
  const double allowance =
      std::min((hull.enclosing_radius() - hull.inscribed_radius()) / 2, map.frame().resolution());
  GroundVehicle disc = vehicle;
  disc.footprint = Footprint::disc(hull.enclosing_radius() - allowance);
  return {map,
          disc,
          {.preferred_clearance = vehicle.clearance + allowance + hull.inscribed_radius(),
           .allow_unknown = allow_unknown}};
}

}  // namespace

RouteKeeper::RouteKeeper(const OccupancyGrid& map, const GroundVehicle& vehicle, bool allow_unknown,
                         double period, bool by_flow)
    : vehicle_(vehicle),
      period_(period),
      planner_(planner_for(map, vehicle, allow_unknown)),
      by_flow_(by_flow),
      flows_(vehicle, period, map.frame().resolution()) {}

void RouteKeeper::head_for(Vec2 goal, std::optional<Vec2> then, double tolerance) {
  if (then_ != goal || by_flow_) follower_.reset();
  field_is_stale_ = true;
  by_astar_for_now_ = false;
  goal_ = goal;
  goal_heading_.reset();
  then_ = then;
  tolerance_ = tolerance;
  goal_changed_ = true;
  last_planned_ = -kInfinity;
}

void RouteKeeper::park_at(const Pose2& pose) {
  head_for(pose.position, std::nullopt, vehicle_.footprint.enclosing_radius() / 4);
  by_astar_for_now_ = true;
  if (!vehicle_.footprint.is_round()) goal_heading_ = pose.heading;
}

void RouteKeeper::start_afresh() {
  by_astar_for_now_ = true;
  follower_.reset();
}

void RouteKeeper::move_to(const OccupancyGrid& map) {
  planner_ = planner_for(map, vehicle_, planner_.options().allow_unknown);
  flows_ = FlowGuide(vehicle_, period_, map.frame().resolution());
  is_catching_up_ = false;
  field_is_stale_ = true;
  follower_.reset();
  last_planned_ = -kInfinity;
}

double RouteKeeper::room_at(Vec2 point) const {
  const double plenty = vehicle_.footprint.enclosing_radius() + 0.2;
  return planner_.clearance_at({point}, vehicle_.clearance + plenty) - vehicle_.clearance;
}

double RouteKeeper::room_to_turn_at(Vec2 point) const {
  return room_at(point) + planner_.vehicle().footprint.enclosing_radius() -
         vehicle_.footprint.enclosing_radius();
}

/// Climbs away from obstacles until a route may start there. Each step is shorter than the way to the nearest
/// one.
Vec2 RouteKeeper::roomy_point_near(Vec2 point, double within) const {
  constexpr int kDirections = 12;
  const double radius = planner_.vehicle().footprint.enclosing_radius() + vehicle_.clearance;
  Vec2 best = point;
  double room = room_at(best);
  for (int round = 0; round < 6 && room < 0; ++round) {
    const Vec2 from = best;
    const double step = std::min(radius / 50 - 1.1 * room, 0.9 * (radius + room));
    for (int i = 0; i < kDirections; ++i) {
      const Vec2 other = from + step * direction(2 * kPi * i / kDirections);
      const double other_room = distance(other, point) <= within ? room_at(other) : -kInfinity;
      if (other_room <= room) continue;
      best = other;
      room = other_room;
    }
    if (best == from) break;
  }
  return best;
}

RouteKeeper::Proposal RouteKeeper::proposal_of(FlowGuide::Course course) {
  Proposal proposal;
  proposal.path = course.path;
  proposal.course = std::move(course);
  return proposal;
}

RouteKeeper::Proposal RouteKeeper::plan_from(const Pose2& pose) const {
  const Vec2 start = roomy_point_near(pose.position, kInfinity);
  const Vec2 goal = roomy_point_near(goal_, tolerance_ / 2);
  std::vector<Waypoint> waypoints{{start.x, start.y, pose.heading}, {goal.x, goal.y, goal_heading_}};
  if (by_flow_ && !by_astar_for_now_) {
    Plan shortest = planner_.plan(waypoints);
    if (!shortest.ok()) return {std::move(shortest)};
    const auto known = course_ && !field_is_stale_ ? std::optional(course_->field) : std::nullopt;
    auto course = flows_.course_for(planner_, pose.position, shortest.path, known);
    return course ? proposal_of(*std::move(course)) : Proposal{std::move(shortest)};
  }
  if (then_ && room_at(*then_) >= 0) {
    waypoints.push_back({then_->x, then_->y});
    if (Plan plan = planner_.plan(waypoints); plan.ok()) return {std::move(plan)};
    waypoints.pop_back();
  }
  return {planner_.plan(waypoints)};
}

/// The route leads to the new goal already. Its first half stays, so that the vehicle meets no sudden change.
RouteKeeper::Proposal RouteKeeper::extended_route() const {
  const double kept_until = follower_->along() + follower_->remaining() / 2;
  const double kept_from = follower_->along() - 3 * vehicle_.limits.max_speed * period_;
  Track track;
  track.push_back(follower_->ahead(kept_from - follower_->along()).pose);
  for (const PathPoint& point : route_) {
    if (point.distance > kept_from && point.distance < kept_until)
      append(track, std::array{Pose2{point.position, point.heading}});
  }
  const Pose2 joint = follower_->ahead(follower_->remaining() / 2).pose;
  Proposal plan = plan_from(joint);
  if (!plan.ok()) return plan;
  for (const PathPoint& point : plan.path) append(track, std::array{Pose2{point.position, point.heading}});
  plan.path = time_track(track, vehicle_.limits);
  return plan;
}

void RouteKeeper::adopt(Proposal plan, double time) {
  course_ = std::move(plan.course);
  if (course_) field_is_stale_ = false;
  next_stretch_at_ = course_ && !course_->rest.empty() ? course_->length_by_flow / 2 : kInfinity;
  last_planned_ = time;
  long_way_since_.reset();
  map_opened_ = map_closed_ = goal_changed_ = false;
  why_none_ = std::move(plan.reason);
  if (!route_.empty() || plan.ok()) ++routes_planned_;
  route_ = std::move(plan.path);
  follower_.reset();
  planned_room_.clear();
  if (route_.empty()) return;
  const auto passes_goal = [&](const PathPoint& point) {
    return distance(point.position, goal_) <= 0.51 * tolerance_;
  };
  const auto at_goal = std::ranges::find_if(route_, passes_goal);
  goal_along_ = at_goal == route_.end() ? kInfinity : at_goal->distance;
  const RouteFollower& follower = follower_.emplace(route_, vehicle_, period_);
  const double step = 3 * follower.spacing();
  for (int i = 0; i * step <= follower.remaining(); ++i) {
    planned_room_.push_back(static_cast<float>(room_at(follower.ahead(i * step).pose.position)));
  }
}

/// The largest share that has gone, anywhere ahead, of the room that the route had and that it wanted.
double RouteKeeper::room_lost_ahead() const {
  const double wanted = vehicle_.footprint.inscribed_radius();
  const double step = 3 * follower_->spacing();
  double worst = 0;
  for (auto i = static_cast<std::size_t>(follower_->along() / step) + 1; i < planned_room_.size(); ++i) {
    const double had = std::min<double>(planned_room_[i], wanted);
    const double has =
        room_at(follower_->ahead(static_cast<double>(i) * step - follower_->along()).pose.position);
    worst = std::max(worst, (had - has) / std::max(had, wanted / 10 + 0.005));
  }
  return worst;
}

/// Whether it is near what the vehicle will drive in the next few seconds.
bool RouteKeeper::is_on_route(const Mover& mover) const {
  constexpr double kHorizon = 4;  // s
  const double size = vehicle_.footprint.enclosing_radius() + vehicle_.clearance + mover.radius;
  for (int step = 0; step * size <= kHorizon * vehicle_.limits.max_speed; ++step) {
    if (distance(follower_->ahead(step * size).pose.position, mover.position) < 2 * size) return true;
  }
  return false;
}

void RouteKeeper::steer_round(std::span<const Mover> movers, Vec2 position, double time) {
  std::vector<Mover> on_route;
  std::ranges::copy_if(movers, std::back_inserter(on_route),
                       [&](const Mover& mover) { return is_on_route(mover); });
  if (on_route.empty() || time - last_stirred_ < kRetryInterval) return;
  last_stirred_ = time;
  auto course = flows_.bent_round(on_route, planner_, *course_, position);
  if (!course || course->path.back().distance > 1.3 * follower_->remaining()) return;
  adopt(proposal_of(*std::move(course)), time);
  field_is_stale_ = true;
}

void RouteKeeper::reconsider(const Motion& motion, double time) {
  const double remaining = follower_->remaining();
  const double size = vehicle_.footprint.enclosing_radius() + vehicle_.clearance;
  const double lost = map_closed_ ? room_lost_ahead() : 0;
  const double off_route = distance(follower_->ahead(0).pose.position, motion.pose.position);
  const bool missed_goal = follower_->along() > goal_along_ + tolerance_ + size / 5;
  const bool astray = missed_goal || (off_route > (std::abs(motion.twist.speed) < 0.02 ? size / 5 : size) &&
                                      time - last_planned_ >= kRetryInterval);
  const bool squeezed = lost > 0.3;
  map_closed_ = squeezed;
  if (!squeezed) long_way_since_.reset();
  if (!squeezed && !astray && !(map_opened_ && time - last_planned_ >= kShortcutInterval)) return;

  Proposal plan = plan_from(motion.pose);
  const double much = 2 * size + 0.05 * remaining;
  if (!squeezed && !astray) {
    last_planned_ = time;
    map_opened_ = false;
    if (plan.ok() && plan.length() < remaining - 2 * much) adopt(std::move(plan), time);
    return;
  }
  // What blocks the way may yet turn out to be walking across it.
  if (!astray && (!plan.ok() || plan.length() > remaining + much)) {
    const double doubt = std::min(kDoubtBeforeDetour, size / vehicle_.limits.max_speed);
    long_way_since_ = long_way_since_.value_or(time);
    if (time - *long_way_since_ < doubt) return;
  }
  adopt(std::move(plan), time);
}

void RouteKeeper::take_in(std::span<const MapChange> changes) {
  for (const MapChange& change : changes)
    (change.occupancy == Occupancy::kOccupied ? closes_ : opens_) = true;
  const bool begins = !is_catching_up_;
  is_catching_up_ =
      !planner_.update_in_part(changes, static_cast<std::int64_t>(kCellsUpdatedASecond * period_));
  // Changes that come during an update wait for the next, and so does the news of them.
  if (!begins) return;
  field_is_stale_ |= closes_ || opens_;
  map_closed_ |= std::exchange(closes_, false);
  map_opened_ |= std::exchange(opens_, false);
}

void RouteKeeper::update(std::span<const MapChange> changes, std::span<const Mover> movers,
                         const Motion& motion, double time) {
  take_in(changes);
  if (is_catching_up_) return;
  if (!follower_) {
    if (why_none_.empty() || time - last_planned_ >= kRetryInterval) adopt(plan_from(motion.pose), time);
  } else if (goal_changed_) {
    adopt(extended_route(), time);
  } else if (follower_->along() > next_stretch_at_) {
    adopt(plan_from(motion.pose), time);
  } else {
    if (course_) steer_round(movers, motion.pose.position, time);
    reconsider(motion, time);
  }
}

}  // namespace wayfield
