#include "wayfield/navigation/driver.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "wayfield/control/flow_follower.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/navigation/hazards.hpp"
#include "wayfield/navigation/mission_map.hpp"
#include "wayfield/navigation/perception.hpp"
#include "wayfield/navigation/recovery.hpp"
#include "wayfield/navigation/rising_clock.hpp"
#include "wayfield/navigation/route_keeper.hpp"
#include "wayfield/navigation/sight.hpp"
#include "wayfield/navigation/traffic_keeper.hpp"

namespace wayfield {
namespace {

constexpr double kWaitForAWay = 10;     // s
constexpr double kWaitToBeFound = 120;  // s
constexpr int kMostRecoveries = 9;
constexpr int kMostWidenings = 3;

std::string place_of(Vec2 point) { return fmt::format("({:.2f}, {:.2f})", point.x, point.y); }

}  // namespace

std::string_view to_string(DriverState state) {
  constexpr std::array kNames{"driving", "waiting", "arrived", "failed"};
  return kNames.at(static_cast<std::size_t>(state));
}

class Driver::State {
 public:
  State(const GroundVehicle& vehicle, const Mission& mission)
      : vehicle_(vehicle),
        lidar_(vehicle.lidar.value_or(Lidar{})),
        period_(1 / lidar_.rate),
        mission_(mission),
        dwa_(vehicle.footprint, vehicle.limits, period_),
        perception_(vehicle, mission,
                    dwa_.reach({vehicle.limits.max_speed, vehicle.limits.max_turn_rate}) + dwa_.comfort() +
                        vehicle.limits.max_speed * scan_lifetime(vehicle)),
        routes_(surroundings_.map(), vehicle, crosses_unknown(mission), period_,
                mission.controller == Controller::kFlow),
        flow_follower_(vehicle, period_),
        hazards_(vehicle),
        recovery_(vehicle, period_),
        traffic_(vehicle, period_) {
    aim_at_next_goal();
  }

  Decision step(const Senses& senses) {
    const Motion& odometry = senses.odometry;
    if (!is_finite(odometry.pose) ||
        !std::isfinite(senses.time + odometry.twist.speed + odometry.twist.turn_rate)) {
      command_ = dwa_.braking(command_);
      return {command_, DriverState::kWaiting, "the odometry or the time is not a finite number"};
    }
    const Senses steady = clock_.restamped(senses);
    sense(steady);
    Decision decision = decide(steady.time);
    command_ = decision.command;
    // It has arrived or failed only once it stands.
    if (decision.state > DriverState::kWaiting &&
        (command_ != Twist{} || std::abs(now_.twist.speed) > 0.01)) {
      decision.state = DriverState::kDriving;
    }
    if (decision.state == DriverState::kArrived) {
      last_heading_.reset();
      arrival_remark_ = decision.reason;
    }
    return decision;
  }

  [[nodiscard]] Polyline chosen_arc() const {
    constexpr int kIntervals = 8;
    const StoppingPath path = dwa_.stopping_path(next_.twist, command_);
    Polyline arc{now_.pose.position};
    for (int i = 0; i <= kIntervals; ++i)
      arc.push_back(composed(next_.pose, path.at(static_cast<double>(i) / kIntervals)).position);
    return arc;
  }

  void redirect(std::vector<Vec2> goals, std::shared_ptr<const OccupancyGrid> map,
                std::optional<double> last_heading) {
    require_finite("the last goal's heading", last_heading.value_or(0));
    Mission next = mission_;
    next.start = perception_.poses().pose();
    next.goals = std::move(goals);
    if (!next.goals.empty()) {
      next.map = std::move(map);
      validate(next);
      if (crosses_unknown(next) || next.map != mission_.map) {
        move_to(mission_map(next, vehicle_));
        widenings_ = 0;
      }
    }
    mission_ = std::move(next);
    goals_reached_ = 0;
    last_heading_ = mission_.goals.empty() ? std::nullopt : last_heading;
    failure_.clear();
    arrival_remark_.clear();
    start_afresh_ = true;
    if (!mission_.goals.empty()) aim_at_next_goal();
  }

 private:
  friend class Driver;

