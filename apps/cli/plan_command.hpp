#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/flag_values.hpp"
#include "wayfield/planning/3d/planner3d.hpp"
#include "wayfield/planning/planner.hpp"

namespace wayfield::cli {

inline constexpr const char* kAnswersFile = "answers.jsonl";

/// The flags that only a 3D map has.
struct AirRequest {
  static constexpr int kUsualFlights = 100'000;

  std::optional<double> resolution;
  std::optional<double> drift;
  std::optional<double> payload;
  std::optional<double> speed;
  std::optional<double> charge;
  std::optional<int> flights;
  Planner3dOptions options;  ///< Only the risk and the weights.
  ColonyOptions colony;
};

/// The first flag that was given, of those that only one kind of run takes.
struct GivenFlags {
  std::optional<std::string> for_2d;
  std::optional<std::string> for_3d;
  std::optional<std::string> for_colony;
};

/// The flags of `wayfield plan`. Places and the planner stay as typed, since the map decides their form.
struct PlanRequest {
  std::filesystem::path map;
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::vector<std::string> via;
  std::optional<std::filesystem::path> queries;
  std::optional<std::string> vehicle;
  std::optional<double> radius;
  std::optional<double> clearance;
  std::vector<std::filesystem::path> keep_out;
  std::string planner = "astar";
  PlannerOptions options;  ///< Without the flow's, which follow.
  std::optional<FlowModel> flow_model;
  std::optional<int> samples;
  std::optional<int> routes;
  AirRequest air;
  GivenFlags given;

  /// Throws InputError unless there are places to plan between, and a vehicle.
  void require_complete(const std::string& place_form) const;

  /// Those that were given of the start, the places to pass and the goal.
  template <typename Place>
  [[nodiscard]] std::vector<Place> waypoints(Place (*parse)(std::string_view, std::string_view)) const {
    std::vector<Place> all;
    if (from) all.push_back(parse("--from", *from));
    for (const std::string& place : via) all.push_back(parse("--via", place));
    if (to) all.push_back(parse("--to", *to));
    return all;
  }
};

ExitCode run_plan(const PlanRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
