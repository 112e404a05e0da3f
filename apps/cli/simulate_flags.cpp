#include <fmt/format.h>

#include "cli/command_flags.hpp"
#include "cli/flag_values.hpp"
#include "cli/survey_values.hpp"
#include "wayfield/navigation/pilot/pilot.hpp"

namespace wayfield::cli {
namespace {

constexpr int kMaxRuns = 100'000;
constexpr const char* kTripGroup = "On a map, with no scenario";
constexpr const char* kRobotGroup = "As a ROS 2 robot";

void add_trip_flags(Flags& flags, TripRequest& trip) {
  flags.group(kTripGroup);
  flags.value("--from", "X,Y[,DEG]", trip.from, parse_waypoint,
              "The start in metres, with a heading anticlockwise from +x (default: 0)");
  flags.value("--to", "X,Y", trip.to, parse_point, "The goal");
  flags.values("--via", "X,Y", trip.via, parse_point, "A goal on the way; repeat it for more, in order");
  flags.value("--vehicle", "NAME|FILE", trip.vehicle, parse_name, lidar_vehicle_help());
  flags.value("--controller", "dwa|flow", trip.controller, parse_controller,
              "Follow a planned route, or a fluid that drains to the goal (default: dwa)");
  flags.toggle("--allow-unknown", trip.allow_unknown, kAllowUnknownHelp);
}

void add_flight_flags(Flags& flags, SimulateRequest& request) {
  flags.group("For a fixed wing");
  flags.value("--policy", "FILE", request.policy, parse_name,
              "Go on learning from the policy.json of an earlier flight");
  flags.toggle("--no-policy", request.no_policy, "Fly by MPC alone, and learn nothing").excludes("--policy");
  flags.toggle("--threaded", request.threaded,
               "Perceive and optimise on their own threads; runs may not repeat");
  add_line_flags(flags, request.pattern, request.turns, PilotOptions().turns);
}

void add_robot_flags(Flags& flags, ros2::RobotOptions& robot, bool& is_robot) {
  flags.group(kRobotGroup);
  flags.toggle("--ros2", is_robot, "Be a robot on ROS 2, for 'wayfield ros2 --sim-time' to drive")
      .excludes("--runs")
      .excludes("--true-pose");
  flags.group(kRobotGroup, "--ros2");
  flags.value("--speed", "N", robot.speed, parse_positive, "Run up to N times as fast as life (default: 1)");
  flags.value(
      "--drop", "PERCENT", robot.drop_share,
      [](std::string_view flag, std::string_view text) {
        const double percent = parse_percentage(flag, text);
        require_within(flag, percent, 0, 100);
        return percent / 100;
      },
      "Lose this share of the scans, odometry and commands (default: 0)");
  flags.value("--delay", "S", robot.delay, parse_length, "Make each of them late by up to this (default: 0)");
  add_link_flags(flags, robot.link);
}

}  // namespace

ExitCode simulate_command(Flags& flags, const Ros2Support& ros2) {
  SimulateRequest request;
  bool is_robot = false;
  flags
      .value("SCENARIO", "FILE", request.scenario, parse_name,
             "A scenario's YAML file; or a 2D map, with --from, --to and --vehicle")
      .required();
  flags.value("--runs", "N", request.runs, count_up_to(kMaxRuns),
              "Run it with N seeds from --seed on, and sum them up (default: 1)");
  flags.toggle("--true-pose", request.true_pose, "Tell a ground vehicle its pose without noise");
  add_trip_flags(flags, request.trip);
  add_flight_flags(flags, request);
  add_robot_flags(flags, request.robot, is_robot);
  const std::optional<CommonOptions> common = flags.parse();
  if (!common) return ExitCode::kDone;
  request.trip.first_flag = flags.given_in(kTripGroup);
  if (is_robot) request.over_ros2 = with_dds(ros2.simulate);
  return run_simulate(request, *common);
}

}  // namespace wayfield::cli
