#include <gtest/gtest.h>

#include "wayfield/core/wind.hpp"
#include "wayfield/estimation/blind_spots.hpp"
#include "wayfield/navigation/pilot/lookout.hpp"
#include "wayfield/simulation/lidar_model.hpp"
#include "wayfield/simulation/true_aircraft.hpp"

namespace wayfield {
namespace {

constexpr double kPeriod = 0.25;

Polygon circle(Vec2 centre, double radius, double first) {
  Polygon loop;
  for (int i = 0; i < 120; ++i) loop.push_back(centre + radius * direction(first + 2 * kPi * i / 120));
  return loop;
}

/// Looks from a point that moves at a steady velocity from the origin.
class Watch {
 public:
  Watch(std::vector<Polygon> polygons, std::vector<LoopingMover> movers, Vec2 velocity = {})
      : polygons_(std::move(polygons)), movers_(std::move(movers)), velocity_(velocity) {}

  const AirPicture& look() {
    time_ += kPeriod;
    const Pose2 pose{time_ * velocity_, 0.3};
    return lookout_.take_in(lidar_.scan(time_, pose), pose, velocity_);
  }
  void lose_scans(int count) { time_ += count * kPeriod; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] Mover truth(std::size_t mover, double ahead = 0) const {
    return world_.mover_at(mover, time_ + ahead);
  }

 private:
  std::vector<Polygon> polygons_;
  std::vector<LoopingMover> movers_;
  Vec2 velocity_;
  double time_ = -kPeriod;
  TrueWorld world_{polygons_, movers_};
  Lidar specification_ = *built_in_aircraft("fixed-wing").lidar;
  LidarModel lidar_{world_, specification_, 0.01, Random(1)};
  Lookout lookout_{specification_, {{-2000, -2000}, {2000, 2000}}};
};

TEST(AirFilter, FindsTheWindAndTheTrueTurnRate) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const FlightScenario scenario{.aircraft = {}, .mission = {}, .wind = wind_from(1.0 * seed, 6)};
    TrueAircraft aircraft(scenario, seed);
    AirFilter filter;
    double turn_rate = 0;
    for (int i = 0; i < 400; ++i) {
      const double heading = aircraft.state().pose.heading;
      aircraft.fly({i < 200 ? -0.2 : 0.4, 20}, kPeriod);
      turn_rate = wrapped(aircraft.state().pose.heading - heading) / kPeriod;
      if (i > 300 && i < 380) continue;  // A gap in the data must spoil nothing.
      filter.update(i * kPeriod, aircraft.measure());
    }
    EXPECT_LT(distance(filter.mean_wind(), scenario.wind), 0.3);
    EXPECT_NEAR(filter.turn_gain(), turn_rate * 20 / (9.81 * std::tan(0.4)), 0.015);
  }
}

TEST(Lookout, FollowsACurveBehindABuildingAndMapsOnlyTheBuilding) {
  const Polygon building{{60, -30}, {90, -30}, {90, 30}, {60, 30}};
  Watch watch({building}, {{circle({}, 200, -2), 20, 30}});
  double longest_hidden = 0;
  while (watch.time() < 30) {
    const AirPicture& picture = watch.look();
    if (watch.time() < 8) continue;
    ASSERT_EQ(picture.movers.size(), 1U) << watch.time();
    const CurveTrack& track = picture.movers[0];
    longest_hidden = std::max(longest_hidden, watch.time() - track.last_seen);
    EXPECT_NEAR(track.radius, 30, 1);
    // A straight line would be 16 m off by then.
    EXPECT_LT(distance(track.at(watch.time() + 4).position, watch.truth(0, 4).position),
              longest_hidden > 0 ? 14 : 6);
    for (const auto& [square, outline] : *picture.outlines) {
      for (const Vec2 corner : outline) ASSERT_LT(gap_to(building, corner), 7);
    }
    EXPECT_FALSE(picture.outlines->empty());
  }
  EXPECT_GT(longest_hidden, 4);
}

TEST(Lookout, KeepsTwoMoversApartAsTheyPassThroughEachOther) {
  Watch watch({}, {{{{-200, 200}, {2000, 200}}, 20, 30}, {{{150, 100}, {-1500, 1200}}, 18, 30}});
  while (watch.time() < 16) watch.look();
  const AirPicture& picture = watch.look();
  for (const std::size_t mover : {0, 1}) {
    EXPECT_TRUE(std::ranges::any_of(picture.movers, [&](const CurveTrack& track) {
      return distance(track.position, watch.truth(mover).position) < 3 &&
             distance(track.velocity, watch.truth(mover).velocity) < 2;
    }));
  }
  EXPECT_FALSE(picture.movers_turn_sharply);
}

