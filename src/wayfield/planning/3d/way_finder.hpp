#pragma once

#include "wayfield/planning/3d/travel_cost.hpp"
#include "wayfield/planning/3d/way_out.hpp"

namespace wayfield {

/// A line from one waypoint to the next, before it is smoothed.
struct Way {
  double radius = 0;  ///< By which `main` is clear.
  Polyline3
      out{};  ///< From the start to the first point of `main`; one point, unless it starts in a tight spot.
  Polyline3 main{};  ///< Empty if there is no way.
  Polyline3 in{};    ///< Likewise, from the last point of `main` to the goal.

  [[nodiscard]] bool exists() const { return !main.empty(); }
  [[nodiscard]] Polyline3 whole() const;
};

/// Decides which way a ball goes round the solids.
class WayFinder {
 public:
  WayFinder(const Solids& solids, const Floors& floors) : solids_(solids), floors_(floors) {}

  /// Near the cheapest, and taut.
  Way cheapest(const Segment3& ends, double radius, const TravelCost& cost);
  /// Any way for the largest ball between two sizes, to a fiftieth of a voxel. The larger is known to have
  /// none.
  Way widest(const Segment3& ends, double least, double most);
  /// Where the way that `widest` gave is narrowest.
  [[nodiscard]] Vec3 tightest_place(const Way& way) const;

  [[nodiscard]] int expanded_nodes() const { return expanded_nodes_; }

 private:
  static constexpr int kNoLimit = std::numeric_limits<int>::max();

  Way search(const Segment3& ends, double radius, const TravelCost& cost, double greed,
             int max_nodes = kNoLimit);
  Way any_way(const Segment3& ends, double radius, int max_nodes = kNoLimit);
  /// Whether even a ball that is smaller by the lattice's worst error has no way.
  bool is_hopeless(const Segment3& ends, double radius);
  /// Makes the way fit a larger ball by small searches along it. These may miss a way that there is.
  Way widened(const Way& way, double radius);

  const Solids& solids_;
  Floors floors_;
  int expanded_nodes_ = 0;
};

}  // namespace wayfield
