#include "wayfield/estimation/body_filter.hpp"

#include <gtest/gtest.h>

#include "wayfield/core/random.hpp"

namespace wayfield {
namespace {

struct Pillar {
  Vec2 centre;
  double radius = 0;
};

/// A lidar at a robot's centre, in a hall of 60 by 10 m with a corner at the origin.
class Body : public testing::Test {
 protected:
  void add_rows_of_pillars() {
    for (int x = 2; x < 60; x += 2) {
      for (const double y : {2.5, 4.0, 7.5}) pillars.push_back({{x + 0.3 * y, y}, 0.45});
    }
  }

  void scan_from(const Pose2& pose) {
    Scan scan{
        .time = 0.1 * sweeps_in++, .first_angle = jitter * random.uniform() - kPi, .angle_step = kPi / 180};
    for (int beam = 0; beam < 360; ++beam) {
      const Vec2 ahead = direction(scan.angle_of(beam));
      const double to_world = world_range(pose.position, rotated(ahead, direction(pose.heading)));
      const double to_body = range_to(posts, {}, ahead);
      const bool is_lost = random.uniform() < 0.02;
      scan.ranges.push_back(is_lost ? NAN : std::min(to_world, to_body) + 0.01 * random.normal());
      if (!is_lost) ++(to_body < to_world ? body_in : world_in);
    }
    filter.add(sweep_of(scan, {.max_range = 12}));
  }

  void wander(int sweeps) {
    for (int i = 0; i < sweeps; ++i) scan_from({{5 + 0.05 * i, 5.8}, std::sin(0.05 * i)});
  }

  [[nodiscard]] double world_range(Vec2 from, Vec2 along) const {
    const double to_end = ((along.x > 0 ? 60 : 0) - from.x) / along.x;
    const double to_side = ((along.y > 0 ? 10 : 0) - from.y) / along.y;
    return std::min({std::abs(to_end), std::abs(to_side), range_to(pillars, from, along)});
  }

  static double range_to(const std::vector<Pillar>& discs, Vec2 from, Vec2 along) {
    double range = kInfinity;
    for (const auto& [centre, radius] : discs) {
      const double depth = squared(radius) - squared(cross(along, centre - from));
      if (depth > 0 && dot(along, centre - from) > 0)
        range = std::min(range, dot(along, centre - from) - std::sqrt(depth));
    }
    return range;
  }

  /// Returns how many beams came out that end within the posts' reach.
  std::size_t finish() {
    filter.finish();
    EXPECT_EQ(out.size(), sweeps_in);
    EXPECT_TRUE(std::ranges::is_sorted(out, {}, &Sweep::time));
    std::size_t near = 0;
    for (const Sweep& sweep : out) {
      near += std::ranges::count_if(sweep.beams, [](const Beam& beam) { return norm(beam.end()) < 0.3; });
    }
    return near;
  }

  std::vector<Pillar> pillars;
  std::vector<Pillar> posts{{{0.15, 0.15}, 0.02}, {{0.05, -0.2}, 0.02}, {{-0.2, 0}, 0.05}};
  double jitter = 0;
  Random random{1};
  std::size_t sweeps_in = 0;
  std::size_t body_in = 0;
  std::size_t world_in = 0;
  std::vector<Sweep> out;
  BodyFilter filter{std::nullopt, [this](const Sweep& sweep) { out.push_back(sweep); }};
};

TEST_F(Body, IsLearntAndDroppedFromTheVeryFirstSweep) {
  for (int i = 0; i < 100; ++i) scan_from({{5, 5.8}, 0});
  EXPECT_TRUE(out.empty());
  wander(300);
  EXPECT_EQ(out.size(), sweeps_in);
  EXPECT_EQ(finish(), 0);
  EXPECT_EQ(filter.dropped(), body_in);
}

TEST_F(Body, IsLearntFromBeamsThatNeverRepeatTheirBearings) {
  jitter = kPi / 180;
  add_rows_of_pillars();
  wander(300);
  EXPECT_LT(finish(), body_in / 100);
  EXPECT_LE(filter.dropped(), body_in);
}

TEST_F(Body, IsNotAWallThatTheRobotFollows) {
  add_rows_of_pillars();
  for (int i = 0; i < 1000; ++i) scan_from({{2 + 0.05 * i, 0.4}, 0});
  EXPECT_EQ(finish(), 0);
  EXPECT_EQ(filter.dropped(), body_in);
}

TEST_F(Body, IsNothingThatAStandingRobotSeesInACrowd) {
  for (int i = 0; i < 300; ++i) {
    pillars = {{{5.6, 5}, 0.1}};
    for (int person = 0; person < 10; ++person) {
      pillars.push_back(
          {Vec2{5, 5} + (1.5 + 2 * random.uniform()) * direction(2 * kPi * random.uniform()), 0.25});
    }
    scan_from({{5, 5}, 0});
  }
  EXPECT_EQ(finish(), body_in);
  EXPECT_EQ(filter.dropped(), 0);
}

TEST_F(Body, ThatIsTakenOffIsForgotten) {
  wander(300);
  posts.clear();
  for (int lap = 0; lap < 4; ++lap) wander(300);
  pillars = {{{4.8, 5}, 0.05}};
  scan_from({{5, 5}, 0});
  EXPECT_GT(finish(), 20);
}

TEST_F(Body, HoldsBackOnlySoMuch) {
  for (std::size_t i = 0; i < BodyFilter::kMostHeldSweeps + 1; ++i) filter.add({});
  EXPECT_EQ(out.size(), 1);
  for (int i = 0; i < 10; ++i)
    filter.add({.beams = std::vector<Beam>(BodyFilter::kMostHeldBeams / 5, {2, 0})});
  EXPECT_EQ(out.size(), BodyFilter::kMostHeldSweeps + 6);
}

TEST(GivenHull, DropsTheHitsWithinItAtOnce) {
  std::vector<Beam> kept;
  BodyFilter filter(Footprint::polygon({{2, 0.5}, {-1, 0.5}, {-1, -0.5}, {2, -0.5}}),
                    [&](const Sweep& sweep) { kept = sweep.beams; });
  filter.add({.beams = {{1.9, 0}, {0, 0.6}, {-0.9, 0.4}, {-0.5, 0, 0, false}}});
  filter.finish();
  ASSERT_EQ(kept.size(), 2);
  EXPECT_EQ(kept[0].y, 0.6F);
  EXPECT_EQ(filter.dropped(), 2);
}

}  // namespace
}  // namespace wayfield
