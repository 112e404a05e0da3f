#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "wayfield/report/facts.hpp"
#include "wayfield/simulation/run.hpp"
#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// A word or two, such as "Ran out of time".
std::string_view headline_of(Outcome outcome);

std::vector<Fact> score_facts(const Scenario& scenario, const Run& run);

/// The estimate and its constants, which kEnergyMethod explains.
std::vector<Fact> energy_facts(const EnergyModel& model, const Scores& scores);
inline constexpr std::string_view kEnergyMethod =
    "An estimate for level ground, not a measurement. The work is the rolling resistance × weight × "
    "distance, plus the turning resistance × weight × a quarter of the hull's length × the angle turned, "
    "plus every gain in kinetic energy; braking returns none. That is divided by the efficiency, and the "
    "idle power × time is added. Set the constants under “energy” in the scenario.";

std::vector<Fact> spread_facts(std::span<const Run> runs);

}  // namespace wayfield
