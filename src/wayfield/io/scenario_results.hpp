#pragma once

#include "wayfield/io/json.hpp"
#include "wayfield/simulation/flight.hpp"
#include "wayfield/simulation/run.hpp"

namespace wayfield {

/// A header and a row for each point, to six decimals: t,x,y,heading.
std::string trace_csv(std::span<const TracePoint> trace);
/// The same, with airspeed,bank,camera.
std::string trace_csv(std::span<const FlightTracePoint> trace);

/// An object with the run's seed, outcome and scores.
Json run_json(const Run& run);
Json run_json(const Flight& flight);

/// An object with the number of successes, the spread of each score, and every failure.
Json batch_json(std::span<const Run> runs);
Json batch_json(std::span<const Flight> flights);

}  // namespace wayfield
