#pragma once

#include <optional>

#include "wayfield/planning/flow_options.hpp"

namespace wayfield {

/// In the grid frame.
struct Route {
  Polyline line{};    ///< Taut, and clear for the safe radius. Empty if there is no way.
  Vec2 tightest{};    ///< Without a line: the narrowest place on the widest way,
  double radius = 0;  ///< and the largest disc that passes there.
  int expanded_nodes = 0;
  std::vector<Polyline> alternatives{};  ///< These two come from the flow alone.
  std::optional<FlowPicture> picture{};
};

}  // namespace wayfield
