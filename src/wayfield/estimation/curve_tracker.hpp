#pragma once

#include <array>

#include "wayfield/estimation/mover_tracker.hpp"

namespace wayfield {

/// A moving disc that keeps its speed and its rate of turn.
struct CurveTrack {
  Vec2 position;
  Vec2 velocity;
  double turn_rate = 0;  ///< rad/s
  double radius = 0;     ///< m
  double time = 0;       ///< s; of all the above
  double last_seen = 0;  ///< s
  double last_moved = 0;
  std::array<double, 36> covariance{};  ///< Of x, y, the velocity, the turn rate and the radius.

  /// The same, later, and less sure.
  [[nodiscard]] CurveTrack at(double later) const;
  /// m; the standard deviation of the position, along its least sure direction.
  [[nodiscard]] double spread() const;
};

/// Follows large, fast movers along curves, also while they are hidden. A MoverTracker finds each; from then
/// on, an extended Kalman filter fits its disc to the hits, so that movers may overlap or be half hidden.
class CurveTracker {
 public:
  CurveTracker();

  /// Returns the hits that are on no mover.
  std::vector<Vec2> update(const PlacedScan& scan);

  [[nodiscard]] const std::vector<CurveTrack>& tracks() const { return tracks_; }

 private:
  std::vector<PlacedScan::Hit> follow_known(const PlacedScan& scan);
  void adopt(const MoverTracker::Found& found, const PlacedScan& scan);
  void forget_lost(const PlacedScan& scan);

  MoverTracker finder_;
  std::vector<CurveTrack> tracks_;
};

}  // namespace wayfield
