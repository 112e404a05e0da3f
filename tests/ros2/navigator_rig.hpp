#pragma once

#include <gmock/gmock.h>

#include "ros2/navigator.hpp"
#include "wayfield/simulation/lidar_model.hpp"

namespace wayfield::ros2 {

inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kPeriod = 0.1;

inline RosPose ros_pose_of(const Pose2& pose, double height = 0) {
  return {{pose.position.x, pose.position.y, height},
          0,
          0,
          std::sin(pose.heading / 2),
          std::cos(pose.heading / 2)};
}

inline Poses goal_at(Vec2 place, std::string_view frame = "map") { return {frame, {ros_pose_of({place})}}; }

inline OccupancyGrid with_block(OccupancyGrid map, Box block) {
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      const Vec2 centre = map.frame().map_from_grid(centre_of({x, y}));
      if (block.closest_to(centre) == centre) map[{x, y}] = Occupancy::kOccupied;
    }
  }
  return map;
}

inline OccupancyGrid blank() { return {200, 120, GridFrame(0.05)}; }

/// 10 x 6 m, with two pieces of furniture and a box that is on no map.
inline Scenario room() {
  OccupancyGrid map = blank();
  for (const Box block : {Box{{0, 0}, {10, 0.1}}, Box{{0, 5.9}, {10, 6}}, Box{{0, 0}, {0.1, 6}},
                          Box{{9.9, 0}, {10, 6}}, Box{{3, 5}, {4, 6}}, Box{{7, 0}, {9, 0.6}}})
    map = with_block(std::move(map), block);
  Scenario scenario{.vehicle = built_in_vehicle("pioneer"), .mission = {.start = {{1.5, 3}, 0.2}}};
  scenario.vehicle.lidar->field_of_view = to_radians(270);
  scenario.world = std::make_shared<OccupancyGrid>(map);
  scenario.polygons = {{{6, 2.8}, {6.4, 2.8}, {6.4, 3.2}, {6, 3.2}}};
  return scenario;
}

/// A robot whose lidar is off centre, turned and upside down, and whose odometry has a frame of its own.
class Ros2Navigator : public testing::Test {
 protected:
  Ros2Navigator() { begin({.vehicle = scenario.vehicle, .map = scenario.world, .start = truth.pose}); }

  void begin(NavigatorOptions options, bool with_mount = true) {
    navigator.emplace(std::move(options));
    const RosPose hanging{{mount.position.x, mount.position.y, 0.3},
                          std::cos(mount.heading / 2),
                          std::sin(mount.heading / 2),
                          0,
                          0};
    if (with_mount) navigator->sensors().take_transform({{0, "base_link"}, "laser", hanging}, true);
  }

  void tick() {
    now = {now.ros + (clock_runs ? kPeriod : 0), now.steady + kPeriod + 1e-6};
    truth = advanced(truth, std::exchange(coming, command), scenario.vehicle.limits, kPeriod);
    Odometry odometry{
        {{now.ros, "odom"}, "base_link", ros_pose_of(relative_to(map_from_odometry, truth.pose))},
        {truth.twist.speed, 0, 0},
        {0, 0, truth.twist.turn_rate}};
    MessageHeader header{now.ros, "laser"};
    LaserScanBody laser{lidar.scan(0, composed(truth.pose, mount)), 0, 0, 8};
    std::ranges::reverse(laser.scan.ranges);
    spoil(odometry, header, laser);
    navigator->sensors().take_odometry(odometry, now.ros);
    navigator->sensors().take_scan(header, laser, now.ros);
    update();
    nearest_to_box = std::min(nearest_to_box, gap_to(scenario.polygons[0], truth.pose.position));
  }

  void update() {
    report = navigator->update(now).value_or(report);
    command = report.command.value_or(command);
  }

  void run(double seconds) {
    for (int i = 0; i < std::lround(seconds / kPeriod); ++i) tick();
  }

  void get_going() {
    navigator->go_to(goal_at({8.5, 3}));
    run(2.5);
    ASSERT_GT(command.speed, 0.3) << report.status.text();
  }

  void expect_arrival(Vec2 place) {
    tick();
    for (int i = 0; i < 600 && navigator->has_goals(); ++i) tick();
    EXPECT_EQ(report.status.text(), "arrived");
    EXPECT_LT(distance(truth.pose.position, place), 0.2);
    EXPECT_GT(nearest_to_box, 0.3);
  }

  void expect_standing(const std::string& text) {
    EXPECT_EQ(command, Twist{}) << text;
    EXPECT_THAT(report.status.text(), testing::HasSubstr(text));
  }

  using Spoil = std::function<void(Odometry&, MessageHeader&, LaserScanBody&)>;
  Spoil sound = [](Odometry&, MessageHeader&, LaserScanBody&) {};
  Spoil spoil = sound;
  Scenario scenario = room();
  TrueWorld world{scenario};
  LidarModel lidar{world, *scenario.vehicle.lidar, 0.01, Random(1)};
  Pose2 mount{{0.2, -0.1}, 0.3};
  Pose2 map_from_odometry{{-4, 7}, 2};
  Motion truth{scenario.mission.start, {}};
  Instant now{1000, 0};
  bool clock_runs = true;
  std::optional<Navigator> navigator;
  Report report;
  Twist command;
  Twist coming;
  double nearest_to_box = kInfinity;
};

}  // namespace wayfield::ros2
