#pragma once

#include "wayfield/survey/flight_ends.hpp"

// The items of the user's own plan are kept as they are. These find the track that they fly, and check it.
namespace wayfield {

/// `usual_course` is for a takeoff item that shows no direction.
FlightEnd own_takeoff(const SurveySetting& setting, double usual_course);
FlightEnd own_landing(const SurveySetting& setting, std::vector<std::string>& warnings);

}  // namespace wayfield
