#pragma once

#include "wayfield/estimation/known_ground.hpp"

namespace wayfield {

/// A search of a whole map for the places that one sweep fits. The ground must outlive it.
class Hunt {
 public:
  /// A score is a fit less its conflict. No place under this one is worth following.
  static constexpr double kLeastScore = 0.35;
  /// Places within this of the best score are its rivals.
  static constexpr double kRivalMargin = 0.1;

  struct Find {
    Pose2 pose;
    double score;
  };

  Hunt(KnownGround& ground, SurfacePoints points, Vec2 lidar);

  /// Goes on for a few ms, or to the end, and returns whether it is done.
  bool advance(bool briefly);

  /// The best place and its rivals, best first.
  [[nodiscard]] std::vector<Find> finds() const;

 private:
  const KnownGround* ground_;
  SurfacePoints points_;
  Vec2 lidar_;
  PoseSearch search_;
};

/// The best pose near a start. People point at a map only roughly.
Match match_round(const KnownGround& ground, const SurfacePoints& points, const Pose2& start);

inline bool is_same_place(const Pose2& a, const Pose2& b) { return is_near(a, b, 0.3, 0.1); }

}  // namespace wayfield
