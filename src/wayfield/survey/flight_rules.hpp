#pragma once

#include <cstdint>

#include "wayfield/core/aircraft.hpp"
#include "wayfield/core/flight_path.hpp"
#include "wayfield/survey/airspace.hpp"

namespace wayfield {

enum class TurnStyle : std::uint8_t {
  kShortest,   ///< The quickest of Dubins's six words.
  kAugmented,  ///< The paper's four further words too, by the rule in planning/dubins.hpp.
};

/// What every route of one survey must keep to.
struct FlightRules {
  Aircraft aircraft{};
  Vec2 wind{};  ///< m/s; slower than the aircraft
  Airspace airspace{};
  TurnStyle turns = TurnStyle::kShortest;
  /// m of straight flight before a line's first picture. Without it, the lead-in is what the aircraft covers
  /// while its wings level, so it is longer downwind.
  std::optional<double> lead_in{};

  /// Both are for a line along the unit vector `course`.
  [[nodiscard]] double lead_in_along(Vec2 course) const;
  [[nodiscard]] double speed_along(Vec2 course) const;

  /// Throws InputError on a bad aircraft or lead-in, and on wind at or above the airspeed.
  void validate() const;
};

/// A straight flight over the ground, crabbed into the wind.
Manoeuvre straight_flight(const FlightRules& rules, Segment line);

/// Where the lead-in to a line begins, and where the line ends.
Gate entry_of(const FlightRules& rules, Segment line);
Gate exit_of(Segment line);

/// The lead-in, if there is one, and then the line with the camera on.
FlightPath flight_along(const FlightRules& rules, Segment line);

}  // namespace wayfield
