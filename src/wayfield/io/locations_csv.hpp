#pragma once

#include <span>
#include <string>

#include "wayfield/estimation/localizer.hpp"

namespace wayfield {

/// A header and a row for each scan: t,x,y,heading,certainty,fit,spread,places. `trajectory` gives the
/// stamps.
std::string locations_csv(std::span<const TracePoint> trajectory, std::span<const Location> locations);

}  // namespace wayfield
