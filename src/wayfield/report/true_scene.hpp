#pragma once

#include <vector>

#include "wayfield/simulation/run.hpp"
#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// The fixed part of a simulated world, and how it differs from what the vehicle was told.
struct TrueScene {
  /// What is there, with the keep-out zones. An empty plane gets a free grid round the run.
  OccupancyGrid grid;
  std::vector<Polygon> unmapped{};  ///< Solid, but on no map.
  std::vector<Polygon> absent{};    ///< On the map, but not there.
  std::vector<Vec2> places{};       ///< What a view of the run should hold.
};

TrueScene true_scene_of(const Scenario& scenario, const Run& run);

/// The true positions, from the trace if the run kept one and otherwise from its frames.
Polyline trail_of(const Run& run);

}  // namespace wayfield
