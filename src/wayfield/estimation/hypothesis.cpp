#include "wayfield/estimation/hypothesis.hpp"

namespace wayfield {
namespace {

constexpr int kFewestParticles = 200;
constexpr double kContradiction = 0.4;
constexpr double kRecentShare = 0.25;

}  // namespace

Hypothesis::Hypothesis(const KnownGround& ground, const Guess& guess, int particles, Random& random)
    : ground_(&ground),
      pose_(guess.pose),
      cloud_(ground.likelihood(), guess, particles, random),
      spread_(guess.position_error) {}

void Hypothesis::follow(const Pose2& step, const Sighting& sighting) {
  const Guess guess{composed(pose_, step), 0.02, 0.01};
  const Match found = match(ground_->surfaces(), sighting.points, guess);
  // A few points near something mapped may well be on something else.
  pose_ = found.fit > 0.15 ? found.pose : guess.pose;
  fit_ = found.fit;
}

void Hypothesis::filter(const Guess& motion, const Sighting& sighting, int beams, int most_particles,
                        Random& random) {
  cloud_.move(motion, random);
  cloud_.weigh(sighting.points.sample(beams));
  const ParticleCloud::Estimate estimate = cloud_.estimate();
  spread_ = estimate.spread;
  if (!is_near(estimate.pose, pose_, 0.1, 0.03)) {
    // One of the two has slipped into a worse fit, or the scan cannot tell them apart.
    constexpr double kClearlyBetter = 0.05;
    const Match refined = match(ground_->surfaces(), sighting.points, {estimate.pose, 0.1, 0.05});
    if (refined.fit > fit_ + kClearlyBetter) {
      pose_ = refined.pose;
      fit_ = refined.fit;
    } else if (fit_ > refined.fit + kClearlyBetter) {
      cloud_ =
          ParticleCloud(ground_->likelihood(), {pose_, std::max(spread_, 0.1), 0.03}, cloud_.size(), random);
    }
  }
  if (cloud_.is_uneven() || cloud_.size() > most_particles)
    cloud_.resample(std::min(kFewestParticles, most_particles), most_particles, random);

  if (sighting.points.empty()) return;
  conflict_ = ground_->conflict(sighting.points, pose_, sighting.lidar);
  score_ = fit_ - conflict_;
  updates_ = std::min(updates_ + 1, 100);
  const double pace = std::max(1.0 / updates_, kRecentShare);
  usual_score_ += (score_ - usual_score_) / updates_;
  recent_score_ += pace * (score_ - recent_score_);
  recent_conflict_ += pace * (conflict_ - recent_conflict_);
  contradicted_ = recent_conflict_ > kContradiction || (contradicted_ && recent_score_ < kFairScore);
}

}  // namespace wayfield
