#pragma once

#include "wayfield/survey/flight_ends.hpp"

// A takeoff may end, and a landing start, where the route may not go: a pilot often stands beside a zone or
// the fence. One straight leg then joins them to it. If none is needed, or none is clear, the end stays as it
// is.
namespace wayfield {

/// Out of the buffer and, for a fixed wing, up to the safe height. A fixed wing keeps its course.
void extend_takeoff(const SurveySetting& setting, FlightEnd& takeoff);

/// Back out of the buffer. A landing that starts above its touchdown may be reached from any side.
void extend_landing(const SurveySetting& setting, FlightEnd& landing);

}  // namespace wayfield
