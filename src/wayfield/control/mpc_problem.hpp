#pragma once

#include <array>

#include "wayfield/control/flight_model.hpp"

namespace wayfield {

inline constexpr int kMpcSteps = 20;
inline constexpr double kMpcStep = 0.5;  ///< s

using AirControls = std::array<AirControl, kMpcSteps>;
using AirStates = std::array<AirState, kMpcSteps + 1>;

struct ReferencePoint {
  Vec2 position;
  Vec2 along{1, 0};  ///< A unit vector.
  double bank = 0;   ///< rad; of the step that ends here
};

/// Where a mover will be at each node, from the start on.
struct MoverForecast {
  std::array<Vec2, kMpcSteps + 1> centres{};
  std::array<double, kMpcSteps + 1> doubts{};  ///< m that the centre may be off
  double radius = 0;                           ///< m
};

/// Points of fixed obstacles, in small groups so that most can be passed over at once.
class FixedPoints {
 public:
  FixedPoints() = default;
  explicit FixedPoints(Polyline points);

  [[nodiscard]] const Polyline& all() const { return points_; }

  /// Calls `visit` with the offset from each point within `reach`, and its length.
  template <typename Visit>
  void for_each_near(Vec2 place, double reach, Visit visit) const {
    for (const Group& group : groups_) {
      if (squared_norm(place - group.bounds.closest_to(place)) >= squared(reach)) continue;
      for (std::size_t i = group.first; i < group.end; ++i) {
        const Vec2 offset = place - points_[i];
        if (squared_norm(offset) < squared(reach)) visit(offset, norm(offset));
      }
    }
  }

 private:
  struct Group {
    Box bounds;
    std::size_t first;
    std::size_t end;
  };

  Polyline points_;
  std::vector<Group> groups_;
};

/// One cycle's optimal control problem. The controls are bounded by the aircraft's limits, and the cost is
/// the sum over the steps of the squares that kMpcWeights lists.
struct MpcProblem {
  FlightModel model{};
  AirState start{};
  std::array<ReferencePoint, kMpcSteps> reference{};  ///< For the end of each step.
  FixedPoints fixed{};
  std::vector<MoverForecast> movers{};

  /// m from a point or a centre at which the cost begins to rise. They exceed the margins that are checked,
  /// by enough for the cost to hold the aircraft off, between the nodes too.
  [[nodiscard]] double fixed_reach() const { return model.aircraft.clearance + 12; }
  [[nodiscard]] double mover_reach(const MoverForecast& mover, int node) const {
    return mover.radius + model.aircraft.separation + 14 + mover.doubts[node];
  }
};

/// The first three are the paper's 1, 2 and 5, for errors in tens of metres and efforts as shares of the
/// limits.
struct MpcWeights {
  double distance = 0.01;     ///< per m^2 from the reference point
  double effort = 2;          ///< Bank beyond the reference's, its gap to the command, and acceleration.
  double cross_track = 0.05;  ///< per m^2
  double fixed = 2;           ///< per m^2 within reach, for each point
  double mover = 10;          ///< per m^2 within reach
  double airspeed = 200;      ///< per (m/s)^2 beyond a limit
};

inline constexpr MpcWeights kMpcWeights;

struct MpcSolution {
  AirControls controls{};
  AirStates states{};
  double cost = kInfinity;
  double obstacle_cost = 0;  ///< The part of the cost that comes from being within reach of anything.
  int iterations = 0;
  bool converged = false;
};

}  // namespace wayfield
