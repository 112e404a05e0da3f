#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "wayfield/io/recording/recording.hpp"
#include "wayfield/planning/planner.hpp"

namespace wayfield::cli {

enum class PlannerKind { kAstar, kFlow };

// Each reads the text given to `flag`, or throws an InputError that gives both and the rule.

std::string parse_name(std::string_view flag, std::string_view text);
double parse_length(std::string_view flag, std::string_view text);
int parse_count(std::string_view flag, std::string_view text);
int parse_count_up_to(int most, std::string_view flag, std::string_view text);
int parse_runs(std::string_view flag, std::string_view text);
std::uint64_t parse_seed(std::string_view flag, std::string_view text);
/// X,Y or X,Y,DEG.
Waypoint parse_waypoint(std::string_view flag, std::string_view text);
/// X,Y,DEG.
Pose2 parse_pose(std::string_view flag, std::string_view text);
HeightBand parse_height_band(std::string_view flag, std::string_view text);
PlannerKind parse_planner(std::string_view flag, std::string_view text);
Heuristic parse_heuristic(std::string_view flag, std::string_view text);
FlowModel parse_flow_model(std::string_view flag, std::string_view text);

std::string_view name_of(PlannerKind planner);
std::string_view name_of(Heuristic heuristic);
std::string_view name_of(FlowModel model);

}  // namespace wayfield::cli
