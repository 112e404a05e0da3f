#include <fmt/core.h>

#include "recording/bag_writer.hpp"
#include "recording/recording_test.hpp"
#include "support/real_data.hpp"

namespace wayfield {
namespace {

using Carmen = RecordingTest;

std::string ranges_of(int beams, std::string_view first = "2") {
  std::string text = fmt::format("{} {}", beams, first);
  for (int beam = 1; beam < beams; ++beam) text += " 2";
  return text;
}

std::string flaser(double stamp, const std::string& ranges = ranges_of(181),
                   std::string_view name = "FLASER") {
  return fmt::format("{0} {1} {2} 0 0 {2} 0 0 {2} host 0.5\n", name, ranges, stamp);
}

std::string robotlaser(double stamp, std::string_view geometry = "-1 2 1 81.9 0.01 0 3 2 2 2 0",
                       std::string_view name = "ROBOTLASER1") {
  return fmt::format("{0} 0 {1} {2} 0 0 {2} 0 0 0 0 0 0 0 {2} host 0.5\n", name, geometry, stamp);
}

std::vector<double> stamps_of(const Recorded& log) {
  std::vector<double> stamps;
  stamps.reserve(log.sweeps.size());
  for (const Sweep& sweep : log.sweeps) stamps.push_back(sweep.time);
  return stamps;
}

TEST_F(Carmen, BeamsAreAWholeOrHalfDegreeApartWhateverTheirCount) {
  for (const auto& [beams, step] : {std::pair{179, 1.0}, {180, 1.0}, {181, 1.0}, {360, 0.5}, {361, 0.5}}) {
    const Sweep sweep = read(flaser(1, ranges_of(beams))).sweeps.at(0);
    ASSERT_EQ(sweep.beams.size(), beams);
    EXPECT_TRUE(is_near(sweep.beams.front().end(), {0, -2}));
    EXPECT_TRUE(is_near(sweep.beams.back().end(), 2 * direction(to_radians(-90 + step * (beams - 1)))));
  }
}

TEST_F(Carmen, OtherCountsFollowTheParametersOrAreGuessedAloud) {
  const std::string scan = flaser(1, ranges_of(541));
  const Recorded told = read(fmt::format("PARAM laser_front_laser_resolution 0.5 0 host 0\n{}", scan));
  EXPECT_TRUE(is_near(told.sweeps.at(0).beams.at(0).end(), 2 * direction(to_radians(-135))));
  EXPECT_THAT(read(scan).facts.warnings, Contains(HasSubstr("spread over 180°")));
}

TEST_F(Carmen, LongRangesAreNoReturn) {
  const auto hits = [&](const std::string& log) { return read(log).sweeps.at(0).beams.at(0).hit; };
  EXPECT_TRUE(hits(flaser(1, ranges_of(180, "49.99"))));
  EXPECT_FALSE(hits(flaser(1, ranges_of(180, "50"))));
  EXPECT_FALSE(hits(flaser(1, ranges_of(180, "inf"))));
  EXPECT_FALSE(
      hits(fmt::format("PARAM robot_front_laser_max 8.1 0 host 0\n{}", flaser(1, ranges_of(180, "8.1")))));
  EXPECT_TRUE(hits(robotlaser(1, "0 0 1 81.9 0.01 0 1 70 0")));
  EXPECT_FALSE(hits(robotlaser(1, "0 0 1 81.9 0.01 0 1 81.83 0")));
  EXPECT_EQ(read(flaser(1, ranges_of(180, "nan"))).sweeps.at(0).beams.size(), 179);
}

TEST_F(Carmen, TheMountIsTheLaserInTheRobotsFrameUnlessOneIsGiven) {
  const std::string log = fmt::format("FLASER {} 5 7.5 3.141593 5 7 1.570796 9 host 0\n", ranges_of(181));
  const Recorded found = read(log);
  EXPECT_TRUE(is_near(found.sweeps.at(0).origin, {0.5, 0}));
  EXPECT_TRUE(is_near(found.sweeps.at(0).beams.at(0).end(), {2.5, 0}));
  EXPECT_TRUE(is_near(found.sweeps.at(0).odometry->position, {5, 7}));

  const Recorded given =
      read(log, {.ignore_odometry = true, .robot_from_laser = Pose2{{1, 0}, 0}, .upside_down = true});
  EXPECT_TRUE(is_near(given.sweeps.at(0).beams.at(0).end(), {1, 2}));
  EXPECT_FALSE(given.sweeps.at(0).odometry);
}

TEST_F(Carmen, ACorrectedLogKeepsOneMount) {
  const Recorded log = read(flaser(1) + fmt::format("FLASER {} 9 9 1 2 0 0 2 host 0\n", ranges_of(181)));
  EXPECT_TRUE(is_near(log.sweeps.at(1).origin, {0, 0}));
  EXPECT_THAT(log.facts.warnings, Contains(HasSubstr("corrected log")));
}

TEST_F(Carmen, GeometryMayChangeOnEveryLine) {
  // The last two have remissions, and no remission mode.
  const Recorded log = read(robotlaser(1) + robotlaser(2, "0.5 1 -0.25 30 0.01 1 2 3 4 2 90 90") +
                            robotlaser(3, "-1 2 1 81.9 0.01 3 2 2 2 0"));
  EXPECT_TRUE(is_near(log.sweeps.at(0).beams.at(2).end(), 2 * direction(1)));
  EXPECT_TRUE(is_near(log.sweeps.at(1).beams.at(1).end(), 4 * direction(0.25)));
  EXPECT_TRUE(is_near(log.sweeps.at(2).beams.at(2).end(), 2 * direction(1)));
}

TEST_F(Carmen, KeepsTheFilesOrderAndRepeatedStamps) {
  EXPECT_THAT(stamps_of(read(flaser(2) + flaser(1) + flaser(1))), ElementsAre(2, 1, 1));
}

TEST_F(Carmen, AScanInBothFormsComesOnce) {
  const Recorded log =
      read(flaser(1) + robotlaser(1) + robotlaser(2) + robotlaser(3) + flaser(2) + flaser(3) + flaser(4));
  EXPECT_THAT(stamps_of(log), ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(log.facts.scan_topic, "ROBOTLASER1");
  EXPECT_EQ(log.sweeps.at(0).beams.size(), 3);
}

TEST_F(Carmen, TheRearLaserIsSelectable) {
  const std::string rear = flaser(2, ranges_of(180), "RLASER");
  const std::string log = flaser(1) + rear + robotlaser(3, "0 0 1 30 0 0 1 2 0", "ROBOTLASER2");
  EXPECT_THAT(stamps_of(read(log)), ElementsAre(1));
  EXPECT_THAT(stamps_of(read(log, {.scan_topic = "rlaser"})), ElementsAre(2));
  EXPECT_THAT(stamps_of(read(log, {.scan_topic = "ROBOTLASER2"})), ElementsAre(3));
  EXPECT_EQ(read(rear).facts.scan_topic, "RLASER");
  EXPECT_THAT(refusal(log, {.scan_topic = "/scan"}),
              AllOf(HasSubstr("--scan-topic"), HasSubstr("FLASER, ROBOTLASER2, RLASER")));
}

TEST_F(Carmen, OdometryThatNeverChangesIsReportedAsNone) {
  EXPECT_THAT(read(flaser(1) + flaser(1)).facts.odometry, IsEmpty());
  EXPECT_THAT(read(flaser(1) + flaser(2)).facts.odometry, HasSubstr("FLASER"));
}

TEST_F(Carmen, ReadsTextFromAnyEditor) {
  const Recorded log = read(
      "\xEF\xBB\xBF"
      "FLASER\t1\t2\t0 0 0 0 0 0 1 host 0\r\n\r\n  # FLASER\n\n FLASER 1 +2 0 0 0 0 0 0 2 host 0 \r"
      "FLASER 1 2e0 0 0 0 0 0 0 3 host 0");
  EXPECT_THAT(stamps_of(log), ElementsAre(1, 2, 3));
  EXPECT_FALSE(log.facts.cut_off);
}

TEST_F(Carmen, RefusalsGiveTheLineAndTheRule) {
  const auto second = [&](std::string_view line) {
    return refusal(fmt::format("#\r\n{}\r\n{}", line, flaser(1)));
  };
  EXPECT_THAT(second("FLASER 2 1 x 0 0 0 0 0 0 1 host 0"),
              AllOf(HasSubstr("log, line 2: a range"), HasSubstr("'x'")));
  EXPECT_THAT(second("FLASER 3 1 1 0 0 0 0 0 0 1 host 0"), HasSubstr("too few fields"));
  EXPECT_THAT(second("FLASER 1 1 1 0 0 0 0 0 0 1 host 0"), HasSubstr("too many fields"));
  EXPECT_THAT(second("FLASER 2000000000 1 1 host 0"), HasSubstr("from 0 to 100000"));
  EXPECT_THAT(second("FLASER 1 1 0 0 0 nan 0 0 1 host 0"), HasSubstr("the robot's pose"));
  EXPECT_THAT(second(std::string(5'000'000, 'x')), HasSubstr("at most 4 MB"));
  EXPECT_THAT(refusal("Dear diary\n"), HasSubstr("no ROS 1 or ROS 2 bag"));
  EXPECT_THAT(refusal(""), HasSubstr("empty"));
  EXPECT_THAT(refusal(flaser(1), {.odometry_topic = "/odom"}), HasSubstr("--odom-topic does not apply"));
}

TEST_F(Carmen, ACutLineIsDroppedAndReported) {
  const std::string last = robotlaser(2);
  for (std::size_t size = 1; size <= last.find("host") + 4; ++size) {
    for (const std::size_t zeros : {0, 3, 5000}) {
      const Recorded log = read(robotlaser(1) + last.substr(0, size) + std::string(zeros, '\0'));
      ASSERT_THAT(stamps_of(log), ElementsAre(1)) << size;
      ASSERT_TRUE(log.facts.cut_off);
      ASSERT_THAT(log.facts.warnings, Contains(HasSubstr("cut off at line 2")));
    }
  }
}

TEST_F(Carmen, EveryCompressionIsReadWholeJoinedOrCut) {
  constexpr int kScans = 900;
  std::string log;
  for (int scan = 0; scan < kScans; ++scan) log += flaser(scan);
  using enum Compression;
  for (const Compression compression : {kGzip, kBzip2, kXz, kZstd, kLz4}) {
    SCOPED_TRACE(name_of(compression));
    std::string packed = compressed(log, compression);
    const Recorded joined = read(packed + compressed(flaser(0), compression));
    EXPECT_EQ(joined.sweeps.size(), kScans + 1);
    EXPECT_FALSE(joined.facts.cut_off);
    for (const std::size_t zeros : {0, 5000}) {
      const Recorded cut = read(packed.substr(0, packed.size() * 9 / 10) + std::string(zeros, '\0'));
      EXPECT_GT(cut.sweeps.size(), kScans / 2);
      EXPECT_TRUE(cut.facts.cut_off);
    }
    packed.replace(5, 10, 10, '\xFF');
    EXPECT_THAT(refusal(packed), HasSubstr(compression == kGzip ? "log" : "data is damaged"));
  }
}

using RealLogs = RealDataTest;

TEST_F(RealLogs, GiveEveryScanAndLoseNoWall) {
  struct Expected {
    std::string name;
    std::size_t sweeps;
    double mount_x;
    bool has_odometry;
    std::string topic{};
  };
  for (const Expected& log : {Expected{"carmen/intel.clf.bz2", 13631, 0, true},
                              {"carmen/fr079.clf.bz2", 4934, -0.04, true},
                              {"carmen/mit-csail.clf.bz2", 1988, 0, true},
                              {"carmen/fr-clinic_robotlaser.clf.bz2", 6917, 0.22, true},
                              {"ros1/fuse_turtlebot3.bag", 457, 0, true},
                              {"ros1/laser_scan_matcher_demo.bag", 360, 0, false},
                              {"ros1/obstacle_detector_scans_demo.bag", 331, 0, false, "front_scan"}}) {
    SCOPED_TRACE(log.name);
    std::size_t with_odometry = 0;
    const RecordingFacts facts =
        read_recording(data("logs") / log.name, {.scan_topic = log.topic},
                       [&](const Sweep& sweep) { with_odometry += sweep.odometry ? 1 : 0; });
    EXPECT_EQ(facts.sweeps, log.sweeps);
    EXPECT_EQ(with_odometry, log.has_odometry ? log.sweeps : 0);
    EXPECT_TRUE(is_near(facts.robot_from_laser.position, {log.mount_x, 0}));
    EXPECT_EQ(facts.body_returns, 0);
    EXPECT_FALSE(facts.cut_off);
  }
}

}  // namespace
}  // namespace wayfield
