#include "wayfield/navigation/pilot/pilot.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/core/motion.hpp"
#include "wayfield/navigation/pilot/air_trail.hpp"
#include "wayfield/navigation/pilot/itinerary.hpp"
#include "wayfield/navigation/pilot/posing.hpp"
#include "wayfield/navigation/pilot/worker.hpp"
#include "wayfield/navigation/rising_clock.hpp"

namespace wayfield {
namespace {

constexpr double kLevelBank = to_radians(15);  // The steepest at which a picture counts.
constexpr double kStaleAfter = 2;              // s without scans or air data
constexpr double kSpeedLoopTime = 1;           // s that the autopilot is taken to need for a new airspeed

/// What it has not seen counts as free, so it must see all round, often, and far enough to turn away.
void require_enough_lidar(const Aircraft& aircraft) {
  const Lidar& lidar = *aircraft.lidar;
  const double needed = std::ceil(aircraft.clearance + 2 * aircraft.turn_radius() + 4 * aircraft.airspeed);
  if (lidar.range < needed) {
    throw InputError(fmt::format(
        "lidar.range is {}, but must be {} m or more for this aircraft to turn from what it finds",
        lidar.range, needed));
  }
  if (lidar.field_of_view < to_radians(270) - 1e-9) {
    throw InputError("lidar.field_of_view_deg must be 270 or more, for the Pilot to see into its turns");
  }
  if (lidar.rate < 3)
    throw InputError(
        fmt::format("lidar.rate is {}, but must be 3 or more for the Pilot to track movers", lidar.rate));
}

const Aircraft& validated(const Aircraft& aircraft, const SurveyMission& mission,
                          const PilotOptions& options) {
  aircraft.validate();
  if (aircraft.hovers) throw InputError("the Pilot flies a fixed wing, and not a multirotor");
  if (!aircraft.lidar) throw InputError("the aircraft has no lidar, which the Pilot needs");
  require_enough_lidar(aircraft);
  mission.validate();
  if (options.policy) options.policy->validate();
  return aircraft;
}

Box bounds_for(const SurveyMission& mission) {
  constexpr Vec2 kAround{20'000, 20'000};
  const Box area = bounds_of(mission.area);
  const Box both = bounds_of(std::array{area.low, area.high, mission.start.position});
  return {both.low - kAround, both.high + kAround};
}

/// No aircraft gets that far from `last_position` between two fixes, and a way back would fill the memory.
bool is_usable(const AirData& air, Vec2 last_position) {
  constexpr double kLongestJump = 100'000;  // m
  return is_finite(air.pose) && distance(air.pose.position, last_position) < kLongestJump &&
         std::abs(air.bank) < 1.4 && air.airspeed > 0.1 && air.airspeed < 1000;
}

}  // namespace

class Pilot::State {
 public:
  State(const Aircraft& aircraft, const SurveyMission& mission, const PilotOptions& options)
      : model_{validated(aircraft, mission, options)},
        period_(1 / aircraft.lidar->rate),
        swath_(mission.swath),
        endurance_(mission.endurance),
        threaded_(options.threaded),
        now_{mission.start, 0, aircraft.airspeed},
        lookout_(*aircraft.lidar, bounds_for(mission)),
        itinerary_(aircraft, mission, options),
        hold_{mission.start.position},
        mpc_(options.policy, options.seed),
        steer_(options.steer ? options.steer : std::bind_front(&PgMpc::steer, &mpc_)),
        perception_(options.threaded),
        optimiser_(options.threaded) {}

  AirDecision step(const AirSenses& given) {
    require_finite("the time", given.time);
    const AirSenses senses = clock_.restamped(given);
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::microseconds(static_cast<int>(0.5e6 * period_));
    const AirData before = now_;
    const double elapsed = estimate(senses);
    record_pictures(before);
    perceive(senses, deadline);

    const AirData start = FlightStep(model_, period_)(now_, control_);
    const bool is_blind =
        senses.time - std::min(std::max(picture_.time, first_time_), air_time_) > kStaleAfter + 2 * period_;
    if (is_blind) {
      itinerary_.leave_path();
    } else {
      itinerary_.update(senses.time, {model_.aircraft, filter_.mean_wind(), model_.turn_gain}, start,
                        picture_);
    }
    const bool circles = is_blind || is_done();
    if (circles ? !hold_.circles : !itinerary_.reference().empty()) hold_.anchor = start.pose.position;
    hold_.circles = circles;
    problem_ = posed(model_, start, senses.time + period_, picture_, itinerary_.reference(), hold_);
    fears_.add_to(problem_, senses.time + period_, picture_.phantoms);
    const Steering steering = steer(shifted(plan_.controls, elapsed), deadline);
    plan_ = steering.plan;
    return {command_from(plan_), state_of(steering, is_blind), plan_.converged, plan_.cost};
  }

