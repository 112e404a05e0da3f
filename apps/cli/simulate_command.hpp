#pragma once

#include "cli/command.hpp"
#include "ros2/robot_options.hpp"
#include "wayfield/navigation/driver.hpp"
#include "wayfield/survey/coverage.hpp"

namespace wayfield {
struct Run;
struct RunOptions;
struct Scenario;
}  // namespace wayfield

namespace wayfield::cli {

using SimulateOverRos2 = Run (*)(const Scenario&, const ros2::RobotOptions&, const RunOptions&);

/// The flags that stand in for a scenario.
struct TripRequest {
  std::optional<std::string> first_flag{};  ///< Empty if none was given.
  std::optional<Waypoint> from{};
  std::optional<Vec2> to{};
  std::vector<Vec2> via{};
  std::optional<std::string> vehicle{};
  Controller controller = Controller::kDwa;
  bool allow_unknown = false;
};

/// The flags of `wayfield simulate`.
struct SimulateRequest {
  std::filesystem::path scenario;  ///< Or the map of a trip.
  TripRequest trip{};
  int runs = 1;
  bool true_pose = false;                ///< For a ground vehicle.
  SimulateOverRos2 over_ros2 = nullptr;  ///< Set by --ros2.
  ros2::RobotOptions robot{};

  // These are for a fixed wing.
  std::optional<std::filesystem::path> policy{};
  bool no_policy = false;
  bool threaded = false;
  std::optional<Pattern> pattern{};
  std::optional<TurnStyle> turns{};
};

ExitCode run_simulate(const SimulateRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
