#pragma once

#include <array>

#include "wayfield/simulation/flight.hpp"

namespace wayfield::bench {

struct FlightSetting {
  std::string_view name;
  int buildings = 0;
  int movers = 0;
  double wind = 0;  ///< m/s
  double gust = 0;  ///< m/s
};

/// The three of Khaneghaei et al. (2026).
inline constexpr FlightSetting kEmptySky{"Empty sky"};
inline constexpr FlightSetting kOneMover{"One mover", 2, 1, 4};
inline constexpr FlightSetting kFiveMovers{"Five movers", 2, 5, 5, 1};
inline constexpr std::array kFlightSettings{kEmptySky, kOneMover, kFiveMovers};

/// A hexagon of about 30 ha with lines 60 m apart. The buildings are a block and an L. The movers have a
/// radius of 30 m, fly ellipses at 20 m/s and yield to no one.
FlightScenario survey_flight(const FlightSetting& setting, unsigned seed);

Flight fly(const FlightSetting& setting, unsigned seed, const PilotOptions& pilot);

struct PosedProblem {
  MpcProblem problem;
  AirControls warm_start;
};

/// Every cycle of one flight by PG-MPC.
std::vector<PosedProblem> problems_of(const FlightSetting& setting, unsigned seed);

}  // namespace wayfield::bench
