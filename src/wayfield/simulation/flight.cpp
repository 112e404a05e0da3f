#include "wayfield/simulation/flight.hpp"

#include <chrono>

#include "wayfield/simulation/flight_judge.hpp"
#include "wayfield/simulation/lidar_model.hpp"
#include "wayfield/simulation/scan_queue.hpp"
#include "wayfield/simulation/step_clock.hpp"
#include "wayfield/simulation/step_times.hpp"
#include "wayfield/simulation/thinned_log.hpp"
#include "wayfield/simulation/true_aircraft.hpp"

namespace wayfield {
namespace {

constexpr double kShortestFlight = 1;  // s

void absorb(FlightFrame& kept, const FlightFrame& dropped) {
  kept.static_clearance = std::min(kept.static_clearance, dropped.static_clearance);
  kept.mover_clearance = std::min(kept.mover_clearance, dropped.mover_clearance);
  if (dropped.state == PilotState::kEscaping) kept.state = dropped.state;
  kept.cost = std::max(kept.cost, dropped.cost);
  kept.step_ms = std::max(kept.step_ms, dropped.step_ms);
}

SurveyMission mission_of(const FlightScenario& scenario) {
  SurveyMission mission = scenario.mission;
  mission.endurance = std::min(mission.endurance, scenario.time_limit);
  return mission;
}

PilotOptions seeded(PilotOptions options, std::uint64_t seed) {
  options.seed = seed;
  return options;
}

class FlightSimulation {
 public:
  FlightSimulation(const FlightScenario& scenario, const FlightOptions& options)
      : scenario_(scenario),
        options_(options),
        pilot_(scenario.aircraft, mission_of(scenario), seeded(options.pilot, options.seed)),
        clock_(scenario.aircraft.lidar->rate),
        world_(scenario.polygons, scenario.movers),
        lidar_(world_, *scenario.aircraft.lidar, scenario.faults.dropout_share, Random(options.seed, 13)),
        scans_(scenario.faults.scan_delivery, Random(options.seed, 113)),
        aircraft_(scenario, options.seed),
        judge_(scenario, world_),
        decision_{.command = {.airspeed = scenario.aircraft.airspeed}} {}

  Flight run() && {
    observe(false);
    const auto in_time = [&] { return clock_.time_at(steps_ + 1) <= scenario_.time_limit; };
    while (in_time() && (decision_.state != PilotState::kDone || time() < kShortestFlight)) {
      const AirCommand command_before = decision_.command;
      if (options_.on_progress) options_.on_progress(time());
      think();
      for (int step = 0; step < clock_.steps_per_cycle() && in_time(); ++step) {
        aircraft_.fly(command_before, clock_.time_at(1));
        ++steps_;
        observe(command_before.camera);
      }
    }
    return finished();
  }

 private:
  [[nodiscard]] double time() const { return clock_.time_at(steps_); }

  [[nodiscard]] double clock_ms() const {
    if (!options_.pilot.threaded) return thread_cpu_ms();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
  }

  void observe(bool camera) {
    const FlightTracePoint point{time(), aircraft_.state(), camera};
    if (options_.keep_trace) flight_.trace.push_back(point);
    const FlightJudge::Clearances now = judge_.observe(point);
    least_ = {std::min(least_.fixed, now.fixed), std::min(least_.moving, now.moving)};
  }

  void think() {
    const AirData& truth = aircraft_.state();
    const bool in_outage = is_within(scenario_.faults.lidar_outages, time());
    const AirSenses senses{time(), aircraft_.measure(),
                           scans_.pass(time(), in_outage ? nullptr : &lidar_.scan(time(), truth.pose))};
    const double started_ms = clock_ms();
    decision_ = pilot_.step(senses);
    const double step_ms = clock_ms() - started_ms;
    step_times_.add(step_ms);

    // These are sums until the end.
    FlightScores& scores = flight_.scores;
    const double lateral_error = pilot_.distance_from_route(truth.pose.position);
    ++cycles_;
    scores.converged_share += decision_.converged ? 1 : 0;
    scores.escape_share += decision_.state == PilotState::kEscaping ? 1 : 0;
    scores.mean_cost += decision_.cost;
    scores.step_ms_mean += step_ms;
    scores.wind_error_mean += distance(pilot_.problem().model.wind, aircraft_.wind());
    scores.lateral_error_mean += lateral_error;
    scores.lateral_error_max = std::max(scores.lateral_error_max, lateral_error);
    if (options_.keep_frames) record_frame(step_ms);
  }

  void record_frame(double step_ms) {
    const MpcProblem& problem = pilot_.problem();
    FlightFrame frame{.time = time(),
                      .truth = aircraft_.state(),
                      .state = decision_.state,
                      .wind = aircraft_.wind(),
                      .believed_wind = problem.model.wind,
                      .outlines = pilot_.outlines(),
                      .forecasts = problem.movers,
                      .true_movers = world_.movers_at(time()),
                      .static_clearance = least_.fixed,
                      .mover_clearance = least_.moving,
                      .cost = decision_.cost,
                      .step_ms = step_ms};
    for (const ReferencePoint& point : problem.reference) frame.reference.push_back(point.position);
    for (const AirData& state : pilot_.plan().states) frame.plan.push_back(state.pose.position);
    frames_.add(std::move(frame));
    least_ = {};
  }

  Flight finished() {
    FlightScores& scores = flight_.scores;
    for (double* sum : {&scores.converged_share, &scores.escape_share, &scores.mean_cost,
                        &scores.step_ms_mean, &scores.wind_error_mean, &scores.lateral_error_mean}) {
      *sum /= std::max(cycles_, 1);
    }
    scores.step_ms_median = step_times_.median();
    scores.step_ms_max = step_times_.max();
    judge_.conclude(decision_.state == PilotState::kDone, flight_);
    flight_.seed = options_.seed;
    flight_.frames = frames_.take();
    flight_.lines = pilot_.lines();
    flight_.policy = pilot_.policy();
    return std::move(flight_);
  }

  const FlightScenario& scenario_;
  const FlightOptions& options_;
  Pilot pilot_;
  StepClock clock_;
  TrueWorld world_;
  LidarModel lidar_;
  ScanQueue scans_;
  TrueAircraft aircraft_;
  FlightJudge judge_;

  AirDecision decision_;
  std::int64_t steps_ = 0;
  int cycles_ = 0;
  FlightJudge::Clearances least_;  ///< Since the last frame.
  StepTimes step_times_;
  ThinnedLog<FlightFrame, absorb> frames_{Flight::kMaxFrames};
  Flight flight_;
};

}  // namespace

std::string_view to_string(FlightOutcome outcome) {
  constexpr std::array kNames{"covered", "incomplete", "margin_broken", "time_limit"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

Flight simulate(const FlightScenario& scenario, const FlightOptions& options) {
  scenario.validate();
  return FlightSimulation(scenario, options).run();
}

}  // namespace wayfield
