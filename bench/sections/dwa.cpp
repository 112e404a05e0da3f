#include <fmt/core.h>
#include <hwy/targets.h>

#include <array>
#include <functional>

#include "bench/baselines/scalar_dwa.hpp"
#include "bench/measure/dwa_agreement.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"

namespace wayfield::bench {
namespace {

constexpr int kScenes = 2000;
constexpr int kRounds = 7;

using Chooser = std::function<DwaChoice(const DwaScene&)>;

double mean_microseconds(const Chooser& choose, std::span<const DwaScene> scenes) {
  const Stopwatch stopwatch;
  for (const DwaScene& scene : scenes) {
    [[maybe_unused]] const volatile double kept_from_the_optimiser = choose(scene).margin;
  }
  return 1000 * stopwatch.elapsed_ms() / scenes.size();
}

Table::Row time_row(const GroundVehicle& vehicle, std::span<const DwaScene> scenes) {
  const Dwa dwa = dwa_for(vehicle);
  const auto scalar = [&](ScalarDwa::Effort effort) {
    return std::bind_front(&ScalarDwa::choose, ScalarDwa(vehicle, effort));
  };
  const std::array<Chooser, 3> choosers{
      [&](const DwaScene& scene) { return dwa.choose(scene.current, scene.wanted, scene.hazards); },
      scalar(ScalarDwa::Effort::kEveryHazard), scalar(ScalarDwa::Effort::kPruned)};
  std::array<Samples, 3> times;
  for (int round = 0; round < kRounds; ++round) {
    take_turns(choosers.size(), round,
               [&](std::size_t i) { times[i].add(mean_microseconds(choosers[i], scenes)); });
  }
  Samples hazards;
  for (const DwaScene& scene : scenes) hazards.add(scene.hazards.size());
  const auto& [ours, plain, pruned] = times;
  return {vehicle.name,
          figure(hazards.mean()),
          figure(ours.median()),
          figure(plain.median()),
          figure(plain.median() / ours.median()),
          figure(pruned.median()),
          figure(pruned.median() / ours.median())};
}

Table::Row agreement_row(const GroundVehicle& vehicle, std::span<const DwaScene> scenes) {
  const DwaAgreement agreement = agreement_on(vehicle, scenes);
  return {vehicle.name,
          std::to_string(agreement.candidates),
          std::to_string(agreement.ruled_out),
          figure(1e6 * agreement.worst_margin_gap),
          count_of(agreement.same_choices, scenes.size()),
          fmt::format("{:.1g}", agreement.worst_score_gap)};
}

}  // namespace

void compare_dwa() {
  print_heading("Choosing a command");
  const auto targets = hwy::SupportedTargets();
  print_paragraph(fmt::format(
      "{} generated scenes for each vehicle: it drives, pivots or reverses among one to six surfaces with a "
      "point every {} m, and at times a mover. All three try the same candidates at the same poses against "
      "the same points, on one thread. The plain scalar DWA measures every point against the hull. The "
      "pruned one skips far points as Wayfield does, and drops a candidate as soon as it is ruled out. A "
      "time is the mean for a whole choice, in the median of {} rounds. This processor offers {}.",
      kScenes, kHazardSpacing, kRounds, hwy::TargetName(targets & -targets)));
  Table times({"Vehicle"}, {"Points", "Wayfield us", "Plain us", "Ratio", "Pruned us", "Ratio"});
  Table agreements({"Vehicle"}, {"Candidates", "Ruled out", "Margin gap um", "Same choice", "Score gap"});
  for (const std::string& name : built_in_vehicle_names()) {
    const GroundVehicle vehicle = built_in_vehicle(name);
    const std::vector<DwaScene> scenes = dwa_scenes(vehicle, kScenes, 1);
    times.add(time_row(vehicle, scenes));
    agreements.add(agreement_row(vehicle, scenes));
  }
  times.print();
  print_paragraph(
      "Wayfield works in floats and the plain scalar DWA in doubles. The margin gap is their worst "
      "difference in a candidate's clearance. Where they choose differently, the score gap is the most by "
      "which the scalar DWA prefers its own choice.");
  agreements.print();
}

}  // namespace wayfield::bench
