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

/// One straight line with a poor lidar. A mover flies alongside, 110 to 300 m off and up to 75 degrees from
/// the nose. With an odd seed it only joins after 12 s. Another keeps behind it on a collision course.
FlightScenario hidden_mover(unsigned seed);

/// The same, and the lidar goes out for 1 to 3 s in the last 12 s before they would meet.
FlightScenario hidden_mover_in_outage(unsigned seed);

/// The first 700 s among `kFiveMovers`, with a poor lidar that is out for 2 s in every 130.
FlightScenario crowded_flight(unsigned seed);

Flight fly(const FlightSetting& setting, unsigned seed, const PilotOptions& pilot);

struct PosedProblem {
  MpcProblem problem;
  AirControls warm_start;
};

/// Every cycle of one flight by PG-MPC.
std::vector<PosedProblem> problems_of(const FlightSetting& setting, unsigned seed);

}  // namespace wayfield::bench
