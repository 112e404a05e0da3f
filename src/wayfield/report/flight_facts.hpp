#pragma once

#include "wayfield/report/facts.hpp"
#include "wayfield/simulation/flight.hpp"

namespace wayfield {

/// A word or two, such as "Broke a margin".
std::string_view headline_of(FlightOutcome outcome);

std::vector<Fact> score_facts(const Flight& flight);
std::vector<Fact> spread_facts(std::span<const Flight> flights);

}  // namespace wayfield
