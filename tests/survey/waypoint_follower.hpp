#pragma once

#include "wayfield/survey/survey.hpp"

// Flies mission items as an autopilot with default parameters does. It shares no code with the planner.
namespace wayfield {

struct FlownState {
  Vec2 position;
  double heading = 0;
  double altitude = 0;  ///< m above home
  double bank = 0;
  bool camera = false;
};

struct Flown {
  std::vector<FlownState> states{};  ///< Every kFollowerStep.
  std::vector<FlownState> pictures{};
  bool finished = false;
};

inline constexpr double kFollowerStep = 0.1;  // s

/// A fixed wing, from `start` to the last waypoint or the touchdown.
Flown follow(std::span<const MissionItem> items, Autopilot autopilot, const Aircraft& aircraft, Vec2 wind,
             FlownState start);

}  // namespace wayfield
