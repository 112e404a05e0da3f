#include "wayfield/estimation/mapper.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "estimation/site.hpp"
#include "estimation/track_errors.hpp"
#include "support/refusal.hpp"
#include "wayfield/core/random.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;

BuiltMap map_of(const Drive& drive, const MappingOptions& options = {}) {
  return test::mapped(drive.sweeps, options);
}

double worst_error(const BuiltMap& built, const Drive& drive) {
  const Pose2 motion = truth_from_map(built.trajectory, drive.truth);
  double worst = 0;
  for (std::size_t i = 0; i < drive.truth.size(); ++i) {
    const Pose2 pose = composed(motion, built.trajectory[i].pose);
    EXPECT_TRUE(is_finite(pose) && std::abs(wrapped(pose.heading - drive.truth[i].heading)) < 0.5);
    worst = std::max(worst, distance(pose.position, drive.truth[i].position));
  }
  return worst;
}

Occupancy at(const OccupancyGrid& map, Vec2 point) {
  const Cell cell = cell_at(map.frame().grid_from_map(point));
  return map.cells().contains(cell) ? map[cell] : Occupancy::kUnknown;
}

std::vector<Vec2> occupied_in(const OccupancyGrid& map) {
  std::vector<Vec2> points;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (map[{x, y}] == Occupancy::kOccupied) points.push_back(map.frame().map_from_grid(centre_of({x, y})));
    }
  }
  return points;
}

bool marks(const OccupancyGrid& map, Vec2 point, double within) {
  return std::ranges::any_of(occupied_in(map), [&](Vec2 cell) { return distance(cell, point) < within; });
}

Site corridor() {
  Site site;
  site.add_box({-50, 0}, {90, 2.5});
  return site;
}

TEST(Mapper, EachBackEndMapsALoopThatOdometryMissesByMetres) {
  for (const int particles : {0, 1, 15}) {
    const Site site = ring(particles);
    const Drive drive(site, round_the_ring());
    ASSERT_GT(distance(drive.sweeps.back().odometry->position, drive.truth.back().position), 1);
    const BuiltMap built = map_of(drive, {.particles = particles});
    EXPECT_LT(worst_error(built, drive), particles == 0 ? 0.05 : 0.15) << particles;
    EXPECT_EQ(built.loops.empty(), particles != 0);
    EXPECT_EQ(built.unmatched, 0);
    for (const Vec2 cell : occupied_in(built.map)) ASSERT_LT(site.gap_to(cell), 0.2) << particles;
    for (const Pose2& pose : drive.truth) ASSERT_EQ(at(built.map, pose.position), Occupancy::kFree);
    EXPECT_EQ(at(built.map, {15, 10}), Occupancy::kUnknown);
  }
}

TEST(Mapper, MapsAnOrchardOfOnePointTwoHectaresWithinADecimetre) {
  const Site site = orchard(26, 120, 0.5);
  const Drive drive(site, through_the_orchard(26, 120),
                    {.beams = 450, .field_of_view = kPi, .range = 20, .noise = 0.02, .speed = 2});
  const BuiltMap built = map_of(drive);
  EXPECT_LT(worst_error(built, drive), 0.1);
  std::vector<Vec2> cells = occupied_in(built.map);
  const Pose2 motion = truth_from_map(built.trajectory, drive.truth);
  for (Vec2& cell : cells) cell = composed(motion, {cell}).position;
  const auto near = std::ranges::count_if(cells, [&](Vec2 cell) { return site.gap_to(cell) < 0.1; });
  EXPECT_GT(static_cast<double>(near), 0.99 * static_cast<double>(cells.size()));
  for (const Post& trunk : site.posts)
    ASSERT_TRUE(std::ranges::any_of(cells, [&](Vec2 cell) { return distance(cell, trunk.centre) < 0.2; }));
}

TEST(Mapper, ClosesNoLoopOnTheWrongTreeOfIdenticalRows) {
  const Drive drive(orchard(6, 60, 0), through_the_orchard(6, 60), {.beams = 540, .speed = 1.5});
  EXPECT_LT(worst_error(map_of(drive), drive), 0.15);
}

TEST(Mapper, NeedsNoOdometry) {
  const Drive drive(ring(1), round_the_ring(), {.odometry = false});
  const BuiltMap built = map_of(drive);
  EXPECT_LT(worst_error(built, drive), 0.1);
  EXPECT_LT(norm(built.trajectory[0].pose.position), 1e-9);
}