  [[nodiscard]] std::optional<Policy> policy() const {
    optimiser_.wait();
    return mpc_.policy();
  }
  [[nodiscard]] const Itinerary& itinerary() const { return itinerary_; }
  [[nodiscard]] const AirPicture& picture() const { return picture_; }
  [[nodiscard]] const MpcProblem& problem() const { return problem_; }
  [[nodiscard]] const MpcSolution& plan() const { return plan_; }
  [[nodiscard]] const Pose2& pose() const { return now_.pose; }

 private:
  using Deadline = Worker<Steering>::Deadline;

  /// Returns the time since the last cycle.
  double estimate(const AirSenses& senses) {
    if (first_time_ == kInfinity) time_ = air_time_ = first_time_ = senses.time;
    const double elapsed = senses.time - time_;
    time_ = senses.time;
    if (is_usable(senses.air, now_.pose.position) && (senses.time > air_time_ || !has_air_)) {
      filter_.update(air_time_ = senses.time, senses.air);
      has_air_ = true;
      now_ = {filter_.pose(), senses.air.bank, senses.air.airspeed};
    } else if (elapsed > 0) {
      now_ = FlightStep(model_, elapsed)(now_, flown_control_);
    }
    model_.wind = filter_.wind();
    model_.turn_gain = filter_.turn_gain();
    // Dead reckoning soon drifts too far to place a scan by.
    if (time_ <= air_time_ + kStaleAfter)
      trail_.add(time_,
                 {now_.pose, 0, now_.airspeed, model_.turn_rate(now_.bank, now_.airspeed), model_.wind});
    return elapsed;
  }

  /// A little narrower than the truth, and only where the wings were surely level.
  void record_pictures(const AirData& before) {
    const Vec2 half = (swath_ - std::min(2.0, swath_ / 20)) / 2 * left_of(unit(model_.ground_velocity(now_)));
    const Segment row_before =
        std::exchange(picture_row_, {now_.pose.position - half, now_.pose.position + half});
    if (flown_camera_ &&
        std::max(std::abs(before.bank), std::abs(now_.bank)) < kLevelBank - to_radians(0.3)) {
      itinerary_.ground().note_seen(row_before, picture_row_);
    }
  }

  void perceive(const AirSenses& senses, Deadline deadline) {
    const auto collect = [&] {
      if (std::optional<AirPicture> newer = perception_.result_by(deadline)) picture_ = std::move(*newer);
    };
    collect();
    const Scan* scan = senses.scan;
    if (scan == nullptr || perception_.is_busy() ||
        !(scan->time > scan_time_ && scan->time <= time_ + period_) ||
        std::ranges::all_of(scan->ranges, [](float range) { return !(range > 0); })) {
      return;
    }
    const std::optional<AirTrail::Place> place = trail_.at(scan->time);
    if (!place) return;
    scan_time_ = scan->time;
    perception_.start(
        [this, copy = *scan, from = *place] { return lookout_.take_in(copy, from.pose, from.velocity); });
    if (!threaded_) collect();
  }

  Steering steer(AirControls last_plan, Deadline deadline) {
    if (!threaded_) return steer_(problem_, last_plan);
    if (const std::optional<Steering> late = optimiser_.result_by({}))
      last_plan = shifted(late->plan.controls, time_ - posed_at_);
    if (!optimiser_.is_busy()) {
      posed_at_ = time_;
      optimiser_.start([this, problem = problem_, last_plan] { return steer_(problem, last_plan); });
      if (const std::optional<Steering> steering = optimiser_.result_by(deadline)) return *steering;
    }
    return checked(problem_, rolled_out(problem_, last_plan));
  }

