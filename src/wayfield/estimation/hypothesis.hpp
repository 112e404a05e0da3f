#pragma once

#include "wayfield/estimation/known_ground.hpp"
#include "wayfield/estimation/particle_cloud.hpp"

namespace wayfield {

/// One sweep, as a hypothesis takes it.
struct Sighting {
  const SurfacePoints& points;
  Vec2 lidar;  ///< In the robot's frame.
};

/// One place where the robot may be. A particle cloud holds how well it is known, and the scan matcher gives
/// the pose. Places keep clouds of their own, since in one cloud chance alone would soon pick among equals.
class Hypothesis {
 public:
  /// These are shares of a scan's points.
  static constexpr double kFairScore = 0.55;
  static constexpr double kSureScore = 0.8;
  static constexpr double kSuddenDrop = 0.15;
  /// Of a place that is right, but for doors and things that have gone.
  static constexpr double kUsualConflict = 0.1;

  /// The ground must outlive it.
  Hypothesis(const KnownGround& ground, const Guess& guess, int particles, Random& random);

  /// For every sweep.
  void follow(const Pose2& step, const Sighting& sighting);
  /// For sweeps that are far enough apart to count as new evidence. `motion` is since the last such.
  void filter(const Guess& motion, const Sighting& sighting, int beams, int most_particles, Random& random);

  [[nodiscard]] const Pose2& pose() const { return pose_; }
  [[nodiscard]] const ParticleCloud& cloud() const { return cloud_; }
  [[nodiscard]] double spread() const { return spread_; }
  /// Of the last sweep.
  [[nodiscard]] double fit() const { return fit_; }
  /// Of the last sweep that was filtered: its fit, less its conflict with the map.
  [[nodiscard]] double score() const { return score_; }
  [[nodiscard]] double conflict() const { return conflict_; }
  /// Of the last few, and of the last hundred or so.
  [[nodiscard]] double recent_score() const { return recent_score_; }
  [[nodiscard]] double usual_score() const { return usual_score_; }
  [[nodiscard]] double recent_conflict() const { return recent_conflict_; }
  /// Whether the lidar keeps seeing through what the map has here. It holds until the place fits fairly
  /// again.
  [[nodiscard]] bool is_contradicted() const { return contradicted_; }
  /// New things can hide the map from the right place, so a poor fit alone denies nothing.
  [[nodiscard]] bool is_denied() const {
    return conflict_ > kUsualConflict || !ground_->is_free(pose_.position);
  }

  double deficit = 0;  ///< How far it has fallen behind its rivals.

 private:
  const KnownGround* ground_;
  Pose2 pose_;
  ParticleCloud cloud_;
  double spread_;
  double fit_ = 0;
  double conflict_ = 0;
  double score_ = 0;
  double recent_score_ = 0;
  double usual_score_ = 0;
  double recent_conflict_ = 0;
  int updates_ = 0;
  bool contradicted_ = false;
};

}  // namespace wayfield