TEST(Mapper, SeesThroughOdometryThatReadsReversingAsForward) {
  for (const double speed : {-0.05, -0.6}) {
    Drive drive(ring(2), {{12, 2}, {6, 2}}, {.speed = speed});
    for (Sweep& sweep : drive.sweeps) sweep.odometry->position.x = 24 - sweep.odometry->position.x;
    EXPECT_LT(worst_error(map_of(drive), drive), 0.05) << speed;
  }
}

TEST(Mapper, SeesThroughOdometryThatIsResetOrStuckOrNotANumber) {
  Drive drive(ring(3), round_the_ring());
  for (std::size_t i = 200; i < drive.sweeps.size(); ++i)
    drive.sweeps[i].odometry = composed({{5e5, -3e6}, 2}, *drive.sweeps[i].odometry);
  for (std::size_t i = 600; i < 625; ++i) drive.sweeps[i].odometry = drive.sweeps[599].odometry;
  for (const std::size_t i : {0, 800}) drive.sweeps[i].odometry->heading = std::nan("");
  EXPECT_LT(worst_error(map_of(drive), drive), 0.1);
}

TEST(Mapper, GoesByTheWheelsOverAGapInTheScans) {
  for (const int missing : {100, 400}) {
    Drive drive(ring(3), round_the_ring());
    drive.sweeps.erase(drive.sweeps.begin() + 330, drive.sweeps.begin() + 330 + missing);
    drive.truth.erase(drive.truth.begin() + 330, drive.truth.begin() + 330 + missing);
    if (missing > 100) drive.sweeps[330].beams.clear();
    EXPECT_LT(worst_error(map_of(drive), drive), 0.2) << missing;
  }
}

TEST(Mapper, SeesThroughOdometryThatWasResetDuringAPause) {
  Drive drive(ring(3), {{2, 2}, {28, 2}});
  for (Sweep& sweep : std::span(drive.sweeps).subspan(200)) {
    sweep.time += 300;
    sweep.odometry = composed({{-60, 35}, 1}, *sweep.odometry);
  }
  const BuiltMap built = map_of(drive);
  EXPECT_LT(worst_error(built, drive), 0.05);
  EXPECT_TRUE(built.breaks.empty());
}

TEST(Mapper, CountsOdometryThatComesOnceASecondOnlyOnce) {
  Drive drive(ring(3), round_the_ring());
  for (std::size_t i = 0; i < drive.sweeps.size(); ++i)
    drive.sweeps[i].odometry = drive.sweeps[i / 10 * 10].odometry;
  EXPECT_LT(worst_error(map_of(drive), drive), 0.15);
}

TEST(Mapper, TakesNoWallWithDropoutsForARowOfPosts) {
  Drive drive(corridor(), {{0, 1}, {30, 1}}, {.noise = 0.04, .slip = 0.002});
  Random random(1);
  for (Sweep& sweep : drive.sweeps) {
    for (Beam& beam : sweep.beams) {
      const Vec2 end = sweep.origin + 12 * unit(beam.end() - sweep.origin);
      if (random.uniform() < 0.1) beam = {static_cast<float>(end.x), static_cast<float>(end.y), 0, false};
    }
  }
  EXPECT_LT(worst_error(map_of(drive), drive), 0.6);
}

TEST(Mapper, TellsWhereItHadNothingToGoBy) {
  Drive carried(ring(1), {{2, 2}, {12, 2}});
  EXPECT_TRUE(map_of(carried).breaks.empty());
  for (Sweep sweep : Drive(orchard(5, 30, 0.5), {{10, 6}, {15, 6}}).sweeps) {
    sweep.time += 60;
    carried.sweeps.push_back(sweep);
  }
  EXPECT_THAT(map_of(carried).breaks, testing::ElementsAre(60));

  Site site = corridor();
  site.add_box({-2, 2}, {-1, 2.5});
  EXPECT_GT(map_of(Drive(site, {{-6, 1}, {35, 1}}, {.odometry = false})).blind_length, 5);
  EXPECT_EQ(map_of(Drive(site, {{-6, 1}, {35, 1}})).blind_length, 0);
}

TEST(Mapper, KeepsToTheWheelsAlongABareCorridor) {
  for (const double range : {6, 12, 40}) {
    const Drive drive(corridor(), {{0, 1}, {40, 1}}, {.range = range, .slip = 0.002});
    EXPECT_LT(worst_error(map_of(drive), drive), 0.3) << range;
  }
}

TEST(Mapper, DoesNotFollowSomeoneWalkingDownABareCorridor) {
  for (const double pace : {-0.6, 0.3, 0.8}) {
    const auto walkers = [&](double time) { return std::vector<Post>{{{5 + pace * time, 1.8}, 0.25}}; };
    const Drive drive(corridor(), {{0, 0.8}, {20, 0.8}}, {.slip = 0.002, .walkers = walkers});
    const BuiltMap built = map_of(drive);
    EXPECT_LT(worst_error(built, drive), 0.3) << pace;
    EXPECT_TRUE(pace > 0 || !marks(built.map, {3, 1.8}, 0.5));
  }
}

