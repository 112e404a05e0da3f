#pragma once

#include <array>

#include "wayfield/control/flight_model.hpp"

namespace wayfield {

inline constexpr int kMpcSteps = 20;
inline constexpr double kMpcStep = 0.5;  ///< s

using AirControls = std::array<AirControl, kMpcSteps>;
using AirStates = std::array<AirData, kMpcSteps + 1>;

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
  /// It is only what a blind spot could hold, or a corner bring: it has a cost, but no margin to check.
  bool is_phantom = false;
};

/// Points of fixed obstacles, in small groups so that most can be passed over at once.
class FixedPoints {
 public:
  FixedPoints() = default;
  explicit FixedPoints(const Polyline& points);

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

/// The first three are the paper's 1, 2 and 5, for errors in tens of metres and efforts as shares of the
/// limits.
struct MpcWeights {
  double distance = 0.01;     ///< per m^2 from the reference point
  double effort = 2;          ///< Bank beyond the reference's, its gap to the command, and acceleration.
  double cross_track = 0.05;  ///< per m^2
  /// m. Errors from the reference count as 2 knee^2 (sqrt(1 + (error / knee)^2) - 1): as squares when small,
  /// and then only in proportion, so that the reference never outweighs a reason to leave it.
  double knee = 15;
  double fixed = 8;       ///< per m^2 within reach, for each point
  double airspeed = 200;  ///< per (m/s)^2 beyond a limit
};

inline constexpr MpcWeights kMpcWeights;

/// A cost of weight * (reach - distance)^2 within `reach` of a centre.
struct Cushion {
  double reach = 0;  ///< m
  double weight = 0;
};

/// One cycle's optimal control problem. The cost is the sum over the steps of kMpcWeights' terms and the
/// cushions.
struct MpcProblem {
  FlightModel model{};
  AirData start{};
  std::array<ReferencePoint, kMpcSteps> reference{};  ///< For the end of each step.
  FixedPoints fixed{};
  std::vector<MoverForecast> movers{};

  /// Later steps keep some bank in hand, for a gust or a mover that the plan did not foresee.
  [[nodiscard]] double bank_limit(int step) const { return (step < 2 ? 1 : 0.9) * model.aircraft.max_bank; }

  /// The cost begins well outside the margins that are checked, so that it holds the aircraft off them.
  [[nodiscard]] double fixed_reach() const { return model.aircraft.clearance + 20; }

  /// A wide, soft one keeps the mover's shadow narrow, and a firm one allows for the forecast's error
  /// and for a second mover that closes the way out. A metre counts for less where the forecast is less sure.
  [[nodiscard]] std::array<Cushion, 2> cushions(const MoverForecast& mover, int node) const {
    const auto cushion = [&](double depth, double cost_at_margin) {
      depth += mover.doubts[node];
      return Cushion{mover.radius + model.aircraft.separation + depth, cost_at_margin / squared(depth)};
    };
    return {cushion(55, mover.is_phantom ? 0 : 3'000), cushion(35, mover.is_phantom ? 6'000 : 60'000)};
  }
};

struct MpcSolution {
  AirControls controls{};
  AirStates states{};
  double cost = kInfinity;
  double obstacle_cost = 0;  ///< The part of the cost that comes from being within reach of anything.
  int iterations = 0;
  bool converged = false;
};

}  // namespace wayfield
