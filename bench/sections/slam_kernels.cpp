#include <fmt/core.h>
#include <hwy/targets.h>

#include "bench/baselines/scalar_cloud.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"
#include "estimation/site.hpp"
#include "wayfield/estimation/known_ground.hpp"
#include "wayfield/estimation/scan_shape.hpp"

namespace wayfield::bench {
namespace {

constexpr int kParticles = 2000;
constexpr std::size_t kBeams = 60;
constexpr int kLaps = 5;
constexpr std::size_t kSweepsPerUpdate = 3;
constexpr Pose2 kMatchOffset{{0.04, -0.03}, 0.02};

/// One scan, as the filter and the matcher take it.
struct Glimpse {
  Pose2 truth;
  Pose2 step;  ///< By odometry, since the last.
  SurfacePoints points;
  std::vector<Vec2> hits;
};

std::vector<Glimpse> glimpses_of(const test::Drive& drive) {
  std::vector<Glimpse> glimpses;
  Pose2 last = drive.truth.front();
  for (std::size_t i = 0; i < drive.sweeps.size(); i += kSweepsPerUpdate) {
    const Sweep& sweep = drive.sweeps[i];
    const Pose2 odometry = sweep.odometry.value_or(last);
    std::vector<Vec2> ends;
    for (const Beam& beam : sweep.beams) {
      if (beam.hit) ends.push_back(beam.end());
    }
    std::vector<Vec2> hits(kBeams);
    for (std::size_t k = 0; k < kBeams; ++k) hits[k] = ends.at(k * ends.size() / kBeams);
    glimpses.push_back({drive.truth[i], relative_to(last, odometry),
                        shape_of(sweep.beams, sweep.origin).surfaces, std::move(hits)});
    last = odometry;
  }
  return glimpses;
}

struct Score {
  Samples microseconds;
  Samples error;  ///< m

  /// `estimate` is timed, and gives the pose at a glimpse.
  void add_lap(std::span<const Glimpse> glimpses, const auto& estimate) {
    for (const Glimpse& glimpse : glimpses) {
      const Stopwatch stopwatch;
      const Pose2 pose = estimate(glimpse);
      microseconds.add(1000 * stopwatch.elapsed_ms());
      error.add(distance(pose.position, glimpse.truth.position));
    }
  }
};

template <typename Cloud>
void filter_a_lap(const KnownGround& ground, std::span<const Glimpse> glimpses, Score& score) {
  Random random(1);
  Cloud cloud(ground.likelihood(), {glimpses.front().truth, 0.1, 0.05}, kParticles, random);
  score.add_lap(glimpses, [&](const Glimpse& glimpse) {
    cloud.move({glimpse.step, 0.05, 0.03}, random);
    cloud.weigh(glimpse.hits);
    const Pose2 pose = cloud.estimate().pose;
    cloud.resample(kParticles, kParticles, random);
    return pose;
  });
}

void match_a_lap(const KnownGround& ground, std::span<const Glimpse> glimpses, Score& score) {
  score.add_lap(glimpses, [&](const Glimpse& glimpse) {
    return match(ground.surfaces(), glimpse.points, {composed(glimpse.truth, kMatchOffset), 0.05, 0.02}).pose;
  });
}

}  // namespace

void compare_slam_kernels() {
  const test::Site site = test::ring(1);
  const KnownGround ground(site.drawn({{-1.025, -1.025}, {31, 21}}));
  const std::vector<Glimpse> glimpses = glimpses_of(test::Drive(site, test::round_the_ring()));
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  Score plain;
  std::vector<Score> updates(targets.size());
  std::vector<Score> matches(targets.size());
  for (int lap = 0; lap < kLaps; ++lap) {
    filter_a_lap<ScalarCloud>(ground, glimpses, plain);
    take_turns(targets.size(), lap, [&](std::size_t i) {
      hwy::SetSupportedTargetsForTest(targets[i]);
      filter_a_lap<ParticleCloud>(ground, glimpses, updates[i]);
      match_a_lap(ground, glimpses, matches[i]);
    });
  }
  hwy::SetSupportedTargetsForTest(0);

  Samples points;
  for (const Glimpse& glimpse : glimpses) points.add(glimpse.points.size());
  print_paragraph(fmt::format(
      "Medians over {} laps of {} scans round a generated building. An update moves, weighs, estimates and "
      "resamples {} particles with {} beams. The plain filter reads the same field, one particle at a time. "
      "A "
      "match aligns {:.0f} points on average, from {:g} m and {} rad off. Errors are from the true position.",
      kLaps, glimpses.size(), kParticles, kBeams, points.mean(), norm(kMatchOffset.position),
      kMatchOffset.heading));
  Table table({"Code"}, {"Update us", "Speed", "Error m", "Match us", "Error m"});
  const auto add_row = [&](const char* name, const Score& update, const Score& matching) {
    table.add({name, figure(update.microseconds.median()),
               figure(plain.microseconds.median() / update.microseconds.median()),
               figure(update.error.median()), figure(matching.microseconds.median()),
               figure(matching.error.median())});
  };
  for (std::size_t i = 0; i < targets.size(); ++i)
    add_row(hwy::TargetName(targets[i]), updates[i], matches[i]);
  add_row("Plain filter", plain, {});
  table.print();
}

}  // namespace wayfield::bench
