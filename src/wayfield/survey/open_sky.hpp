#pragma once

#include "wayfield/survey/flight_rules.hpp"

// Ways from one gate to another, whatever the airspace.
namespace wayfield {

/// s for the quickest.
double open_sky_time(const FlightRules& rules, const Gate& from, const Gate& to);

/// The same, and more if the airspace is in that way: a cheap guess at the time round the zones.
double guessed_time(const FlightRules& rules, const Gate& from, const Gate& to);

/// The first way that the airspace allows: the one that the turn style asks for, and then each classic word
/// from the quickest on.
std::optional<FlightPath> direct_way(const FlightRules& rules, const Gate& from, const Gate& to);

/// The tightest turn by `angle`, anticlockwise, that begins at a gate with a course; or else that ends there.
Manoeuvre turn_from(const FlightRules& rules, const Gate& gate, double angle);
Manoeuvre turn_into(const FlightRules& rules, const Gate& gate, double angle);

}  // namespace wayfield
