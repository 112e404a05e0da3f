#pragma once

#include "cli/flag_text.hpp"
#include "wayfield/io/recording/recording.hpp"
#include "wayfield/navigation/driver.hpp"
#include "wayfield/planning/3d/travel_cost.hpp"
#include "wayfield/planning/planner.hpp"

namespace wayfield::cli {

enum class PlannerKind { kAstar, kFlow, kColony };

// Like those of flag_text.hpp, but for the library's own types.

/// X,Y.
Vec2 parse_point(std::string_view flag, std::string_view text);
/// X,Y or X,Y,DEG.
Waypoint parse_waypoint(std::string_view flag, std::string_view text);
/// X,Y,DEG.
Pose2 parse_pose(std::string_view flag, std::string_view text);
HeightBand parse_height_band(std::string_view flag, std::string_view text);
/// X,Y,Z.
Vec3 parse_place3d(std::string_view flag, std::string_view text);
/// A share, or a percentage with its sign; gives a share.
double parse_risk(std::string_view flag, std::string_view text);
/// A percentage; gives a share.
double parse_charge(std::string_view flag, std::string_view text);
int parse_flights(std::string_view flag, std::string_view text);
CostWeights parse_weights(std::string_view flag, std::string_view text);
Heuristic parse_heuristic(std::string_view flag, std::string_view text);
FlowModel parse_flow_model(std::string_view flag, std::string_view text);
Controller parse_controller(std::string_view flag, std::string_view text);

std::string_view name_of(PlannerKind planner);
std::string_view name_of(Heuristic heuristic);
std::string_view name_of(FlowModel model);
std::string_view name_of(Controller controller);

}  // namespace wayfield::cli
