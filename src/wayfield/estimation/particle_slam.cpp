#include "wayfield/estimation/particle_slam.hpp"

#include <utility>

#include "wayfield/core/random.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/estimation/resampling.hpp"

namespace wayfield {
namespace {

constexpr double kUpdateDistance = 0.5;  // m
constexpr double kUpdateTurn = 0.5;      // rad
/// A scan counts as this many independent points.
constexpr double kIndependentPoints = 20;
/// The matcher's information is cautious, and draws that wide would bend every particle's map.
constexpr double kSharpness = 4;
/// Loose, so that the scan can pull a particle on to its own map.
constexpr double kPositionError = 0.05;  // m for each metre
constexpr double kHeadingError = 0.02;   // rad for each metre or radian
constexpr double kSuspect = 0.6;         // Of the usual fit.

struct Particle {
  SurfaceMap map;
  Pose2 pose;
  double log_weight = 0;      ///< Since the last resampling.
  double log_likelihood = 0;  ///< Of its whole line of descent.
  int ancestor = 0;           ///< Its place in the last generation.
  Guess guess{};              ///< These two are of the latest scan.
  Match found{};
};

/// Enough to trace a particle's trajectory back.
struct Birth {
  Pose2 pose;
  int ancestor;
};

void match_after(Particle& particle, const Pose2& step, const SurfacePoints& points) {
  const double length = norm(step.position);
  particle.guess = {composed(particle.pose, step), kPositionError * (0.5 + length),
                    kHeadingError * (0.5 + length + std::abs(step.heading))};
  particle.found = match(particle.map, points, particle.guess);
}

/// For when the tracker may have turned wrongly, and by more than any particle has strayed. They would all
/// map the rest of the site a second time.
void try_turned_starts(Particle& particle, const SurfacePoints& points) {
  constexpr double kClearlyBetter = 0.1;
  constexpr double kLooser = 3;
  const auto& [pose, position_error, heading_error] = particle.guess;
  const double to_beat = particle.found.fit + kClearlyBetter;
  for (const double turn : {0.1, -0.1}) {
    const Match rival =
        match(particle.map, points,
              {{pose.position, pose.heading + turn}, kLooser * position_error, kLooser * heading_error});
    if (rival.fit > std::max(particle.found.fit, to_beat)) particle.found = rival;
  }
}

/// The proposal is the Gaussian that the scan matcher finds about its optimum. The paper samples the
/// likelihood there to get its covariance; the matcher's Hessian gives it for nothing.
void advance(Particle& particle, const SurfacePoints& points, const Pose2& white_noise) {
  const Match& found = particle.found;
  const Pose2 noise =
      InformationRoot(kSharpness * found.information + particle.guess.information()).colour(white_noise);
  particle.pose = stepped(found.pose, noise);
  const double log_likelihood = kIndependentPoints * found.fit;
  particle.log_weight += log_likelihood;
  particle.log_likelihood += log_likelihood;
  particle.map.add(points, particle.pose);
}

void resample_if_uneven(std::vector<Particle>& particles, Random& random) {
  std::vector<double> log_weights(particles.size());
  std::ranges::transform(particles, log_weights.begin(), &Particle::log_weight);
  const std::vector<double> weights = normalised(log_weights);
  const int count = static_cast<int>(particles.size());
  if (effective_count(weights) >= count / 2.0) return;

  const std::vector<int> picks = resampled(weights, count, random.uniform());
  std::vector<Particle> next;
  next.reserve(count);
  for (int i = 0; i < count; ++i) {
    const bool last_copy = i + 1 == count || picks[i + 1] != picks[i];
    next.push_back(last_copy ? std::move(particles[picks[i]]) : Particle(particles[picks[i]]));
    next.back().log_weight = 0;
  }
  particles = std::move(next);
}

}  // namespace

std::vector<ParticleFrame> filter_poses(std::span<const Keyframe> keyframes, const MappingOptions& options,
                                        std::vector<Pose2>& poses, const OnProgress& on_progress) {
  const std::vector<std::size_t> updates = spaced_out(poses, kUpdateDistance, kUpdateTurn);
  const int count = options.particles;
  Random random(options.seed);
  Particle first{{}, poses[0]};
  first.map.add(keyframes[0].points(), first.pose);
  std::vector<Particle> particles(count, first);
  std::vector<std::vector<Birth>> generations{{{first.pose, 0}}};
  std::vector<Pose2> noise(count);
  double usual_fit = 0;

  for (std::size_t update = 1; update < updates.size(); ++update) {
    resample_if_uneven(particles, random);
    const Pose2 step = relative_to(poses[updates[update - 1]], poses[updates[update]]);
    // A lone particle has no rival to replace it, so it keeps to the best match.
    for (int i = 0; count > 1 && i < count; ++i)
      noise[i] = {{random.normal(), random.normal()}, random.normal()};
    const SurfacePoints points = keyframes[updates[update]].points();
    parallel_for(count, [&](int i) { match_after(particles[i], step, points); });
    // One that has strayed alone is not helped back, as its map has suffered and it should die out.
    double best_fit = 0;
    for (const Particle& particle : particles) best_fit = std::max(best_fit, particle.found.fit);
    const bool all_fit_badly = best_fit < kSuspect * usual_fit;
    usual_fit += 0.1 * (best_fit - usual_fit);
    parallel_for(count, [&](int i) {
      if (all_fit_badly) try_turned_starts(particles[i], points);
      advance(particles[i], points, noise[i]);
    });
    std::vector<Birth>& generation = generations.emplace_back(count);
    for (int i = 0; i < count; ++i)
      generation[i] = {particles[i].pose, std::exchange(particles[i].ancestor, i)};
    on_progress(static_cast<double>(update) / static_cast<double>(updates.size()));
  }

  std::vector<Pose2> best(updates.size());
  int place = std::ranges::max_element(particles, {}, &Particle::log_likelihood)->ancestor;
  for (std::size_t update = updates.size(); update-- > 0;) {
    best[update] = generations[update][place].pose;
    place = generations[update][place].ancestor;
  }
  poses = carried_along(poses, updates, best);

  std::vector<ParticleFrame> frames;
  for (std::size_t update = 0; options.keep_particles && update < updates.size(); ++update) {
    ParticleFrame& frame = frames.emplace_back(ParticleFrame{updates[update]});
    for (const Birth& birth : generations[update]) frame.poses.push_back(birth.pose);
  }
  return frames;
}

}  // namespace wayfield
