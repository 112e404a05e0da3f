#include "bench/baselines/ompl_plane.hpp"

#include <ompl/base/spaces/RealVectorStateSpace.h>

#include "bench/baselines/opencv_maps.hpp"

namespace wayfield::bench {
namespace {

namespace ob = ompl::base;

Vec2 point_of(const ob::State* state) {
  const double* values = state->as<ob::RealVectorStateSpace::StateType>()->values;
  return {values[0], values[1]};
}

ob::SpaceInformationPtr space_of(CellMask valid) {
  const CellRange extent = extent_of(valid);
  auto plane = std::make_shared<ob::RealVectorStateSpace>();
  plane->addDimension(extent.low.x, extent.high.x);
  plane->addDimension(extent.low.y, extent.high.y);
  auto space = std::make_shared<ob::SpaceInformation>(plane);
  space->setStateValidityChecker(
      [valid = std::move(valid)](const ob::State* state) { return valid.has(cell_at(point_of(state))); });
  space->setStateValidityCheckingResolution(1 / plane->getMaximumExtent());
  space->setup();
  return space;
}

}  // namespace

OmplPlane::OmplPlane(const OccupancyGrid& map, double room, unsigned seed) : frame_(map.frame()) {
  ompl::msg::setLogLevel(ompl::msg::LOG_NONE);
  ompl::RNG::setSeed(seed);
  space_ = space_of(cells_with_room(map, room));
}

ob::ScopedState<> OmplPlane::state_at(Vec2 position) const {
  const Vec2 point = frame_.grid_from_map(position);
  ob::ScopedState<> state(space_);
  state[0] = point.x;
  state[1] = point.y;
  return state;
}

Polyline OmplPlane::polyline_of(const ompl::geometric::PathGeometric& path) const {
  Polyline line;
  for (unsigned i = 0; i < path.getStateCount(); ++i)
    line.push_back(frame_.map_from_grid(point_of(path.getState(i))));
  return line;
}

}  // namespace wayfield::bench
