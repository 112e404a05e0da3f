#include "planning/path_oracle.hpp"
#include "wayfield/planning/bending.hpp"
#include "wayfield/planning/speed_profile.hpp"
#include "wayfield/planning/spline.hpp"

namespace wayfield::test {
namespace {

TEST(Spline, ThroughPointsOfACircleFollowsIt) {
  Polyline knots;
  for (const double angle : {0.0, 0.3, 0.5, 0.9, 1.2, 1.6}) knots.push_back(50 * direction(angle));
  const Track track = sample_spline(knots, left_of(direction(0)), left_of(direction(1.6)));
  ASSERT_GT(track.size(), 18);
  for (const Pose2& pose : track) {
    EXPECT_NEAR(norm(pose.position), 50, 0.03);
    EXPECT_NEAR(wrapped(pose.heading - heading_of(pose.position)), kPi / 2, 0.005);
  }
}

/// Length + s^2 * (integral of squared curvature) is least where a kink's curvature decays as exp(-|x| / s).
/// Its peak is then turn / (2 s).
TEST(Bending, SpreadsAKinkAsTheClosedFormDoes) {
  constexpr double kTurn = 0.2;
  constexpr double kStiffness = 5;
  constexpr double kSpacing = 0.25;
  std::vector<BendingNode> nodes(801, {.turn = 0, .to_next = kSpacing, .low = -100, .high = 100});
  nodes[400].turn = kTurn;
  nodes[400].high = 0;
  BendingSolver().solve(nodes, kStiffness, {});
  for (const std::size_t i : {400, 410, 440}) {
    const double bend = (nodes[i - 1].offset - 2 * nodes[i].offset + nodes[i + 1].offset) / kSpacing;
    const double expected =
        kTurn / (2 * kStiffness) * std::exp(-kSpacing * static_cast<double>(i - 400) / kStiffness);
    EXPECT_NEAR((nodes[i].turn + bend) / kSpacing, expected, 0.06 * expected);
  }
  EXPECT_EQ(nodes[400].offset, 0);
}

TEST(SpeedProfile, OfAStraightLineIsATrapezoidOrATriangle) {
  const MotionLimits limits{2, 0.5, 1, 1};
  const Path far = time_track(std::array{Pose2{}, Pose2{{20, 0}}}, limits);
  EXPECT_NEAR(far.back().time, 20 / 2.0 + 2 / 0.5, 1e-9);
  const Path near = time_track(std::array{Pose2{}, Pose2{{2, 0}}}, limits);
  EXPECT_NEAR(near.back().time, 2 * std::sqrt(2 / 0.5), 1e-9);
  expect_drivable(far, limits);
  expect_drivable(near, limits);
}

TEST(SpeedProfile, OfAPivotIsATrapezoidInTurnRate) {
  const MotionLimits limits{2, 0.5, 1, 2};
  const Path path = time_track(std::array{Pose2{}, Pose2{{}, -3}}, limits);
  EXPECT_NEAR(path.back().time, 3 / 1.0 + 1 / 2.0, 1e-9);
  expect_drivable(path, limits);
}

TEST(SpeedProfile, OnACircleIsCappedByTheTurnRate) {
  const MotionLimits limits{5, 2, 0.5, 5};
  Track track;
  for (int i = 0; i <= 120; ++i) track.push_back({2 * direction(0.05 * i), wrapped(0.05 * i + kPi / 2)});
  const Path path = time_track(track, limits);
  EXPECT_NEAR(path[path.size() / 2].speed, 0.5 * 2, 1e-3);
  EXPECT_NEAR(path[path.size() / 2].curvature, 0.5, 1e-3);
  expect_drivable(path, limits);
}

TEST(SpeedProfile, StopsToChangeGear) {
  const Path path = time_track(std::array{Pose2{}, Pose2{{-1, 0}}, Pose2{{3, 0}}}, {});
  EXPECT_LT(path[1].speed, 0);
  EXPECT_GT(path[path.size() - 2].speed, 0);
  expect_drivable(path, {});
}

}  // namespace
}  // namespace wayfield::test
