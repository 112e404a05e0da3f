#include "simulation/scripted.hpp"
#include "support/refusal.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;

TEST(Simulate, ObeysACommandOneCycleLate) {
  const auto run = run_holding(open_plane(), {1, 0}, 6);
  EXPECT_EQ(run.outcome, Outcome::kArrived);
  ASSERT_EQ(run.trace.size(), 61);
  for (const auto& [time, pose] : run.trace) {
    EXPECT_NEAR(pose.position.x, time < 1.1 ? squared(std::max(time - 0.1, 0.0)) / 2 : time - 0.6, 1e-9);
  }
}

TEST(Simulate, KeepsTheTraceDenseUnderASlowLidar) {
  Scenario scenario = open_plane();
  scenario.vehicle.lidar->rate = 4;
  const auto run = run_holding(scenario, {1, 0}, 3, {.keep_frames = true});
  EXPECT_EQ(run.frames.size(), 13);
  EXPECT_EQ(run.trace.size(), 37);
  EXPECT_NEAR(run.trace.back().pose.position.x, 3 - 0.75, 1e-9);
}

TEST(Simulate, LastsHalfASecondAtTheLeast) {
  Scenario scenario = open_plane();
  scenario.mission.goals = {{0, 0}, {0.1, 0}};
  const auto run = run_holding(scenario, {}, 0);
  EXPECT_TRUE(run.succeeded());
  EXPECT_EQ(run.trace.back().time, 0.5);
}

TEST(Simulate, CountsGoalsOnlyInOrder) {
  Scenario scenario = open_plane();
  scenario.mission.goals = {{4, 0.1}, {2, 0}};
  const auto run = run_holding(scenario, {1, 0}, 6);
  EXPECT_EQ(run.outcome, Outcome::kMissedGoal);
  EXPECT_EQ(run.scores.goals_reached, 1);
  EXPECT_THAT(run.reason, HasSubstr("within 0.2 m of goal 2"));
}

TEST(Simulate, StopsAtTheTimeLimitAndSaysWhyItWaited) {
  Scenario scenario = open_plane();
  scenario.time_limit = 3;
  Scripted software([](const Senses& senses) {
    return senses.time < 1 ? Decision{} : Decision{{}, DriverState::kWaiting, "a gate is shut"};
  });
  const auto run = simulate(scenario, software);
  EXPECT_EQ(run.outcome, Outcome::kTimeLimit);
  EXPECT_EQ(run.reason, "time ran out at (0.00, 0.00) after 3.0 s: a gate is shut");
  EXPECT_EQ(run.scores.duration, 3);
  EXPECT_EQ(run.scores.waiting, 2);
}

TEST(Simulate, EndsWhenTheSoftwareFails) {
  Scripted software([](const Senses&) { return Decision{{}, DriverState::kFailed, "no way on"}; });
  EXPECT_THAT(simulate(open_plane(), software).reason, HasSubstr("no way on"));
  EXPECT_EQ(run_holding(open_plane(), {std::nan(""), 0}, 5).outcome, Outcome::kGaveUp);
}

TEST(Simulate, EndsOnContactWithAnythingSolid) {
  std::vector<Scenario> scenarios(4, open_plane());
  scenarios[0].world = yard_with_block(0.2, Occupancy::kOccupied);
  scenarios[1].world = yard_with_block(0.2, Occupancy::kUnknown);
  scenarios[2].polygons = {rectangle({3, -9}, {3.001, 9})};
  scenarios[3].movers = {{{{3.3, 0}}, 0, 0.3}};
  for (Scenario& scenario : scenarios) {
    scenario.mission.start.position.x = 0.05;
    const auto run = run_holding(scenario, {1, 0}, 6, {.keep_frames = true});
    EXPECT_EQ(run.outcome, Outcome::kContact);
    EXPECT_EQ(run.scores.duration, 3.1);
    EXPECT_EQ(run.frames.back().clearance, 0);
  }
}

TEST(Simulate, FindsContactBetweenTwoSteps) {
  Scenario scenario = open_plane();
  scenario.movers = {{{{0, -42}, {0, 42}}, 40, 0.1}};
  const auto run = run_holding(scenario, {}, 2);
  EXPECT_EQ(run.outcome, Outcome::kContact);
  EXPECT_EQ(run.scores.duration, 1.1);
}

TEST(Simulate, FailsInAKeepOutZoneButNotBesideIt) {
  Scenario scenario = open_plane();
  scenario.world = scenario.mission.map = yard_with_block(0.2, Occupancy::kKeepOut);
  EXPECT_EQ(run_holding(scenario, {1, 0}, 6).outcome, Outcome::kKeepOut);
  scenario.world = scenario.mission.map = yard_with_block(0.3, Occupancy::kKeepOut);
  EXPECT_EQ(run_holding(scenario, {1, 0}, 6).outcome, Outcome::kArrived);
}

TEST(Simulate, RefusesABadScenario) {
  Scenario scenario = open_plane();
  const auto refusal = [&] { return refusal_of([&] { run_holding(scenario, {}, 1); }); };
  scenario.polygons = {rectangle({-5, -5}, {5, 5})};
  EXPECT_EQ(refusal(), "the start (0, 0) must be clear, but there the hull touched a polygon");
  scenario.time_limit = 0;
  EXPECT_EQ(refusal(), "time_limit is 0, but must be from 1 to 100000");
  scenario.vehicle.lidar.reset();
  EXPECT_THAT(refusal(), HasSubstr("no lidar"));
}

}  // namespace
}  // namespace wayfield::test