  void sense(const Senses& senses) {
    perception_.take_in(senses);
    now_ = {perception_.poses().pose(), senses.odometry.twist};
    // Commands change no faster than the base can, so it will have reached the last. Odometry's speed would
    // not do: where it reads high, a stop worked out from it would never slow down.
    next_ = {advanced(now_, command_, vehicle_.limits, period_).pose, command_};
    movers_ = surroundings_.movers_at(senses.time);
  }

  Decision decide(double time) {
    if (held_) {
      routes_.take_in(surroundings_.take_changes());  // Or they would pile up for as long as it is parked.
      start_afresh_ = true;
      return stand(DriverState::kWaiting, "it is held", time);
    }
    if (!failure_.empty()) return stand(DriverState::kFailed, failure_, time);
    if (std::exchange(start_afresh_, false)) forget_troubles(time);
    if (perception_.poses().doubt().empty()) pass_goals();
    if (goals_reached_ == mission_.goals.size() && !last_heading_)
      return stand(DriverState::kArrived, arrival_remark_, time);
    if (std::string trouble = perception_.scans().trouble_at(time); !trouble.empty() && !must_drive_on(time))
      return stand(DriverState::kWaiting, std::move(trouble), time);
    const std::string doubt = perception_.doubt_within(dwa_.reach(now_.twist) + vehicle_.clearance);
    if (!doubt.empty()) return wait_to_be_found(doubt, time);
    if (std::exchange(in_doubt_since_, std::nullopt)) routes_.start_afresh();
    if (goals_reached_ == mission_.goals.size()) return face(*last_heading_, time);
    routes_.update(surroundings_.take_changes(), movers_, now_, time);
    std::optional<RouteFollower>& follower = routes_.follower();
    if (!follower && routes_.is_catching_up() && !no_way_since_)
      return stand(DriverState::kDriving, {}, time);
    if (!follower) return wait_for_a_way(time);
    no_way_since_.reset();
    follower->advance_to(next_.pose);
    return go_among_movers(*follower, time);
  }

  [[nodiscard]] std::vector<Mover> next_movers(double time) const {
    return traffic_.steadied(surroundings_.movers_at(time + period_));
  }

  /// A mover yields to no one, so a crossing of its way that has begun is finished, over ground already seen.
  bool must_drive_on(double time) {
    const ScanGate& scans = perception_.scans();
    if (scans.is_blind_at(time) && (command_ == Twist{} || scans.age_at(time) > longest_blind_run(vehicle_)))
      return false;
    std::optional<RouteFollower>& follower = routes_.follower();
    if (!follower || goals_reached_ == mission_.goals.size()) return false;
    follower->advance_to(next_.pose);
    return traffic_.forbids_a_stop(*follower, std::abs(next_.twist.speed), next_movers(time));
  }

  Decision go_among_movers(const RouteFollower& follower, double time) {
    const std::vector<Mover> movers = next_movers(time);
    const auto room_at = [&](Vec2 point) { return routes_.room_to_turn_at(point); };
    traffic_.watch(follower, std::abs(next_.twist.speed), movers, time);
    if (traffic_.reconsider_refuge(follower, now_.pose, movers, room_at, time)) {
      if (const std::optional<Pose2>& refuge = traffic_.refuge()) {
        routes_.park_at(*refuge);
      } else {
        aim_at_next_goal();
      }
      return stand(DriverState::kDriving, {}, time);
    }
    if (!traffic_.holds(follower)) return drive(follower, time);
    if (const Twist wanted = traffic_.make_room(next_.pose);
        wanted != Twist{} && !perception_.scans().is_blind_at(time)) {
      recovery_.excuse(time);
      std::vector<Mover> behind = traffic_.yielding().to_brake_for;
      std::erase_if(behind, [&](const Mover& mover) {
        return relative_to(next_.pose, {mover.position}).position.x > -vehicle_.footprint.enclosing_radius();
      });
      return {safest(wanted, behind)};
    }
    const Vec2 mover = traffic_.yielding().to.value_or(Mover{now_.pose.position, {}}).position;
    return stand(DriverState::kWaiting, "giving way to something that moves, near " + place_of(mover), time);
  }

