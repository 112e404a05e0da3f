#include "recording/bag_writer.hpp"
#include "recording/recording_test.hpp"
#include "wayfield/io/recording/odometry_track.hpp"

namespace wayfield {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kNoReturn = std::numeric_limits<float>::infinity();

class BagTest : public RecordingTest {
 protected:
  [[nodiscard]] Recorded replay(const RecordingOptions& options = {}) const {
    return read(bag.mcap(), options);
  }
  [[nodiscard]] Sweep first(const RecordingOptions& options = {}) const {
    return replay(options).sweeps.at(0);
  }

  /// Along x from the origin at time 0, for two seconds.
  void drive(double speed, std::string_view topic = "/odom", std::string_view parent = "odom",
             std::string_view child = "base_link") {
    for (const double time : {0.5, 1.5, 2.0}) {
      if (topic == "/tf") {
        bag.add_transform(time, parent, child, ros_pose({speed * time, 0, 0}), topic);
      } else {
        bag.add_odometry(time, ros_pose({speed * time, 0, 0}), topic, parent, child);
      }
    }
  }

  BagWriter bag;
};

using Lidars = BagTest;
using Mounts = BagTest;
using Timing = BagTest;
using Topics = BagTest;

TEST_F(Lidars, MayTurnClockwise) {
  bag.add_scan({.first_angle = kPi / 2, .angle_step = -kPi / 2, .last_angle = 0, .beam_interval = 0.01});
  const Sweep sweep = first();
  EXPECT_TRUE(is_near(sweep.beams.at(0).end(), {0, 2}));
  EXPECT_TRUE(is_near(sweep.beams.at(1).end(), {3, 0}));
  EXPECT_EQ(sweep.beams.at(1).delay, 0.01F);
}

TEST_F(Lidars, MayVaryTheirBeamCountMiscountItOrPass2048) {
  constexpr float kStep = 2 * kPi / 4000;
  const std::array counts{3999, 4000, 4001, 1, 0};
  for (const int beams : counts) {
    bag.add_scan({.ranges = std::vector<float>(beams, 2), .angle_step = kStep, .last_angle = 2 * kPi});
  }
  const Recorded recorded = replay();
  ASSERT_EQ(recorded.sweeps.size(), counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i) EXPECT_EQ(recorded.sweeps[i].beams.size(), counts[i]);
  for (const int i : {0, 1, 2}) EXPECT_TRUE(is_near(recorded.sweeps[i].beams.at(3000).end(), {0, -2}));
}

TEST_F(Lidars, NanMeasuresNothingAndInfinityClearsSpace) {
  bag.add_scan({.ranges = {kNan, -kNoReturn, 0, 0.05, kNoReturn, 21, 19}, .beam_interval = 0.01});
  const Sweep sweep = first();
  ASSERT_EQ(sweep.beams.size(), 3);
  EXPECT_TRUE(is_near(sweep.beams[0].end(), {20, 0}));
  EXPECT_NEAR(sweep.beams[0].delay, 0.04, 1e-6);
  EXPECT_TRUE(!sweep.beams[0].hit && !sweep.beams[1].hit && sweep.beams[2].hit);
}

TEST_F(Lidars, FieldsThatADriverLeftWrongAreWorkedAround) {
  bag.add_scan({.angle_step = 0, .beam_interval = 55, .max_range = 0});
  const Beam beam = first().beams.at(1);
  EXPECT_TRUE(is_near(beam.end(), {0, 3}));
  EXPECT_TRUE(beam.hit);
  EXPECT_EQ(beam.delay, 0);
}

TEST_F(Mounts, ComeFromAChainThatMayArriveLastAndHaveSlashes) {
  bag.add_scan({.frame = "/laser"});
  bag.add_transform(0, "/base_footprint", "base_link", ros_pose({0, 0, 0.1}));
  bag.add_transform(9, "base_link", "/mast", ros_pose({1, 0, 0.2}, kPi / 2), "/tf", "tf/tfMessage");
  bag.add_transform(9, "mast", "laser", ros_pose({7, 7, 0}));
  bag.add_transform(9, "mast", "laser", ros_pose({0.5, 0, 0}));
  const Recorded recorded = replay();
  EXPECT_TRUE(is_near(recorded.sweeps.at(0).origin, {1, 0.5}));
  EXPECT_TRUE(is_near(recorded.sweeps.at(0).beams.at(0).end(), {1, 2.5}));
  EXPECT_NEAR(recorded.facts.robot_from_laser.heading, kPi / 2, 1e-9);
  EXPECT_THAT(recorded.facts.warnings, ElementsAre("The bag has no odometry."));
}

TEST_F(Mounts, MayBeUpsideDownByARollOrAPitch) {
  bag.add_scan({});
  bag.add_transform(0, "base_link", "laser", ros_pose({0, 0, 0.3}, 0, 0, kPi));
  EXPECT_TRUE(replay().facts.upside_down);
  EXPECT_TRUE(is_near(first().beams.at(0).end(), {2, 0}));
  EXPECT_TRUE(is_near(first().beams.at(1).end(), {0, -3}));
  bag.add_transform(0, "base_link", "laser", ros_pose({0, 0, 0.3}, 0, kPi));
  EXPECT_TRUE(is_near(first().beams.at(0).end(), {-2, 0}));
  EXPECT_TRUE(is_near(first().beams.at(1).end(), {0, 3}));
}

TEST_F(Mounts, ATiltShortensRangesAndTheFloorIsNoWall) {
  constexpr double kPitch = 0.2;
  bag.add_scan({.ranges = {static_cast<float>(0.5 / std::sin(kPitch)), kNan, 4}});
  bag.add_transform(0, "base_link", "laser", ros_pose({0, 0, 0.5}, 0, kPitch));
  ASSERT_EQ(first().beams.size(), 1);
  EXPECT_TRUE(is_near(first().beams[0].end(), {-4 * std::cos(kPitch), 0}));
  bag.add_transform(0, "base_link", "laser", ros_pose({0, 0, 0.5}, 0, kPi / 2));
  EXPECT_THAT(refusal(bag.mcap()), HasSubstr("within 60° of level"));
}

TEST_F(Mounts, FlagsServeWithoutTfAndOverrideIt) {
  bag.add_scan({});
  EXPECT_THAT(replay().facts.warnings, Contains(AllOf(HasSubstr("'laser'"), HasSubstr("--mount X,Y,DEG"))));
  EXPECT_TRUE(is_near(first({.upside_down = true}).beams.at(1).end(), {0, -3}));
  bag.add_transform(0, "base_link", "laser", ros_pose({5, 5, 0}));
  EXPECT_TRUE(is_near(
      first({.robot_from_laser = Pose2{{1, 0}, kPi / 2}, .upside_down = true}).beams.at(1).end(), {4, 0}));
  EXPECT_THAT(replay({.upside_down = true}).facts.warnings, Contains(HasSubstr("--upside-down is ignored")));
}

TEST_F(Mounts, EachFrameOnATopicHasItsOwn) {
  bag.add_scan({});
  bag.add_scan({.frame = "rear"});
  bag.add_transform(0, "base_link", "laser", ros_pose({1, 0, 0}));
  bag.add_transform(0, "base_link", "rear", ros_pose({-1, 0, 0}, kPi));
  EXPECT_TRUE(is_near(replay().sweeps.at(1).beams.at(0).end(), {-3, 0}));
}

TEST_F(Mounts, ALoopInTfEndsAndAMovingJointIsReported) {
  bag.add_scan({});
  bag.add_transform(1, "base_link", "laser", ros_pose({1, 0, 0}), "/tf");
  bag.add_transform(2, "base_link", "laser", ros_pose({1, 0, 0}, 0.5), "/tf");
  EXPECT_THAT(replay().facts.warnings, Contains(HasSubstr("changes")));
  bag.add_transform(0, "laser", "base_link", ros_pose({-1, 0, 0}));
  EXPECT_TRUE(is_near(first().origin, {1, 0}));
}

TEST_F(Timing, OdometryCountsHoweverLateOrShuffledItArrives) {
  for (int scan = 0; scan < 600; ++scan) bag.add_scan({.stamp = 1.05 + 0.1 * scan});
  bag.received = 100;
  for (int step = 10; step < 620; ++step) {
    const double time = 0.1 * (step ^ 1);
    bag.add_transform(time, "/odom", "/base_link", ros_pose({2 * time, 0, 0}), "/tf");
    bag.add_transform(time, "map", "odom", ros_pose({0, time, 0}), "/tf");
  }
  const Recorded recorded = replay();
  EXPECT_EQ(recorded.facts.odometry, "/tf (odom -> base_link)");
  ASSERT_EQ(recorded.sweeps.size(), 600);
  for (const Sweep& sweep : recorded.sweeps)
    ASSERT_TRUE(is_near(sweep.odometry.value().position, {2 * sweep.time, 0}));
}

TEST_F(Timing, SlowReversingHasANegativeVelocity) {
  bag.add_scan({.beam_interval = 0.05});
  bag.add_odometry(0.5, ros_pose({0, 0, 0}, kPi / 2));
  bag.add_odometry(1.5, ros_pose({0, -0.01, 0}, kPi / 2));
  EXPECT_TRUE(is_near(first().velocity.value().position, {-0.01, 0}, 1e-6));
}

TEST_F(Timing, AHeadingIsInterpolatedThroughHalfATurn) {
  bag.add_scan({});
  bag.add_odometry(0.5, ros_pose({}, kPi - 0.1));
  bag.add_odometry(0.7, {{}, 0, 0, 0, 0});
  bag.add_odometry(0.8, ros_pose({kNan, 0, 0}));
  bag.add_odometry(1.5, ros_pose({}, 0.3 - kPi));
  EXPECT_NEAR(first().odometry.value().heading, 0.1 - kPi, 1e-6);
  EXPECT_NEAR(first().velocity.value().heading, 0.4, 1e-6);
}

TEST_F(Timing, ScansOutsideTheOdometryStillComeWithoutIt) {
  for (const double stamp : {0.2, 1.0, 5.0, 0.9, 20.0}) bag.add_scan({.stamp = stamp});
  drive(1);
  bag.add_odometry(10, ros_pose({10, 0, 0}));
  const Recorded recorded = replay();
  std::vector<std::pair<double, bool>> found;
  found.reserve(recorded.sweeps.size());
  for (const Sweep& sweep : recorded.sweeps) found.emplace_back(sweep.time, sweep.odometry.has_value());
  EXPECT_EQ(found, (decltype(found){{0.2, false}, {1, true}, {5, false}, {0.9, true}, {20, false}}));
  EXPECT_THAT(recorded.facts.warnings, Contains(HasSubstr("3 of 5 scans have no odometry")));
}

TEST_F(Timing, ScansThatWereWrittenOutOfTurnComeAsTheyWereReceived) {
  for (const double time : {10.0, 10.5, 10.25, 1.0}) {
    bag.received = time;
    bag.add_scan({.stamp = time});
  }
  const auto at = [](double time) { return testing::Field(&Sweep::time, time); };
  EXPECT_THAT(replay().sweeps, ElementsAre(at(10), at(10.25), at(10.5), at(1)));
}

TEST_F(Timing, ZeroStampsFallBackOnTheReceiveTime) {
  for (const double time : {7.0, 8.0}) {
    bag.received = time;
    bag.add_odometry(0, ros_pose({time, 0, 0}));
  }
  bag.received = 7.25;
  bag.add_scan({.stamp = 0});
  EXPECT_EQ(first().time, 7.25);
  EXPECT_TRUE(is_near(first().odometry.value().position, {7.25, 0}));
}

TEST_F(Timing, ALidarOnItsOwnClockIsMatchedByReceiveTime) {
  bag.add_scan({.stamp = 5000});
  drive(3);
  EXPECT_EQ(first().time, 5000);
  EXPECT_TRUE(is_near(first().odometry.value().position, {3, 0}));
  EXPECT_THAT(replay().facts.warnings, Contains(HasSubstr("another clock")));
}

TEST_F(Timing, AClockThatRestartsDoesNotMixTwoRuns) {
  for (const double y : {0.0, 50.0}) {
    for (int second = 1; second < 10; ++second) {
      bag.add_odometry(second, ros_pose({1.0 * second, y, 0}));
      if (second == 3) bag.add_scan({.stamp = 3.5});
    }
  }
  EXPECT_TRUE(is_near(replay().sweeps.at(0).odometry.value().position, {3.5, 0}));
  EXPECT_TRUE(is_near(replay().sweeps.at(1).odometry.value().position, {3.5, 50}));
}

TEST(LongOdometry, IsThinnedButStillCoversTheWholeDrive) {
  OdometryTrack track;
  for (std::size_t i = 0; i < 3 * OdometryTrack::kMaxPoses; ++i) track.add(0.01 * i, {{0.02 * i, 0, 0}}, i);
  track.finish({});
  for (const double time : {0.005, 7000.0, 15'000.0}) {
    EXPECT_TRUE(is_near(track.motion_at(time, time, time, 0).value().pose.position, {2 * time, 0}));
  }
}

TEST_F(Topics, SeveralLidarsAreListed) {
  bag.add_scan({.topic = "/front"});
  bag.add_scan({.stamp = 2, .topic = "rear"});
  EXPECT_THAT(refusal(bag.mcap()), HasSubstr("--scan-topic: /front (LaserScan), /rear (LaserScan)"));
  EXPECT_THAT(refusal(bag.mcap(), {.scan_topic = "/scan"}), AllOf(HasSubstr("'/scan'"), HasSubstr("/front")));
  EXPECT_EQ(first({.scan_topic = "/rear"}).time, 2);
}

TEST_F(Topics, SeveralOdometriesAreListed) {
  bag.add_scan({});
  drive(1);
  drive(2, "/odometry/filtered");
  drive(3, "/tf");
  EXPECT_THAT(refusal(bag.mcap()), AllOf(HasSubstr("--odom-topic"), HasSubstr("--no-odom"),
                                         HasSubstr("/odom, /odometry/filtered, /tf (odom -> base_link)")));
  EXPECT_THAT(refusal(bag.mcap(), {.odometry_topic = "wheels"}),
              AllOf(HasSubstr("'wheels'"), HasSubstr("/odom")));
  EXPECT_EQ(first({.odometry_topic = "odometry/filtered"}).odometry.value().position.x, 2);
  EXPECT_EQ(first({.odometry_topic = "/tf"}).odometry.value().position.x, 3);
  EXPECT_FALSE(first({.ignore_odometry = true}).odometry);
}

TEST_F(Topics, ThePlainlyRightOdometryIsTakenAndNamed) {
  bag.add_scan({});
  bag.add_transform(0, "base_link", "laser", ros_pose({}));
  drive(0, "/frozen");
  EXPECT_FALSE(first().odometry);
  drive(1, "/slam", "map");
  drive(2, "/trailer", "odom", "trailer/base_link");
  drive(3, "/tf");
  drive(4, "/wheels");
  EXPECT_EQ(replay().facts.odometry, "/wheels");
  EXPECT_THAT(replay().facts.warnings, ElementsAre(HasSubstr("--odom-topic chooses among")));
}

TEST_F(Topics, OdometryOfAnotherPartIsMovedToTheBase) {
  bag.add_scan({});
  bag.add_transform(0, "base_link", "laser", ros_pose({0.5, 0, 0}));
  bag.add_transform(0, "base_link", "camera", ros_pose({0.25, 0.125, 0}));
  drive(1, "/visual", "odom", "camera");
  EXPECT_TRUE(is_near(first().odometry.value().position, {0.75, -0.125}));
  EXPECT_TRUE(is_near(first().origin, {0.5, 0}));
}

}  // namespace
}  // namespace wayfield