  AirCommand command_from(const MpcSolution& plan) {
    const Aircraft& aircraft = model_.aircraft;
    const AirData& start = plan.states[0];
    const double airspeed = std::clamp(start.airspeed + kSpeedLoopTime * plan.controls[0].acceleration,
                                       aircraft.min_airspeed, aircraft.max_airspeed);
    flown_control_ =
        std::exchange(control_, {plan.controls[0].bank, (airspeed - start.airspeed) / kSpeedLoopTime});

    const AirData end = FlightStep(model_, period_)(start, control_);
    const Vec2 ahead = std::max(period_, 0.5) * model_.ground_velocity(start);
    const bool camera = std::max(std::abs(start.bank), std::abs(end.bank)) < kLevelBank &&
                        itinerary_.ground().is_over_area(
                            {start.pose.position - ahead, start.pose.position + 2 * ahead}, swath_);
    flown_camera_ = std::exchange(camera_, camera);
    return {control_.bank, airspeed, camera};
  }

  [[nodiscard]] bool is_done() const {
    return itinerary_.is_done() ||
           (itinerary_.is_revisiting() && time_ + 2 * period_ >= first_time_ + endurance_);
  }

  [[nodiscard]] PilotState state_of(const Steering& steering, bool is_blind) const {
    if (is_done()) return PilotState::kDone;
    if (steering.is_escape) return PilotState::kEscaping;
    if (is_blind) return PilotState::kHolding;
    return itinerary_.is_revisiting() ? PilotState::kRevisiting : PilotState::kSurveying;
  }

  FlightModel model_;
  double period_;
  double swath_;
  double endurance_;
  bool threaded_;

  RisingClock clock_{period_};
  double first_time_ = kInfinity;
  double time_ = 0;
  double air_time_ = 0;
  double posed_at_ = 0;  ///< Of the problem that the optimiser has.
  double scan_time_ = -kInfinity;
  bool has_air_ = false;
  AirFilter filter_;
  AirData now_;
  AirTrail trail_;
  /// The last command, which the aircraft is starting on, and the one before, which it has just flown.
  AirControl control_;
  AirControl flown_control_;
  bool camera_ = false;
  bool flown_camera_ = false;
  Segment picture_row_;

  Lookout lookout_;
  AirPicture picture_;
  Itinerary itinerary_;
  Hold hold_;
  Fears fears_;
  MpcProblem problem_;
  MpcSolution plan_;
  PgMpc mpc_;
  PilotOptions::Steer steer_;
  Worker<AirPicture> perception_;  ///< These two are last, so that their threads end first.
  Worker<Steering> optimiser_;
};

void SurveyMission::validate() const {
  require_finite("the start", start.position.x + start.position.y + start.heading);
  require_within("the start's distance from the origin", norm(start.position), 0, 1e9);
  require_within("spacing", spacing, 1, 10'000);
  require_within("swath", swath, 1, 10'000);
  if (endurance != kInfinity) require_positive("endurance", endurance);
  if (swath < spacing) {
    throw InputError(fmt::format("swath is {}, but must be no less than the spacing of {}", swath, spacing));
  }
  if (!(size_of(area) > 0.01)) throw InputError("the area is empty: its outline encloses nothing");
}

std::string_view to_string(PilotState state) {
  constexpr std::array kNames{"surveying", "revisiting", "escaping", "holding", "done"};
  return kNames.at(static_cast<std::size_t>(state));
}

Pilot::Pilot(const Aircraft& aircraft, const SurveyMission& mission, const PilotOptions& options)
    : state_(std::make_unique<State>(aircraft, mission, options)) {}
Pilot::Pilot(Pilot&&) noexcept = default;
Pilot& Pilot::operator=(Pilot&&) noexcept = default;
Pilot::~Pilot() = default;

AirDecision Pilot::step(const AirSenses& senses) { return state_->step(senses); }
std::optional<Policy> Pilot::policy() const { return state_->policy(); }
const std::vector<Segment>& Pilot::lines() const { return state_->itinerary().planned_lines(); }
const MpcProblem& Pilot::problem() const { return state_->problem(); }
const MpcSolution& Pilot::plan() const { return state_->plan(); }
const Pose2& Pilot::pose() const { return state_->pose(); }
std::shared_ptr<const MappedOutlines> Pilot::outlines() const { return state_->picture().outlines; }
double Pilot::distance_from_route(Vec2 point) const {
  return state_->itinerary().reference().distance_from(point);
}

}  // namespace wayfield