  /// The goal counts as reached even if there is no room for this.
  Decision face(double heading, double time) {
    if (next_.twist.speed != 0) return stand(DriverState::kDriving, {}, time);
    const Twist turn = pivot_by(wrapped(heading - next_.pose.heading), vehicle_.limits, period_);
    if (turn == Twist{}) return stand(DriverState::kArrived, {}, time);
    recovery_.watch(now_, time);
    if (recovery_.attempts() > 0)
      return stand(DriverState::kArrived, "there is no room to turn to the goal's heading", time);
    return {safest(turn, movers_)};
  }

  Twist safest(Twist wanted, std::span<const Mover> movers) {
    return dwa_
        .choose(next_.twist, wanted,
                hazards_.find(surroundings_, movers, dwa_, next_, vehicle_.clearance, false))
        .command;
  }

  /// After a hold or with new goals. The vehicle may have been moved by hand since it last drove.
  void forget_troubles(double time) {
    recovery_ = Recovery(vehicle_, period_);
    recovery_.excuse(time);
    no_way_since_.reset();
    in_doubt_since_.reset();
    traffic_.forget_yielding();
    surroundings_.note_free_under(vehicle_.footprint, now_.pose);
    if (goals_reached_ < mission_.goals.size()) aim_at_next_goal();
    routes_.follower().reset();
  }

  void move_to(OccupancyGrid grid) {
    surroundings_.widen_to(std::move(grid));
    surroundings_.note_free_under(vehicle_.footprint, perception_.poses().pose());
    routes_.move_to(surroundings_.map());
  }

  Decision drive(const RouteFollower& follower, double time) {
    const Yielding& yielding = traffic_.yielding();
    if (yielding.to && !traffic_.refuge()) recovery_.excuse(time);
    recovery_.watch(now_, time);
    const std::vector<Hazard> hazards = hazards_.find(surroundings_, yielding.to_brake_for, dwa_, next_,
                                                      clearance_to_keep(), recovery_.is_shunting());
    if (recovery_.attempts() > kMostRecoveries) {
      failure_ = fmt::format("stuck at {}: no safe move leads on toward the goal {}",
                             place_of(now_.pose.position), place_of(mission_.goals[goals_reached_]));
    }
    const std::optional<Twist> shunt = recovery_.shunt(now_, hazards, time);
    Twist wanted = shunt                  ? *shunt
                   : routes_.is_by_flow() ? flow_follower_.command(follower, next_, yielding.stop_within)
                                          : follower.command(next_, yielding.stop_within);
    // Beside a wall there may be room for an arc where there is none for a pivot.
    if (!shunt && !yielding.to && hazards_.is_inside_clearance() &&
        follower.remaining() > 2 * vehicle_.footprint.enclosing_radius()) {
      wanted.speed = std::max(wanted.speed, vehicle_.limits.max_speed / 4);
    }
    if (shunt && !recovery_.is_shunting()) routes_.start_afresh();
    return {dwa_.choose(next_.twist, wanted, hazards).command};
  }

  /// Along the arc that the last command was admitted for.
  Decision stand(DriverState state, std::string reason, double time) {
    recovery_.excuse(time);
    return {dwa_.braking(next_.twist), state, std::move(reason)};
  }

  Decision wait_to_be_found(const std::string& doubt, double time) {
    in_doubt_since_ = in_doubt_since_.value_or(time);
    if (time - *in_doubt_since_ > kWaitToBeFound) failure_ = doubt;
    return stand(DriverState::kWaiting, doubt, time);
  }

  Decision wait_for_a_way(double time) {
    if (traffic_.refuge()) aim_at_next_goal();
    if (!no_way_since_) {
      no_way_since_ = time;
      // What is close behind cannot be seen again before the vehicle backs toward it.
      surroundings_.forget_glimpses(now_.pose.position, lidar_.range,
                                    4 * vehicle_.footprint.enclosing_radius());
      surroundings_.open_the_way_behind(vehicle_);
    }
    // The fence round the grid may be what shuts the way. A new grid takes a while, so the vehicle stops
    // first.
    if (crosses_unknown(mission_) && widenings_ < kMostWidenings && command_ == Twist{} &&
        time - *no_way_since_ > 1 + widenings_) {
      move_to(mission_map(mission_, vehicle_, ++widenings_));
    }
    if (time - *no_way_since_ > kWaitForAWay) failure_ = routes_.why_none();
    return stand(DriverState::kWaiting, routes_.why_none(), time);
  }