TEST(Mapper, CorrectsForMotionDuringASweep) {
  const Rig rig{.beams = 360, .field_of_view = 2 * kPi, .sweep_time = 0.1, .speed = 2, .turn_rate = 1.5};
  Drive drive(ring(4), round_the_ring(), rig);
  for (std::size_t i = 0; i + 1 < drive.sweeps.size(); ++i) {
    const Pose2 step = relative_to(*drive.sweeps[i].odometry, *drive.sweeps[i + 1].odometry);
    drive.sweeps[i].velocity = {10 * step.position, 10 * step.heading};
  }
  EXPECT_LT(worst_error(map_of(drive), drive), 0.06);
  for (Sweep& sweep : drive.sweeps) sweep.velocity = Pose2{};
  EXPECT_GT(worst_error(map_of(drive), drive), 0.15);
}

TEST(Mapper, ClearsSpaceWhereNothingReturnsButNotThroughADarkWall) {
  Site site;
  site.walls = {{{-6, 2}, {6, 2}}, {{6, 2}, {6, -1}}};
  Drive drive(site, {{-3, 0}, {3, 0}}, {.field_of_view = 2 * kPi});
  // Now and then the wall gives no return.
  for (std::size_t i = 5; i < drive.sweeps.size(); i += 3) {
    for (Beam& beam : drive.sweeps[i].beams) {
      if (beam.hit && std::abs(beam.x) < 1) beam = {5 * beam.x, 5 * beam.y, 0, false};
    }
  }
  const BuiltMap built = map_of(drive);
  EXPECT_EQ(at(built.map, {0, -4}), Occupancy::kFree);
  for (int i = -20; i <= 20; ++i) EXPECT_EQ(at(built.map, {0.1 * i, 3}), Occupancy::kUnknown);
}

TEST(Mapper, KeepsAThinPoleWhereverItFallsInItsCells) {
  Site site = ring(5);
  for (int i = 0; i < 10; ++i) site.posts.push_back({{6 + 2.005 * i, 3 + 0.005 * i}, 0.02});
  const BuiltMap built = map_of(Drive(site, round_the_ring(), {.beams = 720}));
  for (const Post& pole : site.posts) EXPECT_TRUE(marks(built.map, pole.centre, 0.08)) << pole.centre.x;
}

TEST(Mapper, GivesEverySweepItsOwnStampThoughTheClockStepsBackAndSomeAreEmpty) {
  Drive drive(ring(6), {{2, 2}, {20, 2}});
  for (std::size_t i = 3; i < drive.sweeps.size(); i += 7) drive.sweeps[i].time -= 0.9;
  for (const std::size_t i : {0, 50, 51, 52}) drive.sweeps[i].beams.clear();
  const BuiltMap built = map_of(drive);
  EXPECT_LT(worst_error(built, drive), 0.05);
  EXPECT_EQ(built.unmatched, 4);
  for (std::size_t i = 0; i < drive.sweeps.size(); ++i)
    ASSERT_EQ(built.trajectory[i].time, drive.sweeps[i].time);
}

TEST(Mapper, GivesTheSameBitsOnAnyThreadCountAndInstructionSet) {
  const Drive drive(ring(7), round_the_ring(), {.beams = 135, .speed = 2});
  for (const int particles : {0, 5}) {
    const auto outcome = [&] {
      const BuiltMap built = map_of(drive, {.particles = particles, .seed = 3});
      std::vector<Vec2> places = occupied_in(built.map);
      for (const TracePoint& point : built.trajectory) places.push_back(point.pose.position);
      return places;
    };
    set_thread_limit(1);
    const std::vector<Vec2> expected = outcome();
    set_thread_limit(0);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_TRUE(outcome() == expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Mapper, RefusesWhatCannotMakeAMap) {
  EXPECT_THAT(refusal_of([] { Mapper({.resolution = 0}); }), HasSubstr("resolution"));
  EXPECT_THAT(refusal_of([] { Mapper({.particles = -1}); }), HasSubstr("particles"));
  EXPECT_THAT(refusal_of([] {
                map_of(Drive({}, {{0, 0}, {1, 0}}));
              }),
              HasSubstr("no scan has enough returns"));
  EXPECT_THAT(refusal_of([] {
                map_of(Drive(corridor(), {{-45, 1}, {85, 1}}, {.speed = 5}), {.resolution = 0.005});
              }),
              HasSubstr("needs a resolution of"));
}

}  // namespace
}  // namespace wayfield::test
