#pragma once

#include "wayfield/core/aircraft.hpp"
#include "wayfield/survey/mission_item.hpp"

// What each autopilot holds and how it steers, with its default parameters. docs/methods.md has the sources.
namespace wayfield {

/// In all the polygons of one fence.
inline constexpr std::size_t kMaxFenceCorners = 60;
/// PX4 refuses a steeper landing (FW_LND_ANG).
inline constexpr double kSteepestGlide = to_radians(5);

/// In one mission, without ArduPilot's home row.
int default_item_limit(Autopilot autopilot);

/// m short of a waypoint at which the autopilot goes on to the next item, however small a radius is asked
/// for.
double least_acceptance(Autopilot autopilot, const Aircraft& aircraft, double ground_speed);

/// s; the time constant with which a fixed wing's guidance closes on a line.
double guidance_lag(Autopilot autopilot);

/// m/s^2 to the left that a fixed wing's guidance asks for. `offset` is from the start of a leg along the
/// unit vector `along`.
double steering(Autopilot autopilot, Vec2 offset, Vec2 along, Vec2 velocity, Vec2 wind);

/// m that the corner-cutting track keeps within, from the planned one.
double default_buffer(const Aircraft& aircraft, Vec2 wind);

}  // namespace wayfield