TEST(Lookout, FindsBothOfTwoMoversThatArriveSideBySide) {
  Watch watch({}, {{circle({-250, 0}, 100, 0), 20, 30},
                   {{{560, 32}, {-2000, 32}}, 20, 30},
                   {{{560, -32}, {-2000, -32}}, 20, 30}});
  while (watch.time() < 12) watch.look();
  const AirPicture& picture = watch.look();
  for (const std::size_t mover : {1, 2}) {
    EXPECT_TRUE(std::ranges::any_of(picture.movers, [&](const CurveTrack& track) {
      return distance(track.position, watch.truth(mover).position) < 3 &&
             distance(track.velocity, {-20, 0}) < 3;
    }));
  }
  EXPECT_TRUE(picture.outlines->empty());
}

TEST(Lookout, TellsApartTheFirstTwoMoversThoughTheyOverlap) {
  for (const double apart : {30.0, 40.0, 50.0}) {
    Watch watch({}, {{{{330, 0}, {-2000, 0}}, 20, 30}, {{{340, apart}, {-2000, apart}}, 20, 30}});
    while (watch.time() < 3) watch.look();
    const AirPicture& picture = watch.look();
    for (const std::size_t mover : {0, 1}) {
      EXPECT_TRUE(std::ranges::any_of(picture.movers, [&](const CurveTrack& track) {
        return distance(track.position, watch.truth(mover).position) < 5 && std::abs(track.radius - 30) < 4;
      })) << apart;
    }
  }
}

TEST(Lookout, TakesTwoMoversThatNearlyCoincideForNoWiderThanBoth) {
  for (const double apart : {14.0, 18.0, 22.0}) {
    Watch watch({}, {{{{420, 0}, {-2000, 0}}, 20, 30}, {{{420, apart}, {-2000, apart}}, 20, 30}});
    while (watch.time() < 4) watch.look();
    const AirPicture& picture = watch.look();
    ASSERT_FALSE(picture.movers.empty());
    for (const CurveTrack& track : picture.movers) EXPECT_LT(track.radius, 1.25 * (30 + apart / 2)) << apart;
  }
}

TEST(Lookout, KeepsTheSizeOfAMoverThatPassesClose) {
  Watch watch({}, {{{{200, 42}, {-2000, 42}}, 20, 30}});
  while (watch.time() < 5) watch.look();
  while (watch.time() < 15) {
    const AirPicture& picture = watch.look();
    ASSERT_EQ(picture.movers.size(), 1U) << watch.time();
    EXPECT_NEAR(picture.movers[0].radius, 30, 1) << watch.time();
  }
}

TEST(Lookout, LearnsNoTurnFromAMoverThatComesThroughAnother) {
  for (int aside = -20; aside <= 20; aside += 2) {
    // They are level at 6 s.
    const Vec2 level{320, -160.0 + aside};
    const Vec2 course{-7.5, 18.5};
    Watch watch({},
                {{{{200, -160}, {2000, -160}}, 20, 30}, {{level - 6 * course, level + 99 * course}, 20, 30}},
                {20, 0});
    while (watch.time() < 8) watch.look();
    const AirPicture& picture = watch.look();
    double miss = kInfinity;
    for (const CurveTrack& track : picture.movers)
      miss = std::min(miss, distance(track.at(watch.time() + 4).position, watch.truth(1, 4).position));
    EXPECT_LT(miss, 12) << aside;
  }
}

TEST(Lookout, FearsTheFullSpeedOfAMoverWhoseTrackAnotherTakesOver) {
  // They are level at 6 s, and only the nearer is seen from then on.
  Watch watch({}, {{{{200, 0}, {2000, 0}}, 20, 30}, {{{440, 0}, {-2000, 0}}, 20, 30}}, {20, 0});
  while (watch.time() < 5) watch.look();
  while (watch.time() < 8) {
    const AirPicture& picture = watch.look();
    ASSERT_FALSE(picture.phantoms.empty()) << watch.time();
    for (const Phantom& phantom : picture.phantoms) EXPECT_GT(phantom.speed, 18) << watch.time();
  }
}

