#pragma once

#include <set>
#include <tuple>

#include "wayfield/estimation/keyframes.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// Collects sweeps from known poses for a map. It keeps one for each place and heading, so it grows with the
/// ground covered and not with time.
class MapSketch {
 public:
  void add(const Sweep& sweep, const Pose2& pose);

  /// Empty until a sweep has come. Its cells are 5 cm, or coarser if it is over 500 m across.
  [[nodiscard]] std::optional<OccupancyGrid> draw() const;

 private:
  std::set<std::tuple<double, double, int>> covered_;
  std::vector<Keyframe> keyframes_;
};

}  // namespace wayfield
