#include "cli/flag_values.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield::cli {

Vec2 parse_point(std::string_view flag, std::string_view text) {
  const std::vector<double> numbers =
      parse_numbers(flag, text, {"x", "y"}, 2, "X,Y with decimal points, such as 2.5,-1");
  return {numbers[0], numbers[1]};
}

Waypoint parse_waypoint(std::string_view flag, std::string_view text) {
  const std::vector<double> numbers = parse_numbers(flag, text, {"x", "y", "heading"}, 2,
                                                    "X,Y or X,Y,DEG with decimal points, such as 2.5,-1,90");
  Waypoint waypoint{numbers[0], numbers[1]};
  if (numbers.size() == 3) waypoint.heading = heading_from(numbers[2]);
  return waypoint;
}

Pose2 parse_pose(std::string_view flag, std::string_view text) {
  const std::vector<double> numbers =
      parse_numbers(flag, text, {"x", "y", "heading"}, 3, "X,Y,DEG with decimal points, such as 2.5,-1,90");
  return {{numbers[0], numbers[1]}, heading_from(numbers[2])};
}

HeightBand parse_height_band(std::string_view flag, std::string_view text) {
  constexpr std::string_view kForm = "LOW,HIGH in metres with LOW below HIGH, such as -0.1,0.4";
  const std::vector<double> heights = parse_numbers(flag, text, {"low end", "high end"}, 2, kForm);
  if (heights[0] >= heights[1]) refuse_value(flag, text, kForm);
  return {heights[0], heights[1]};
}

Vec3 parse_place3d(std::string_view flag, std::string_view text) {
  const std::vector<double> numbers = parse_numbers(
      flag, text, {"x", "y", "z"}, 3, "X,Y,Z on a 3D map, with decimal points, such as 2.5,-1,1.2");
  return {numbers[0], numbers[1], numbers[2]};
}

double parse_risk(std::string_view flag, std::string_view text) {
  // Whoever types a bare 0.5, 1 or 5 means percent, and must not get even odds or worse.
  const double risk = parse_percentage(flag, text) / (text.ends_with('%') ? 100 : 1);
  if (risk <= 0 || risk >= 0.5) {
    refuse_value(flag, text,
                 "above 0 and under 50%, as a percentage with its sign (1%) or as a share (0.01)");
  }
  return risk;
}

double parse_charge(std::string_view flag, std::string_view text) {
  const double percent = parse_percentage(flag, text);
  if (percent < 1 || percent > 100) refuse_value(flag, text, "a percentage from 1 to 100");
  return percent / 100;
}

int parse_flights(std::string_view flag, std::string_view text) {
  constexpr int kMaxFlights = 100'000'000;
  const int flights = parse_count(flag, text);
  if (flights > kMaxFlights) refuse_value(flag, text, fmt::format("from 0 to {}", kMaxFlights));
  return flights;
}

CostWeights parse_weights(std::string_view flag, std::string_view text) {
  constexpr std::string_view kForm =
      "LENGTH,CLIMB,TURN, the first two above 0 and the last 0 or more, such as 1,2,0.3";
  const std::vector<double> weights = parse_numbers(flag, text, {"length", "climb", "turn"}, 3, kForm);
  if (weights[0] <= 0 || weights[1] <= 0 || weights[2] < 0) refuse_value(flag, text, kForm);
  return {weights[0], weights[1], weights[2]};
}

Heuristic parse_heuristic(std::string_view flag, std::string_view text) {
  return parse_either(Heuristic::kDistance, Heuristic::kDensity, name_of, flag, text);
}

FlowModel parse_flow_model(std::string_view flag, std::string_view text) {
  return parse_either(FlowModel::kDarcy, FlowModel::kStokes, name_of, flag, text);
}

Controller parse_controller(std::string_view flag, std::string_view text) {
  return parse_either(Controller::kDwa, Controller::kFlow, name_of, flag, text);
}

std::string_view name_of(Controller controller) { return controller == Controller::kFlow ? "flow" : "dwa"; }

std::string_view name_of(PlannerKind planner) {
  if (planner == PlannerKind::kColony) return "aco";
  return planner == PlannerKind::kFlow ? "flow" : "astar";
}

std::string_view name_of(Heuristic heuristic) {
  return heuristic == Heuristic::kDensity ? "density" : "distance";
}

std::string_view name_of(FlowModel model) { return model == FlowModel::kStokes ? "stokes" : "darcy"; }

}  // namespace wayfield::cli
