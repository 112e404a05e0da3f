#pragma once

#include "wayfield/estimation/curve_tracker.hpp"

namespace wayfield {

/// What could be closing in unseen. A mover on a collision course keeps its bearing, so one that flies
/// alongside can hide another all the way in. The longer a bearing has been in shadow, the nearer that other
/// could be.
class BlindSpots {
 public:
  /// Returns a phantom behind each mover whose shadow could hold one that is about to be too near to avoid.
  /// Turning from it also brings the real one into view. `velocity` is the vehicle's own.
  std::vector<CurveTrack> update(const PlacedScan& scan, Vec2 velocity, std::span<const CurveTrack> movers);

 private:
  static constexpr int kBearings = 720;

  double time_ = 0;
  std::array<double, kBearings> blind_times_{};  ///< s, by bearing in the map's frame
};

}  // namespace wayfield
