// The half of the Navigator that commands the base.
#include <utility>

#include "ros2/navigator.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::ros2 {
namespace {

constexpr double kClockTimeout = 0.5;  // s of real time
constexpr double kStopRepeatsFor = 1;  // s of real time; one message could be lost
constexpr double kBaseTimeout = 0.5;   // s; with no command for this long, the base stops by itself

/// With room for the noise in odometry's velocity.
bool is_at_rest(Twist twist) { return std::abs(twist.speed) < 0.05 && std::abs(twist.turn_rate) < 0.1; }

}  // namespace

std::optional<Report> Navigator::update(Instant now) {
  watch_clock(now);
  if (!is_due(now)) return std::nullopt;
  last_cycle_ = now.steady;
  return cycle(now);
}

void Navigator::watch_clock(Instant now) {
  if (now.ros < clock_moved_.ros - period_ / 2) {
    due_ = -kInfinity;
    sensors_.forget_times();
    end_mission(has_goals() ? State::kFailed : State::kIdle, "the clock jumped back");
    urgent_ = true;
    clock_moved_ = now;
  }
  if (now.ros > clock_moved_.ros) clock_moved_ = now;
}

/// Once a period, and within that as soon as there is a scan.
bool Navigator::is_due(Instant now) const {
  if (urgent_) return true;
  if (now.steady - clock_moved_.steady > kClockTimeout) return now.steady - last_cycle_ >= period_;
  return now.ros >= due_ + (sensors_.has_new_scan() ? -period_ : period_) / 4;
}

std::string Navigator::reason_to_stop(Instant now) const {
  if (now.steady - clock_moved_.steady > kClockTimeout) return "the clock is not running";
  if (std::string stale = sensors_.trouble(now.ros); !stale.empty()) return stale;
  if (!mask_trouble_.empty()) return mask_trouble_;
  if (options_.map && !driver_ && !new_pose_) return "it has no initial pose; send one, or give --start";
  return has_goals() ? outside_trouble_ : "";
}

Report Navigator::cycle(Instant now) {
  sensors_.count_breaks(now.ros);
  const std::string trouble = reason_to_stop(now);
  const bool full_stop =
      std::exchange(urgent_, false) || emergency_ || !trouble.empty() || now.ros > good_until_;
  const bool was_moving = command_ != Twist{};
  const bool left_to_others = !was_moving && (paused_ || !has_goals());
  coming_to_rest_ = full_stop || ((coming_to_rest_ || left_to_others) && !is_at_rest(sensors_.twist()));
  if (coming_to_rest_) command_ = {};

  // From rest it may take its time, or a route that is slow to plan would never be driven.
  good_until_ = command_ == Twist{} ? kInfinity : now.ros + std::max(kBaseTimeout, 2.5 * period_);
  Report report{.good_until = good_until_};
  Decision decision{.command = {}, .state = DriverState::kWaiting};
  const bool clock_runs = now.steady - clock_moved_.steady <= kClockTimeout;
  if (clock_runs) due_ = std::max(std::min(due_, now.ros + period_ / 4) + period_, now.ros + period_ / 2);
  if (clock_runs && sensors_.has_odometry(now.ros)) {
    pass_on_orders(now.ros);
    if (driver_) {
      decision = step_driver(now.ros, coming_to_rest_);
      command_ = decision.command;
      report.pose = driver_->pose();
      report.map_from_odometry = composed(*report.pose, relative_to(sensors_.odometry_pose(now.ros), {}));
      map_from_odometry_ = report.map_from_odometry;
    }
  }
  report.status = status_after(decision, trouble);
  if (emergency_ || was_moving || command_ != Twist{} || (has_goals() && !paused_)) last_needed_ = now.steady;
  if (now.steady - last_needed_ <= kStopRepeatsFor) report.command = command_;
  return report;
}

/// What takes longer than a cycle waits until the vehicle stands.
void Navigator::pass_on_orders(double now) {
  if (!options_.map && !driver_ && !new_pose_) new_pose_ = sensors_.odometry_pose(now);
  const bool stands = command_ == Twist{};
  if (new_pose_ && stands) start_at(*std::exchange(new_pose_, std::nullopt));
  const bool needs_grid = new_map_ || options_.allow_unknown;
  if (!driver_ || new_pose_ || !has_goals() || !(new_goals_ || new_map_) || (needs_grid && !stands)) return;
  try {
    driver_->redirect(goals_, map_, last_heading_);
    goals_passed_ = 0;
    new_goals_ = new_map_ = false;
  } catch (const InputError& error) {
    refuse("goal", error.what());
  }
}

void Navigator::start_at(const Pose2& pose) {
  try {
    driver_ = Driver(options_.vehicle, {.start = pose,
                                        .goals = {pose.position},
                                        .goal_tolerance = options_.goal_tolerance,
                                        .map = options_.map,
                                        .allow_unknown = options_.allow_unknown});
  } catch (const InputError& error) {
    return refuse("initial pose", error.what());
  }
  if (!options_.map) mapping_began_at_ = pose.position;
  new_goals_ = has_goals();
  new_map_ = map_ != options_.map;
}

Decision Navigator::step_driver(double now, bool full_stop) {
  constexpr double kStartOfMapping = 0.5;  // m
  const bool held = full_stop || paused_ || !has_goals() || new_pose_ || new_goals_ || new_map_;
  if (full_stop) driver_->note_full_stop();
  driver_->hold(held);

  Decision decision = driver_->step(sensors_.senses(now));
  has_mapped_ |=
      mapping_began_at_ && distance(*mapping_began_at_, driver_->pose().position) > kStartOfMapping;
  if (held) return {decision.command, DriverState::kWaiting, "it stops before it goes on"};

  // The last goal stays until the vehicle is at rest there.
  for (; goals_passed_ < driver_->goals_reached() && goals_.size() > 1; ++goals_passed_) {
    goals_.erase(goals_.begin());
    ++mission_.goals_reached;
  }
  if (decision.state == DriverState::kFailed) end_mission(State::kFailed, decision.reason);
  if (decision.state == DriverState::kArrived) {
    ++mission_.goals_reached;
    end_mission(State::kArrived, decision.reason);
  }
  return decision;
}

Status Navigator::status_after(const Decision& decision, const std::string& trouble) const {
  const auto status = [&](State state, const std::string& reason) {
    return Status{state, reason, mission_.goals_reached, mission_.goals};
  };
  if (emergency_) return status(State::kEmergencyStop, "it takes no goal until this is released");
  // How a mission ended stays until the next, for whoever waits to hear it.
  if (!has_goals() && mission_.state != State::kIdle) return mission_;
  if (!trouble.empty()) return status(State::kWaiting, trouble);
  if (paused_) return status(State::kPaused, {});
  if (!has_goals())
    return driver_ && !driver_->doubt().empty() ? status(State::kIdle, driver_->doubt()) : mission_;
  return status(decision.state == DriverState::kWaiting ? State::kWaiting : State::kDriving, decision.reason);
}

}  // namespace wayfield::ros2
