#include "cli/simulate_command.hpp"

#include <fmt/core.h>

#include "cli/simulate_runs.hpp"
#include "cli/simulate_trip.hpp"
#include "wayfield/io/scenario_flight_file.hpp"

namespace wayfield::cli {
namespace {

void refuse_flight_flags(const SimulateRequest& request) {
  for (const auto& [flag, is_given] : {std::pair<const char*, bool>{"--policy", request.policy.has_value()},
                                       {"--no-policy", request.no_policy},
                                       {"--threaded", request.threaded},
                                       {"--pattern", request.pattern.has_value()},
                                       {"--turns", request.turns.has_value()}}) {
    if (!is_given) continue;
    throw InputError(fmt::format("{} is for a fixed wing, but the vehicle of {} drives on the ground", flag,
                                 request.scenario.string()));
  }
}

void refuse_ground_flags(const SimulateRequest& request) {
  if (request.over_ros2 != nullptr)
    throw InputError(
        fmt::format("--ros2 is for a ground vehicle, but {} is a flight", request.scenario.string()));
  if (!request.true_pose) return;
  throw InputError(
      fmt::format("--true-pose is for a ground vehicle, but {} is a flight; set its pose_noise to "
                  "{{position: 0, heading_deg: 0}}",
                  request.scenario.string()));
}

bool is_flight(const std::filesystem::path& scenario) {
  return held_input<FlightScenarioFile>(scenario) ||
         (!held_input<ScenarioFile>(scenario) && is_flight_scenario(scenario));
}

}  // namespace

ExitCode run_simulate(const SimulateRequest& request, const CommonOptions& common) {
  show_stage("Reading");
  const bool is_trip = is_trip_on_map(request);
  if (!is_trip && is_flight(request.scenario)) {
    refuse_ground_flags(request);
    return simulate_flight(request, common);
  }
  refuse_flight_flags(request);
  return simulate_drive(
      request, common, is_trip ? scenario_of_trip(request) : held_or_loaded(request.scenario, load_scenario));
}

}  // namespace wayfield::cli
