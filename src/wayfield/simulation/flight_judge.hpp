#pragma once

#include "wayfield/simulation/flight.hpp"
#include "wayfield/simulation/true_world.hpp"

namespace wayfield {

/// Whether a picture taken now counts.
bool is_shooting(const FlightTracePoint& point);

/// The area without what lies within the clearance and half a swath of a building.
Area required_area(const FlightScenario& scenario);

/// Measures the true flight. The scenario and the world must outlive it.
class FlightJudge {
 public:
  struct Clearances {
    double fixed = kInfinity;
    double moving = kInfinity;
  };

  FlightJudge(const FlightScenario& scenario, const TrueWorld& world) : scenario_(scenario), world_(world) {}

  Clearances observe(const FlightTracePoint& point);
  /// Fills in the outcome and the scores that come from the truth alone.
  void conclude(bool is_done, Flight& flight);

 private:
  void note_pictures(const FlightTracePoint& point);
  void close_strip();

  const FlightScenario& scenario_;
  const TrueWorld& world_;
  std::optional<FlightTracePoint> last_;
  Clearances least_;
  double length_ = 0;
  double time_in_breach_ = 0;
  std::string first_breach_;
  Polyline run_;  ///< The track since pictures last began to count.
  Area strips_;
};

}  // namespace wayfield
