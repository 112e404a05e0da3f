#pragma once

#include "wayfield/report/facts.hpp"
#include "wayfield/simulation/flight.hpp"

namespace wayfield {

/// One simulated flight, alone or as one of a campaign. What it refers to must outlive it.
struct FlightReport {
  std::string title;
  const FlightScenario& scenario;
  const Flight& flight;  ///< The one to replay, which must have kept its trace and its frames.
  /// Every flight, the replayed one too, if there were several. They need no trace and no frames.
  std::span<const Flight> campaign{};
  std::vector<std::string> warnings{};
  std::vector<Fact> settings{};
};

/// A page that replays the flight, and opens offline.
std::string flight_report_html(const FlightReport& report);

}  // namespace wayfield
