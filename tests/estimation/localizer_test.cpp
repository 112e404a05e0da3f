#include "wayfield/estimation/localizer.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "estimation/site.hpp"
#include "support/refusal.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;

constexpr Box kRingBounds{{-1.025, -1.025}, {31, 21}};

struct Outcome {
  std::vector<Location> locations;
  double worst_when_found = 0;

  [[nodiscard]] std::ptrdiff_t count(Certainty certainty) const {
    return std::ranges::count(locations, certainty, &Location::certainty);
  }
};

Outcome follow(Localizer& localizer, const Drive& drive) {
  Outcome outcome;
  for (std::size_t i = 0; i < drive.sweeps.size(); ++i) {
    const Location& location = outcome.locations.emplace_back(localizer.update(drive.sweeps[i]));
    if (location.certainty == Certainty::kFound)
      outcome.worst_when_found =
          std::max(outcome.worst_when_found, distance(location.pose.position, drive.truth[i].position));
  }
  return outcome;
}

Outcome follow(const OccupancyGrid& map, const LocalizerOptions& options, const Drive& drive) {
  Localizer localizer(map, options);
  return follow(localizer, drive);
}

TEST(Localizer, FollowsFromARoughStartWithOrWithoutOdometry) {
  const Site site = ring(0);
  for (const bool odometry : {true, false}) {
    const Drive drive(site, round_the_ring(), {.odometry = odometry});
    const Outcome outcome = follow(site.drawn(kRingBounds), {.start = Pose2{{2.5, 1.6}, 0.3}}, drive);
    EXPECT_EQ(outcome.count(Certainty::kFound), drive.sweeps.size());
    EXPECT_LT(outcome.worst_when_found, 0.1);
  }
}

TEST(Localizer, FindsItselfFromNoPoseOrAWrongOne) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Site site = ring(seed);
    const Drive drive(site, {{6.0 + 3 * seed, 18}, {2, 18}, {2, 2}}, {.seed = seed});
    LocalizerOptions options{.seed = seed, .real_time = seed % 2 == 0};
    if (seed >= 4) options.start = seed == 4 ? Pose2{{28, 9}, 0.3} : Pose2{{5000, 0}};
    const Outcome outcome = follow(site.drawn(kRingBounds), options, drive);
    EXPECT_GT(outcome.count(Certainty::kFound), drive.sweeps.size() / 2) << seed;
    EXPECT_LT(outcome.worst_when_found, 0.1) << seed;
  }
}

TEST(Localizer, HonoursAMapWhoseOriginIsTurnedAndFarAway) {
  const Site site = ring(1);
  const OccupancyGrid plain = site.drawn(kRingBounds);
  const Pose2 moved{{4e5, 5e6}, 0.7};
  OccupancyGrid map(plain.width(), plain.height(), GridFrame(0.05, composed(moved, plain.frame().origin())));
  for (int y = 0; y < map.height(); ++y) std::ranges::copy(plain.row(y), map.row(y).begin());
  Drive drive(site, round_the_ring());
  for (Pose2& pose : drive.truth) pose = composed(moved, pose);
  const Outcome outcome = follow(map, {}, drive);
  EXPECT_GT(outcome.count(Certainty::kFound), drive.sweeps.size() * 9 / 10);
  EXPECT_LT(outcome.worst_when_found, 0.1);
}

TEST(Localizer, NoticesBeingCarriedAwayAndRecovers) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Site site = ring(seed);
    Localizer localizer(site.drawn(kRingBounds), {.start = Pose2{{2, 2}}, .real_time = seed % 2 == 0});
    const Drive before(site, {{2, 2}, {8.0 + seed, 2}});
    follow(localizer, before);
    // The wheels did not turn on the way.
    Drive after(site, {{28, 8.0 + seed}, {28, 18}, {10, 18}});
    const Pose2 shift = composed(*before.sweeps.back().odometry, relative_to(after.truth[0], {}));
    for (Sweep& sweep : after.sweeps) sweep.odometry = composed(shift, *sweep.odometry);
    for (int i = 0; i < 3; ++i) localizer.update(after.sweeps[0]);
    const Outcome outcome = follow(localizer, after);
    EXPECT_EQ(outcome.locations.back().certainty, Certainty::kFound) << seed;
    EXPECT_LT(outcome.worst_when_found, 0.1) << seed;
  }
}

TEST(Localizer, IsUnsureAmongIdenticalRowsUntilSomethingTellsThemApart) {
  Site site = orchard(9, 80, 0);
  site.add_box({83, 12.5}, {86, 13.5});
  site.add_box({85, 16}, {86, 19});
  const Drive drive(site, {{30, 14}, {82, 14}}, {.beams = 720, .range = 10});
  const Outcome outcome = follow(site.drawn({{-5, -5}, {90, 37}}), {}, drive);
  for (std::size_t i = 0; drive.truth[i].position.x < 70; ++i) {
    ASSERT_EQ(outcome.locations[i].certainty, Certainty::kUnsure) << i;
    ASSERT_GT(outcome.locations[i].places, 1);
  }
  EXPECT_EQ(outcome.locations.back().certainty, Certainty::kFound);
  EXPECT_LT(outcome.worst_when_found, 0.1);
}

