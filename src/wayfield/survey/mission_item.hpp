#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

enum class Autopilot : std::uint8_t { kPx4, kArduPilot };

/// MAVLink's MAV_CMD. An item from a user's own plan may hold any other number.
enum class MissionCommand : std::uint16_t {
  kWaypoint = 16,
  kReturnToLaunch = 20,
  kLand = 21,
  kTakeoff = 22,
  kLoiterToAltitude = 31,
  kVtolTakeoff = 84,
  kVtolLand = 85,
  kChangeSpeed = 178,
  kLandStart = 189,
  kTriggerDistance = 206,
};

/// MAVLink's MAV_FRAME.
enum class ItemFrame : std::uint8_t { kAboveSea = 0, kNoPosition = 2, kAboveHome = 3, kAboveTerrain = 10 };

struct MissionItem {
  MissionCommand command = MissionCommand::kWaypoint;
  ItemFrame frame = ItemFrame::kAboveHome;
  std::array<double, 4> params{};  ///< NaN leaves one to the autopilot.
  std::optional<Vec2> position{};  ///< m in the survey's frame. Without one, latitude and longitude are 0.
  double altitude = 0;             ///< m in `frame`
};

/// The two ends of a mission that the user made. Either may be empty.
struct OwnEnds {
  std::vector<MissionItem> takeoff{};
  std::vector<MissionItem> landing{};  ///< From its DO_LAND_START or its approach, to the LAND.
};

}  // namespace wayfield
