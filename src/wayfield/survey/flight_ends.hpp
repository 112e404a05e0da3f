#pragma once

#include "wayfield/survey/track.hpp"

namespace wayfield {

/// A takeoff or a landing, the same for every sortie.
struct FlightEnd {
  std::vector<MissionItem> items{};
  std::vector<FlightPoint> track{};  ///< From time 0.
  Gate gate{};                       ///< Where it joins the rest of the flight.
  double altitude = 0;               ///< m above home there
};

struct FlightEnds {
  FlightEnd takeoff;
  FlightEnd landing;
  std::vector<std::string> warnings{};
};

/// Nothing unless the job says where to land. Throws Unflyable if the airspace or the terrain is in the way.
std::optional<FlightEnds> flight_ends_of(const SurveySetting& setting);

/// From home to `height` above it at the climb limit, as autopilots end a takeoff by height alone. It has no
/// items.
FlightEnd climb_out(const SurveySetting& setting, double course, double height, bool vertical);

/// Why the track of a takeoff or landing cannot be flown, or nothing. `name` is what to call it.
std::optional<std::string> obstacle_to(const SurveySetting& setting, const FlightEnd& end,
                                       std::string_view name);

}  // namespace wayfield