TEST(Localizer, KeepsItsRowAmongIdenticalOnesOnceTold) {
  const Site site = orchard(5, 60, 0);
  const Drive drive(site, through_the_orchard(5, 60), {.beams = 540, .speed = 1.5});
  const Outcome outcome = follow(site.drawn({{-5, -5}, {65, 21}}), {.start = drive.truth[0]}, drive);
  EXPECT_EQ(outcome.count(Certainty::kFound), drive.sweeps.size());
  EXPECT_LT(outcome.worst_when_found, 0.1);
}

TEST(Localizer, IsLostInAMapOfSomewhereElse) {
  const Drive drive(orchard(4, 30, 0.5), through_the_orchard(4, 30));
  const Outcome outcome = follow(ring(0).drawn(kRingBounds), {}, drive);
  EXPECT_EQ(outcome.count(Certainty::kFound), 0);
  EXPECT_GT(outcome.count(Certainty::kLost), drive.sweeps.size() / 2);
}

TEST(Localizer, IsNotLostBehindThingsThatAreOnNoMap) {
  Site site = ring(2);
  const OccupancyGrid map = site.drawn(kRingBounds);
  site.add_box({8, 0.9}, {16, 1.3});
  site.add_box({10, 2.8}, {17, 3.4});
  const Drive drive(site, {{2, 2}, {28, 2}});
  const Outcome outcome = follow(map, {.start = drive.truth[0]}, drive);
  EXPECT_EQ(outcome.count(Certainty::kFound), drive.sweeps.size());
  EXPECT_LT(outcome.worst_when_found, 0.1);
}

TEST(Localizer, LearnsWhetherACoarseMapsWallsAreAtTheFacesOfItsCellsOrWithinThem) {
  OccupancyGrid map(48, 24, GridFrame(0.25), Occupancy::kUnknown);
  for (int y = 1; y < 23; ++y) {
    for (int x = 1; x < 47; ++x)
      map[{x, y}] = x % 45 == 1 || y % 21 == 1 ? Occupancy::kOccupied : Occupancy::kFree;
  }
  for (const double depth : {0.0, 0.125}) {
    Site room;
    room.add_box({0.5 - depth, 0.5 - depth}, {11.5 + depth, 5.5 + depth});
    const Drive drive(room, {{2, 2}, {9, 4}});
    const Outcome outcome = follow(map, {.start = drive.truth[0]}, drive);
    EXPECT_EQ(outcome.count(Certainty::kFound), drive.sweeps.size());
    EXPECT_LT(outcome.worst_when_found, 0.05) << depth;
  }
}

TEST(Localizer, GrowsUnsureWithNothingInView) {
  Site site;
  site.add_box({0, 0}, {3, 2});
  const Drive drive(site, {{1, 4}, {70, 4}}, {.slip = 0.005});
  const Outcome outcome = follow(site.drawn({{-5, -5}, {75, 15}}), {.start = drive.truth[0]}, drive);
  EXPECT_EQ(outcome.locations[100].certainty, Certainty::kFound);
  EXPECT_EQ(outcome.locations.back().certainty, Certainty::kUnsure);
  EXPECT_TRUE(outcome.locations.back().is_vague());
}

TEST(Localizer, TakesFewerParticlesOnceSureAndTheSameOnAnyInstructionSet) {
  const Site site = ring(3);
  const Drive drive(site, {{2, 2}, {12, 2}});
  std::vector<Vec2> expected;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Localizer localizer(site.drawn(kRingBounds), {.start = drive.truth[0], .particles = 5000});
    EXPECT_EQ(localizer.particles(10'000).size(), 5000);
    follow(localizer, drive);
    std::vector<Vec2> places;
    for (const Pose2& pose : localizer.particles(10'000)) places.push_back(pose.position);
    EXPECT_LT(places.size(), 1000);
    for (const Vec2 place : places) ASSERT_LT(distance(place, {12, 2}), 0.4);
    if (expected.empty()) expected = places;
    EXPECT_TRUE(places == expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Localizer, RefusesBadOptionsByName) {
  const OccupancyGrid map(10, 10);
  EXPECT_THAT(refusal_of([&] { Localizer(map, {.particles = 0}); }), HasSubstr("particles"));
  EXPECT_THAT(refusal_of([&] { Localizer(map, {.beams = 0}); }), HasSubstr("beams"));
  EXPECT_THAT(refusal_of([&] { Localizer(map, {.start = Pose2{{kInfinity, 0}}}); }), HasSubstr("start's x"));
  EXPECT_THAT(refusal_of([] { Localizer(OccupancyGrid(5000, 2)); }), HasSubstr("too large to localise in"));
}

}  // namespace
}  // namespace wayfield::test
