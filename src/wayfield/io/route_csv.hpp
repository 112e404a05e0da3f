#pragma once

#include <functional>
#include <string>

#include "wayfield/core/path.hpp"

namespace wayfield {

/// A header and a row for each point, at full precision: t,x,y,heading,distance,curvature,speed,clearance.
std::string route_csv(const Path& path, const std::function<double(const Pose2&)>& clearance_at);

}  // namespace wayfield
