#pragma once

#include <ompl/base/ScopedState.h>
#include <ompl/geometric/PathGeometric.h>

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield::bench {

/// A map as OMPL's planners see it, for a point that stays `room` metres from the centres of blocked cells.
/// It measures in cells, so that testing a state is one look-up with no change of frame.
class OmplPlane {
 public:
  /// `seed`, which must not be 0, is for the samplers that OMPL makes from now on.
  OmplPlane(const OccupancyGrid& map, double room, unsigned seed = 1);

  [[nodiscard]] const ompl::base::SpaceInformationPtr& space() const { return space_; }
  [[nodiscard]] double cells_in(double metres) const { return metres / frame_.resolution(); }
  [[nodiscard]] ompl::base::ScopedState<> state_at(Vec2 position) const;
  [[nodiscard]] Polyline polyline_of(const ompl::geometric::PathGeometric& path) const;

 private:
  GridFrame frame_;
  ompl::base::SpaceInformationPtr space_;
};

}  // namespace wayfield::bench
