#pragma once

#include <cstdint>
#include <vector>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

enum class FlowModel : std::uint8_t {
  /// Through ground that conducts as the square of its clearance, with a tenth of the inflow spread all over.
  kDarcy,
  /// As Baziyad et al. (2026) publish it: a harmonic pressure, and a velocity that does not slip at walls.
  kStokes,
};

struct FlowOptions {
  static constexpr int kMaxSamples = 5000;
  static constexpr int kMaxRoutes = 16;

  FlowModel model = FlowModel::kDarcy;
  int samples = 100;  ///< In the strong flow. More are taken if these do not join start and goal.
  int routes = 1;     ///< The most ways round the obstacles to return, for a plan with no via point.
  bool keep_picture = false;
};

/// How the flow planner came by one leg of a route, in the map's frame.
struct FlowPicture {
  /// A square of the mesh, along the grid's axes. Together they cover where the vehicle can get to.
  struct Patch {
    Vec2 centre;
    double side;      ///< m
    double pressure;  ///< 0 at the goal and 1 at the start; a dead end can be higher.
    bool strong;      ///< It is in the region that was sampled.
  };

  std::vector<Patch> patches{};
  std::vector<Polyline> streamlines{};  ///< From places all over the mesh.
  std::vector<Vec2> samples{};
};

}  // namespace wayfield
