#include <fmt/core.h>

#include <array>

#include "bench/measure/markdown.hpp"
#include "bench/measure/memory.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/missions.hpp"
#include "wayfield/simulation/simulate.hpp"

namespace wayfield::bench {
namespace {

constexpr std::array kSharesOfRun{0.05, 0.25, 0.5, 0.75, 0.99};

struct Reading {
  double time;  ///< s
  std::size_t goals_reached;
  double bytes;
};

class WatchedDriver final : public VehicleSoftware {
 public:
  explicit WatchedDriver(const Scenario& scenario)
      : driver_(scenario.vehicle, scenario.mission), duration_(scenario.time_limit) {
    readings_.reserve(kSharesOfRun.size());
  }

  Decision step(const Senses& senses) override {
    if (readings_.size() < kSharesOfRun.size() && senses.time >= kSharesOfRun[readings_.size()] * duration_) {
      readings_.push_back({senses.time, driver_.goals_reached(), resident_bytes()});
    }
    return driver_.step(senses);
  }

  [[nodiscard]] std::span<const Reading> readings() const { return readings_; }

 private:
  Driver driver_;
  double duration_;
  std::vector<Reading> readings_;
};

Scenario laps_for(double duration) {
  constexpr double kQuickestLap = 55;  // s; less than the length of one takes at top speed
  Scenario scenario = orchard_mission(1);
  const std::vector<Vec2> lap = scenario.mission.goals;
  for (int laps = 1; laps * kQuickestLap < duration; ++laps) {
    scenario.mission.goals.insert(scenario.mission.goals.end(), lap.begin(), lap.end());
  }
  // The worker keeps out of the way, as one contact would end the run and with it the measurement.
  scenario.movers.front().loop = {{6, 14}, {24, 14}};
  scenario.time_limit = duration;
  return scenario;
}

}  // namespace

void measure_endurance(double hours) {
  print_heading("Memory over a long drive");
  print_paragraph(fmt::format(
      "For {} simulated hour{}, the Driver laps an orchard with a crate, a pole, and a worker who walks in "
      "the next lane. Memory is what the whole process has resident, with the simulator, which records "
      "nothing.",
      hours, hours == 1 ? "" : "s"));
  release_freed_memory();
  const Scenario scenario = laps_for(3600 * hours);
  WatchedDriver driver(scenario);
  const Run run = simulate(scenario, driver, {.seed = 1, .keep_trace = false});
  Table table({"Minute"}, {"Goals reached", "Resident kB", "Growth kB"});
  for (const auto& [time, goals_reached, bytes] : driver.readings()) {
    table.add({fmt::format("{:.0f}", time / 60), std::to_string(goals_reached),
               fmt::format("{:.0f}", bytes / 1000),
               fmt::format("{:.0f}", (bytes - driver.readings().front().bytes) / 1000)});
  }
  table.print();
  print_paragraph(fmt::format(
      "It drove {} km. A cycle took {} ms of processor time at the median and {} ms at worst.{}",
      figure(run.scores.length / 1000), figure(run.scores.step_ms_median), figure(run.scores.step_ms_max),
      run.outcome == Outcome::kTimeLimit ? "" : " The run ended early: " + run.reason));
}

}  // namespace wayfield::bench
