#include "wayfield/simulation/simulate.hpp"

#include "wayfield/simulation/followed_route.hpp"
#include "wayfield/simulation/frame_log.hpp"
#include "wayfield/simulation/judge.hpp"
#include "wayfield/simulation/sensors.hpp"
#include "wayfield/simulation/step_clock.hpp"
#include "wayfield/simulation/step_times.hpp"

namespace wayfield {
namespace {

constexpr double kShortestRun = 0.5;  // s; less is too little to recover speeds from

class Simulation {
 public:
  Simulation(const Scenario& scenario, VehicleSoftware& software, const RunOptions& options)
      : scenario_(scenario),
        software_(software),
        options_(options),
        clock_(scenario.vehicle.lidar->rate),
        world_(scenario),
        sensors_(scenario, world_, options.seed),
        judge_(scenario, world_),
        truth_{scenario.mission.start, {}} {}

  Run run() && {
    record_pose();
    std::optional<Verdict> verdict;
    while (!verdict) {
      const Twist command_before = decision_.command;
      if (options_.on_progress) options_.on_progress(time());
      think();
      verdict = judge_.verdict_on(decision_);
      for (int step = 0; step < clock_.steps_per_cycle() && !verdict; ++step) {
        const bool in_time = clock_.time_at(steps_ + 1) <= scenario_.time_limit;
        verdict = in_time ? move(command_before) : judge_.out_of_time(decision_);
      }
    }
    while (time() < kShortestRun) {
      const std::optional<Verdict> fault = move({});
      if (fault && verdict->outcome == Outcome::kArrived) verdict = fault;
    }
    if (options_.keep_frames && time() > thought_at_) {
      record_frame(sensors_.sense(time(), truth_), route_.distance_from(truth_.pose.position).value_or(0), 0);
    }
    return finished(*verdict);
  }

 private:
  [[nodiscard]] double time() const { return clock_.time_at(steps_); }

  void think() {
    const Senses senses = sensors_.sense(time(), truth_);
    const double started_ms = thread_cpu_ms();
    decision_ = software_.step(senses);
    const double step_ms = thread_cpu_ms() - started_ms;
    step_times_.add(step_ms);
    thought_at_ = time();
    if (const std::optional<Pose2> believed = software_.pose())
      pose_error_max_ = std::max(pose_error_max_, distance(believed->position, truth_.pose.position));
    const double lateral_error = measure_lateral_error();
    if (options_.keep_frames) record_frame(senses, lateral_error, step_ms);
  }

  std::optional<Verdict> move(Twist command) {
    truth_ = advanced(truth_, command, scenario_.vehicle.limits, clock_.time_at(1));
    ++steps_;
    if (decision_.state == DriverState::kWaiting) ++steps_waiting_;
    record_pose();
    return judge_.observe(time(), truth_);
  }

  double measure_lateral_error() {
    if (routes_planned_ != software_.routes_planned()) {
      routes_planned_ = software_.routes_planned();
      route_.replace(software_.route());
    }
    const std::optional<double> error = route_.distance_from(truth_.pose.position);
    if (!error) return 0;
    lateral_error_max_ = std::max(lateral_error_max_, *error);
    // A long wait would otherwise decide the mean.
    if (decision_.state == DriverState::kDriving) {
      lateral_error_sum_ += *error;
      ++lateral_error_count_;
    }
    return *error;
  }

  void record_pose() {
    if (options_.keep_trace) run_.trace.push_back({time(), truth_.pose});
  }

  void record_frame(const Senses& senses, double lateral_error, double step_ms) {
    const std::span<const Mover> tracked = software_.movers();
    frames_.add({.time = time(),
                 .pose = truth_.pose,
                 .twist = truth_.twist,
                 .believed_pose = software_.pose().value_or(senses.fix ? senses.fix->pose : truth_.pose),
                 .scan = sensors_.scan_taken() ? *sensors_.scan_taken() : Scan{.time = time()},
                 .chosen_arc = software_.chosen_arc(),
                 .tracked_movers = {tracked.begin(), tracked.end()},
                 .true_movers = world_.movers_at(time()),
                 .state = decision_.state,
                 .reason = decision_.reason,
                 .goals_reached = judge_.scores().goals_reached,
                 .clearance = judge_.clearance_now(),
                 .lateral_error = lateral_error,
                 .step_ms = step_ms},
                route_.line());
  }

  Run finished(const Verdict& verdict) {
    run_.seed = options_.seed;
    run_.outcome = verdict.outcome;
    run_.reason = verdict.reason;
    Scores& scores = run_.scores = judge_.scores();
    scores.waiting = clock_.time_at(steps_waiting_);
    scores.lateral_error_mean = lateral_error_sum_ / std::max(lateral_error_count_, 1);
    scores.lateral_error_max = lateral_error_max_;
    scores.pose_error_max = pose_error_max_;
    if (options_.keep_map) run_.built_map = software_.built_map();
    scores.routes_planned = software_.routes_planned();
    scores.step_ms_median = step_times_.median();
    scores.step_ms_max = step_times_.max();
    frames_.move_into(run_);
    return std::move(run_);
  }

  const Scenario& scenario_;
  VehicleSoftware& software_;
  const RunOptions& options_;
  StepClock clock_;
  TrueWorld world_;
  Sensors sensors_;
  Judge judge_;

  Motion truth_;
  Decision decision_;
  std::int64_t steps_ = 0;
  std::int64_t steps_waiting_ = 0;
  double thought_at_ = 0;

  FollowedRoute route_;
  std::optional<int> routes_planned_;
  double lateral_error_sum_ = 0;
  int lateral_error_count_ = 0;
  double lateral_error_max_ = 0;
  double pose_error_max_ = 0;
  StepTimes step_times_;
  FrameLog frames_;
  Run run_;
};

}  // namespace

Run simulate(const Scenario& scenario, VehicleSoftware& software, const RunOptions& options) {
  scenario.validate();
  return Simulation(scenario, software, options).run();
}

}  // namespace wayfield
