#include "navigation/trips.hpp"
#include "wayfield/estimation/scan_tracker.hpp"
#include "wayfield/simulation/lidar_model.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;

/// Hands a Driver what a simulated run senses, with a change of its own.
class Tampered final : public VehicleSoftware {
 public:
  Tampered(const Scenario& scenario, const Mission& told, std::function<void(Senses&)> tamper = {})
      : driver_(scenario.vehicle, told), tamper_(std::move(tamper)) {}

  Decision step(const Senses& senses) override {
    Senses changed = senses;
    if (tamper_) tamper_(changed);
    return driver_.step(changed);
  }
  [[nodiscard]] std::optional<Pose2> pose() const override { return driver_.pose(); }

 private:
  Driver driver_;
  std::function<void(Senses&)> tamper_;
};

TEST(Driver, MapsAsItGoesAndThenLocalisesInThatMap) {
  Scenario first = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}, {37, 10}, {3, 10}, {3, 2}, {37, 2}});
  first.mission.map = nullptr;
  const wayfield::Run survey = simulate(first, {.keep_map = true});
  ASSERT_TRUE(survey.succeeded()) << survey.reason;
  EXPECT_LT(survey.scores.pose_error_max, 0.1);

  Scenario second = trip("tracked", lanes(), {{36, 10}, kPi}, {{4, 10}, {4, 6}, {36, 6}});
  second.mission.map = std::make_shared<const OccupancyGrid>(survey.built_map.value());
  second.polygons = {box(14, 7.5, 14.6, 7.9)};
  const wayfield::Run run = simulate(second, {.keep_map = true});
  ASSERT_TRUE(run.succeeded()) << run.reason;
  EXPECT_LT(run.scores.pose_error_max, 0.1);
  EXPECT_GT(run.scores.static_clearance, 0.8);
  EXPECT_FALSE(run.built_map);
}

TEST(Driver, StandsAndSaysSoIfItIsLostOrUnsure) {
  // One map is of somewhere else. In the other, the start is wrong and either end of the yard would fit.
  for (const auto& [map, start, reason] : {std::tuple(yard(9, 5), Pose2{{3, 2}, 0}, "lost"),
                                           std::tuple(lanes(), Pose2{{20, 2}, 1.5}, "unsure where it is")}) {
    const Scenario scenario = trip("tracked", lanes(), {{3, 6}, kPi}, {{6, 2.5}});
    Tampered driver(scenario, trip("tracked", map, start, {{6, 2.5}}).mission);
    const wayfield::Run run = simulate(scenario, driver);
    EXPECT_EQ(run.outcome, Outcome::kGaveUp);
    EXPECT_THAT(run.reason, HasSubstr(reason));
    EXPECT_EQ(run.scores.length, 0);
  }
}

TEST(Driver, FindsItselfIfItsStartWasWrong) {
  OccupancyGrid map = lanes();
  paint(map, box(8, 9.5, 10, 12));
  paint(map, box(12, 0, 17, 0.9));
  const Scenario scenario = trip("tracked", map, {{3, 6}, 0}, {{20, 6}});
  Tampered driver(scenario, trip("tracked", map, {{30, 10}, 2}, {{20, 6}}).mission);
  const wayfield::Run run = simulate(scenario, driver);
  EXPECT_TRUE(run.succeeded()) << run.reason;
}

TEST(Driver, LocalisesWhileItsFixesFail) {
  Scenario scenario = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}, {37, 10}, {3, 10}});
  scenario.faults = {.pose_noise = PoseNoise{}, .odometry_slip = 0.04};
  Tampered driver(scenario, scenario.mission, [](Senses& senses) {
    if (senses.time > 5 && senses.time < 60) senses.fix.reset();
  });
  const wayfield::Run run = simulate(scenario, driver);
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_LT(run.scores.pose_error_max, 0.2);
}

TEST(ScanTracker, DoesNotTakeOneCornerForAnotherAfterAnOutage) {
  Scenario room = trip("pioneer", yard(5.6, 10.5), {}, {{5, 5}});
  room.polygons = {box(3.8, 3.5, 4, 7), box(2, 6.8, 4, 7)};
  const TrueWorld world(room);
  LidarModel lidar(world, *room.vehicle.lidar, 0.1, Random(1));
  for (int i = 0; i < 77; ++i) {
    ScanTracker tracker(ScanTracker::Memory::kRecent, Trust::kWary);
    const auto track = [&](double time, const Pose2& pose) {
      Sweep sweep = sweep_of(lidar.scan(time, pose), {.max_range = room.vehicle.lidar->range});
      sweep.odometry = pose;
      return tracker.track(sweep).pose;
    };
    // It swings out round the wall, and brakes blind with the room's next corner in view.
    const Pose2 start{{2.4, 5.7}, 2.65};
    Pose2 pose = start;
    for (int cycle = 0; cycle < 30; ++cycle) {
      track(0.1 * cycle, pose);
      pose = composed(pose, {{0.07, 0}, -0.04});
    }
    pose = composed(pose, {{0.5 + 0.05 * (i % 7), -0.3}, -0.6 - 0.1 * (i % 11)});
    EXPECT_TRUE(is_near(track(5, pose), relative_to(start, pose), 0.1, 0.05)) << i;
  }
}

TEST(Driver, IsNotDraggedAlongByACrowdOrALorry) {
  for (const bool has_map : {true, false}) {
    Scenario crowd = trip("pioneer", yard(40, 20), {{3, 3}, 0}, {{37, 3}});
    if (!has_map) crowd.mission.map = nullptr;
    crowd.mission.goal_tolerance = 1.5;
    Scenario lorry = crowd;
    lorry.movers = {{{{7, 7}, {200, 7}}, 0.6, 1.5}};
    for (int i = 0; i < 12; ++i) {
      const Vec2 place{4 + 0.55 * i, 5.0 + i % 3};
      crowd.movers.push_back({{place, place + Vec2{200, 0}}, 0.6, 0.25});
    }
    for (const wayfield::Run& run : {drive(crowd), drive(lorry)}) {
      EXPECT_TRUE(run.succeeded()) << has_map << ": " << run.reason;
      EXPECT_LT(run.scores.pose_error_max, 1.5) << has_map;
    }
  }
}

TEST(Driver, CrossesOpenGroundAndIsNotPutOffBySomethingNewThere) {
  Scenario scenario = trip("pioneer", yard(50, 24), {{3, 12}, 0}, {{47, 21}});
  scenario.polygons = {box(30, 10, 35.5, 12.5)};
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const wayfield::Run run = drive(scenario, seed);
    EXPECT_TRUE(run.succeeded()) << run.reason;
    EXPECT_LT(run.scores.waiting, 1);
  }
}

TEST(Driver, WillNotPassAKeepOutZoneOnAVaguePose) {
  Scenario scenario = trip("pioneer", yard(70, 24), {{3, 12}, 0}, {{67, 12}});
  OccupancyGrid zoned = *scenario.world;
  paint(zoned, box(45, 13.2, 50, 16), Occupancy::kKeepOut);
  scenario.mission.map = std::make_shared<const OccupancyGrid>(zoned);
  scenario.time_limit = 400;
  const wayfield::Run run = drive(scenario);
  EXPECT_EQ(run.outcome, Outcome::kGaveUp);
  EXPECT_THAT(run.reason, HasSubstr("to pass a keep-out zone"));
}

}  // namespace
}  // namespace wayfield::test