  void pass_goals() {
    // Well within the tolerance, as the pose is not exact.
    const double near = 0.7 * mission_.goal_tolerance;
    while (goals_reached_ < mission_.goals.size()) {
      const Vec2 goal = mission_.goals[goals_reached_];
      const bool last = goals_reached_ + 1 == mission_.goals.size();
      const Vec2 stop =
          composed(next_.pose, dwa_.stopping_path(next_.twist, dwa_.braking(next_.twist)).at(1)).position;
      if (distance(now_.pose.position, goal) > near || (last && distance(stop, goal) > near)) return;
      if (++goals_reached_ < mission_.goals.size()) {
        aim_at_next_goal();
      } else {
        recovery_ = Recovery(vehicle_, period_);
      }
    }
  }

  void aim_at_next_goal() {
    traffic_.leave_refuge();
    const bool last = goals_reached_ + 1 == mission_.goals.size();
    routes_.head_for(mission_.goals[goals_reached_],
                     last ? std::nullopt : std::optional(mission_.goals[goals_reached_ + 1]),
                     mission_.goal_tolerance);
  }

  /// Less than the vehicle's own only on the last stretch to a goal that lies inside it.
  [[nodiscard]] double clearance_to_keep() const {
    const Vec2 goal = mission_.goals[goals_reached_];
    const double size = vehicle_.footprint.enclosing_radius() + vehicle_.clearance;
    if (distance(now_.pose.position, goal) > 2 * size) return vehicle_.clearance;
    const double room = routes_.room_at(goal);
    return room >= 0 ? vehicle_.clearance : std::max(vehicle_.clearance + room - 3 * lidar_.noise, 0.0);
  }

  GroundVehicle vehicle_;
  Lidar lidar_;
  double period_;
  RisingClock clock_{period_};
  Mission mission_;
  Dwa dwa_;
  Perception perception_;
  Surroundings& surroundings_ = perception_.surroundings();
  RouteKeeper routes_;
  FlowFollower flow_follower_;
  HazardFinder hazards_;
  Recovery recovery_;
  TrafficKeeper traffic_;

  Motion now_;
  Motion next_;    ///< When this cycle's command takes effect.
  Twist command_;  ///< The last one given.
  std::vector<Mover> movers_;
  std::size_t goals_reached_ = 0;
  std::optional<double> last_heading_;
  std::string arrival_remark_;
  int widenings_ = 0;
  std::optional<double> no_way_since_;
  std::optional<double> in_doubt_since_;
  std::string failure_;
  bool held_ = false;
  bool start_afresh_ = false;
};

Driver::Driver(const GroundVehicle& vehicle, const Mission& mission)
    : state_(std::make_unique<State>(within_its_sight(vehicle), mission)) {}
Driver::Driver(Driver&&) noexcept = default;
Driver& Driver::operator=(Driver&&) noexcept = default;
Driver::~Driver() = default;

Decision Driver::step(const Senses& senses) { return state_->step(senses); }
void Driver::redirect(std::vector<Vec2> goals, std::shared_ptr<const OccupancyGrid> map,
                      std::optional<double> last_heading) {
  state_->redirect(std::move(goals), std::move(map), last_heading);
}
void Driver::hold(bool held) { state_->held_ = held; }
void Driver::note_full_stop() { state_->command_ = {}; }
std::vector<Pose2> Driver::particles(std::size_t most) const {
  return state_->perception_.poses().particles(most);
}
const std::string& Driver::doubt() const { return state_->perception_.poses().doubt(); }
const MapSketch& Driver::sketch() const { return state_->perception_.sketch(); }
const Pose2& Driver::pose() const { return state_->perception_.poses().pose(); }
std::size_t Driver::goals_reached() const { return state_->goals_reached_; }
const Path& Driver::route() const { return state_->routes_.route(); }
int Driver::routes_planned() const { return state_->routes_.routes_planned(); }
Polyline Driver::chosen_arc() const { return state_->chosen_arc(); }
std::optional<OccupancyGrid> Driver::built_map() const { return state_->perception_.sketch().draw(); }
std::span<const Mover> Driver::movers() const { return state_->movers_; }

}  // namespace wayfield
