#pragma once

#include "wayfield/estimation/curve_tracker.hpp"

namespace wayfield {

/// A mover that may not be there, and whose course may be any.
struct Phantom {
  Vec2 position;
  double time = 0;    ///< s; of the position
  double speed = 0;   ///< m/s
  double radius = 0;  ///< m

  /// The straight course on which it would hit a vehicle that keeps this velocity, if that is so soon that
  /// the vehicle must turn now, or within `sooner` seconds.
  [[nodiscard]] std::optional<CurveTrack> threat_to(Vec2 place, Vec2 velocity, double now,
                                                    double sooner = 0) const;
};

/// What could be closing in unseen. A mover on a collision course keeps its bearing, so one that flies
/// alongside can hide another all the way in. The longer a bearing has been in shadow, the nearer that other
/// could be.
class BlindSpots {
 public:
  BlindSpots();

  /// Returns a phantom behind each mover whose shadow could hold one. Turning from it also brings the real
  /// one into view. Once movers have been seen, each of the `newcomers` is feared too, until it is known to
  /// move or not. `velocity` is the vehicle's own.
  std::vector<Phantom> update(const PlacedScan& scan, Vec2 velocity, std::span<const CurveTrack> movers,
                              std::span<const Mover> newcomers);

 private:
  static constexpr int kBearings = 720;
  using BlindTimes = std::array<double, kBearings>;  ///< s, by bearing in the map's frame

  /// Of a shadow, the bearing that has been in it longest.
  struct Shadow {
    Vec2 outward;
    double blind_time;
  };

  Shadow cast_shadow(Vec2 centre, double radius, const PlacedScan& scan, const BlindTimes& before,
                     double elapsed);

  double time_ = -kInfinity;
  std::optional<CurveTrack> known_;  ///< The last mover seen, or better, the last that was well measured.
  BlindTimes blind_times_{};
};

}  // namespace wayfield
