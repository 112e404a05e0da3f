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
  double swerved = 0;                   ///< s; when it last left its curve
  Vec2 course_before{};                 ///< Its velocity until then, while the new one is being measured.
  double steady_speed = 0;              ///< m/s; when it was last well measured
  std::array<double, 36> covariance{};  ///< Of x, y, the velocity, the turn rate and the radius.

  /// The same, later, and less sure.
  [[nodiscard]] CurveTrack at(double later) const;
  /// m; the standard deviation of the position, along its least sure direction.
  [[nodiscard]] double spread() const;
  /// m/s. A track that passes to a mover coming the other way seems to stop, though neither did.
  [[nodiscard]] double likely_speed() const { return std::max(norm(velocity), steady_speed); }
  [[nodiscard]] double radius_spread() const { return std::sqrt(covariance.back()); }
};

/// Follows large, fast movers along curves, also while they are hidden. A MoverTracker finds each; from then
/// on, an extended Kalman filter fits its disc to the hits, so that movers may overlap or be half hidden.
class CurveTracker {
 public:
  CurveTracker();

  /// Returns the hits that are on no mover.
  std::vector<Vec2> update(const PlacedScan& scan);

  [[nodiscard]] const std::vector<CurveTrack>& tracks() const { return tracks_; }
  [[nodiscard]] std::vector<Mover> undecided() const { return finder_.undecided(); }
  /// Movers here have been seen to turn at once, so any may again.
  [[nodiscard]] bool has_seen_corners() const { return corners_seen_ > 1.5; }

 private:
  void follow(CurveTrack& track, std::span<const Vec2> hits, const PlacedScan& scan);
  std::vector<PlacedScan::Hit> follow_known(const PlacedScan& scan);
  void claim_discs(std::vector<PlacedScan::Hit>& hits, const PlacedScan& scan);
  bool recover_lost(std::span<const Vec2> outline, const PlacedScan& scan);
  void adopt(const Mover& seen, std::span<const Vec2> hits, double usual_radius, const PlacedScan& scan);
  void adopt_group(const MoverTracker::Found& found, const PlacedScan& scan);
  void adopt_emerging(std::vector<PlacedScan::Hit>& hits, const PlacedScan& scan);
  void forget_lost(const PlacedScan& scan);

  double corners_seen_ = 0;  ///< It fades while movers keep to their curves, so that mistakes do not add up.
  MoverTracker finder_;
  double usual_radius_ = 0;  ///< m; it follows those that are well measured
  std::vector<CurveTrack> tracks_;
};

}  // namespace wayfield
