#include <fmt/core.h>

#include <array>

#include "bench/baselines/plain_drivers.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/samples.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/missions.hpp"

namespace wayfield::bench {
namespace {

constexpr unsigned kOrchards = 16;
constexpr double kSwingDegrees = 10;
constexpr double kStraightDegreesASecond = 3;
constexpr double kReactionShare = 0.1;

struct Rival {
  std::string_view name;
  std::unique_ptr<VehicleSoftware> (*make)(const Scenario&);  ///< Null for the Driver.

  [[nodiscard]] Run drive(Scenario scenario, const RunOptions& options) const {
    // The baselines cannot localise, so all get the same fix.
    scenario.faults.pose_noise = scenario.faults.pose_noise.value_or(PoseNoise{});
    return make ? simulate(scenario, *make(scenario), options) : simulate(scenario, options);
  }
};

constexpr std::array kRivals{Rival{"Plain A*", blind_astar_driver},
                             Rival{"Plain A*, replanning", replanning_astar_driver},
                             Rival{"DWA alone", dwa_only_driver}, Rival{"Wayfield: A* and DWA", nullptr}};

int turns_in(std::span<const TracePoint> trace) {
  int turns = 0;
  double swing = 0;  // rad, since the vehicle last went straight or turned the other way
  const auto counts = [](double angle) { return std::abs(angle) >= to_radians(kSwingDegrees); };
  for (std::size_t i = 1; i < trace.size(); ++i) {
    const double step = wrapped(trace[i].pose.heading - trace[i - 1].pose.heading);
    const bool straight =
        std::abs(step) < to_radians(kStraightDegreesASecond) * (trace[i].time - trace[i - 1].time);
    if (straight || step * swing < 0) swing = 0;
    if (!counts(swing) && counts(swing + step)) ++turns;
    swing += step;
  }
  return turns;
}

/// For a run in which the first echo is from the obstacle.
std::optional<double> reaction_time(const Run& run, const MotionLimits& limits) {
  const auto sighting = std::ranges::find_if(run.frames, [](const Frame& frame) {
    return std::ranges::any_of(frame.scan.ranges, [](float range) { return std::isfinite(range); });
  });
  const auto reaction = std::find_if(sighting, run.frames.end(), [&](const Frame& frame) {
    return sighting->twist.speed - frame.twist.speed > kReactionShare * limits.max_speed ||
           std::abs(frame.twist.turn_rate - sighting->twist.turn_rate) >
               kReactionShare * limits.max_turn_rate;
  });
  return reaction == run.frames.end() ? std::nullopt : std::optional(reaction->time - sighting->time);
}

struct Tally {
  int contacts = 0;
  Samples reaction;
  Samples clearance;
  Samples worker_clearance;
  Samples turns;
  Samples duration;
  Samples kilojoules;

  void add(const Run& run) {
    if (run.outcome == Outcome::kContact) ++contacts;
    clearance.add(run.scores.static_clearance);
    worker_clearance.add(run.scores.approach_clearance);
    if (!run.succeeded()) return;
    turns.add(turns_in(run.trace));
    duration.add(run.scores.duration);
    kilojoules.add(run.scores.energy / 1000);
  }
};

Table::Row row_of(const Rival& rival, std::vector<std::string>& failures) {
  Tally tally;
  for (unsigned seed = 1; seed <= kOrchards; ++seed) {
    const Run mission = rival.drive(orchard_mission(seed), {.seed = seed});
    tally.add(mission);
    if (!rival.make && !mission.succeeded()) {
      failures.push_back(fmt::format("Wayfield failed in orchard {}: {}.", seed, mission.reason));
    }
    const Scenario surprise = surprise_mission(seed);
    const Run run = rival.drive(surprise, {.seed = seed, .keep_frames = true});
    if (const auto seconds = reaction_time(run, surprise.vehicle.limits)) tally.reaction.add(*seconds);
  }
  const auto metres = [](double value) { return fmt::format("{:.3f}", value); };
  return {std::string(rival.name),         count_of(tally.duration.count(), kOrchards),
          std::to_string(tally.contacts),  count_of(tally.reaction.count(), kOrchards),
          figure(tally.reaction.mean()),   metres(tally.clearance.median()),
          metres(tally.clearance.least()), metres(tally.worker_clearance.least()),
          figure(tally.turns.mean()),      figure(tally.duration.mean()),
          figure(tally.kilojoules.mean())};
}

}  // namespace

void compare_drivers() {
  print_heading("Driving past what is on no map");
  print_paragraph(fmt::format(
      "The comparison of Wang et al. (2026), simulated on {} generated orchards with rows 4 m apart. The "
      "tracked vehicle, asked to keep {} m, drives up one lane and down the next, past a crate, a pole 5 cm "
      "thick and a crossing worker who yields to no one. Plain A* is followed by pure pursuit, with the map "
      "alone or searching again when echoes block its path. DWA alone heads for the goals, at the ends of "
      "the lanes. Only Wayfield predicts the worker.",
      kOrchards, orchard_vehicle().clearance));
  print_paragraph(fmt::format(
      "Reaction is timed apart, at top speed toward a crate that comes into view at {} m: it is the mean "
      "time from the first echo until the true speed has fallen, or the turn rate changed, by {}% of its "
      "limit. So it holds the base's delay but no computing time. Clearance is each run's least to anything "
      "fixed, as a median and at worst; that to the worker is the worst while moving toward them. Turns, "
      "time and energy are means over the runs that arrived, which are not the same runs for each. A turn "
      "is an unbroken swing to one side by {} degrees or more, at {} degrees a second or faster. Energy is "
      "the simulator's estimate.",
      kSurpriseRange, 100 * kReactionShare, kSwingDegrees, kStraightDegreesASecond));
  Table table({"Driver"}, {"Arrived", "Contacts", "Reacted", "Reaction s", "Clearance m", "Worst m",
                           "Worker m", "Turns", "Time s", "Energy kJ"});
  std::vector<std::string> failures;
  for (const Rival& rival : kRivals) table.add(row_of(rival, failures));
  table.print();
  for (const std::string& failure : failures) print_paragraph(failure);
}

}  // namespace wayfield::bench