TEST(Lookout, FearsWhatHasJustComeIntoViewUntilItProvesFixed) {
  const Polygon building{{-30, -440}, {30, -440}, {30, -420}, {-30, -420}};
  Watch watch({building}, {{circle({0, 200}, 100, 0), 20, 30}}, {0, -5});
  const auto is_feared = [&] {
    return std::ranges::any_of(watch.look().phantoms, [&](const Phantom& phantom) {
      return gap_to(building, phantom.position) < 40;
    });
  };
  while (!is_feared()) ASSERT_LT(watch.time(), 5);
  EXPECT_GE(watch.time(), 3.75);
  while (watch.time() < 9) watch.look();
  EXPECT_FALSE(is_feared());
}

TEST(Phantom, TakesTheCourseThatHits) {
  // By the 3-4-5 triangle: after 6 s the vehicle has gone 90 m, and the phantom, 2 s old, 8 s at 18.75 m/s.
  const Phantom phantom{.position = {0, 120}, .time = 10, .speed = 18.75, .radius = 30};
  const std::optional<CurveTrack> threat = phantom.threat_to({}, {15, 0}, 12);
  ASSERT_TRUE(threat);
  EXPECT_LT(distance(threat->at(18).position, {90, 0}), 1e-9);
  EXPECT_FALSE(phantom.threat_to({}, {0, -20}, 12));
  EXPECT_FALSE(phantom.threat_to({0, -400}, {0, 20}, 12));
}

TEST(Phantom, ThreatensSoonerIfAsked) {
  // Head on, they would touch after 7.25 s.
  const Phantom phantom{.position = {300, 0}, .speed = 20, .radius = 10};
  EXPECT_FALSE(phantom.threat_to({}, {20, 0}, 0));
  EXPECT_TRUE(phantom.threat_to({}, {20, 0}, 0, 2));
}

TEST(Lookout, FindsAMoverThoughTwoScansInThreeAreLost) {
  Watch watch({}, {{{{380, 60}, {-2000, 60}}, 20, 30}});
  for (; watch.time() < 3; watch.lose_scans(2)) watch.look();
  const AirPicture& picture = watch.look();
  ASSERT_EQ(picture.movers.size(), 1U);
  EXPECT_LT(distance(picture.movers[0].velocity, {-20, 0}), 3);
}

TEST(Lookout, HasANewMoverBackInTheFirstScanAfterAnOutage) {
  Watch watch({}, {{circle({100, 0}, 200, 0), 20, 30}});
  while (watch.look().movers.empty()) ASSERT_LT(watch.time(), 3);
  watch.lose_scans(12);
  const AirPicture& picture = watch.look();
  ASSERT_EQ(picture.movers.size(), 1U);
  EXPECT_LT(distance(picture.movers[0].position, watch.truth(0).position), 3);
  EXPECT_LT(distance(picture.movers[0].velocity, watch.truth(0).velocity), 5);
}

TEST(Lookout, NoticesThatMoversTurnCorners) {
  Watch watch({}, {{{{-150, -150}, {150, -150}, {150, 150}, {-150, 150}}, 20, 30}});
  while (watch.time() < 48) watch.look();
  const AirPicture& picture = watch.look();
  EXPECT_TRUE(picture.movers_turn_sharply);
  ASSERT_EQ(picture.movers.size(), 1U);
  EXPECT_LT(distance(picture.movers[0].velocity, watch.truth(0).velocity), 3);
}

TEST(Lookout, FearsWhatAMoverAlongsideHidesButNotWhatOneCrossingDoes) {
  const auto has_phantoms = [](const Polygon& loop) {
    Watch watch({}, {{loop, 20, 30}}, {20, 0});
    bool found = false;
    while (watch.time() < 14) {
      for (const Phantom& phantom : watch.look().phantoms)
        found = found || phantom.threat_to({20 * watch.time(), 0}, {20, 0}, watch.time());
    }
    return found;
  };
  EXPECT_TRUE(has_phantoms({{100, 50}, {2000, 50}}));
  EXPECT_FALSE(has_phantoms({{460, 250}, {-2000, 250}}));
  // This one is there in the first scan, so nothing behind it has ever been seen.
  EXPECT_TRUE(has_phantoms({{300, 120}, {-2000, 120}}));
}

}  // namespace
}  // namespace wayfield
