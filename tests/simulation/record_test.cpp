#include "simulation/scripted.hpp"
#include "support/refusal.hpp"
#include "wayfield/simulation/batch.hpp"

namespace wayfield::test {
namespace {

/// Steers by every sensor, so that any change in their noise changes the run.
Run noisy_run(const RunOptions& options) {
  Scenario scenario = open_plane();
  scenario.faults = {};
  scenario.vehicle.lidar->noise = 0.02;
  scenario.polygons = {rectangle({-9, 2}, {9, 3})};
  Scripted software([](const Senses& senses) {
    const double to_wall = std::isfinite(senses.scan->ranges.back()) ? senses.scan->ranges.back() : 2;
    return Decision{{1, to_wall - 2 - senses.fix->pose.heading - senses.odometry.pose.heading},
                    senses.time < 6 ? DriverState::kDriving : DriverState::kArrived};
  });
  return simulate(scenario, software, options);
}

TEST(Record, HoldsOnlyWhatWasAskedFor) {
  const auto bare = noisy_run({.keep_trace = false});
  const auto full = noisy_run({.keep_frames = true});
  EXPECT_TRUE(bare.trace.empty() && bare.frames.empty());
  EXPECT_EQ(full.frames.size(), full.trace.size());
  EXPECT_EQ(bare.scores.static_clearance, full.scores.static_clearance);
}

TEST(Record, ThinsALongRunButKeepsItsEndsAndPeaks) {
  Scenario scenario = open_plane();
  scenario.time_limit = 1000.3;
  scenario.vehicle.lidar->beams = 2;
  Scripted software({});
  software.script = [&](const Senses& senses) {
    software.path = {{{senses.time, 0}}};
    if (++software.plans == 778) software.path = {{{5000, 0}}};
    return Decision{};
  };
  const auto run = simulate(scenario, software, {.keep_frames = true});
  ASSERT_EQ(run.frames.size(), 2502);
  EXPECT_EQ(run.routes.size(), run.frames.size());
  EXPECT_EQ(run.frames.back().time, 1000.3);
  for (int i = 0; i < 2501; ++i) {
    const Frame& frame = run.frames[i];
    ASSERT_NEAR(frame.time, 0.4 * i, 1e-9);
    ASSERT_EQ(run.routes[*frame.route].front().x, frame.time);
    ASSERT_NEAR(frame.lateral_error, i == 195 ? 5000 : frame.time, 1e-9);
  }
}

TEST(Batch, GivesEachSeedTheSameRunOnAnyThreadCount) {
  std::vector<int> progress;
  const auto runs = run_batch({7, 6, 3, [&](int done) { progress.push_back(done); }},
                              [](std::uint64_t seed) { return noisy_run({.seed = seed}); });
  EXPECT_THAT(progress, testing::ElementsAre(1, 2, 3, 4, 5, 6));
  for (std::uint64_t i = 0; i < 6; ++i) {
    EXPECT_EQ(runs[i].trace.back().pose.position, noisy_run({.seed = 7 + i}).trace.back().pose.position);
  }
  EXPECT_NE(runs[0].trace.back().pose.position, runs[1].trace.back().pose.position);
}

TEST(Batch, HandsOnARefusal) {
  const auto refuse = [](std::uint64_t) -> wayfield::Run { throw InputError("no"); };
  EXPECT_EQ(refusal_of([&] { run_batch({.runs = 4, .threads = 2}, refuse); }), "no");
}

TEST(Batch, GivesTheSpreadOfAScore) {
  std::vector<wayfield::Run> runs;
  for (const double length : {8, 1, 2, 4}) runs.push_back({.scores = {.length = length}});
  EXPECT_THAT(spread_of(runs, &Scores::length), testing::FieldsAre(1, 3, 8));
}

}  // namespace
}  // namespace wayfield::test
