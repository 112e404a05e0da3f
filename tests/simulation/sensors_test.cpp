#include "wayfield/simulation/sensors.hpp"

#include <set>
#include <utility>

#include "simulation/scripted.hpp"

namespace wayfield::test {
namespace {

Scan scan_from(const Scenario& scenario, const Pose2& pose, double time = 0) {
  const TrueWorld world(scenario);
  return *Sensors(scenario, world, 0).sense(time, {pose, {}}).scan;
}

double root_mean_square(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += squared(value);
  return std::sqrt(sum / static_cast<double>(values.size()));
}

TEST(Random, HasANormalDistributionsTails) {
  Random random(3);
  std::vector<double> values(200'000);
  std::ranges::generate(values, [&] { return random.normal(); });
  for (const double bound : {-2.5, -1.0, 0.0, 0.5, 2.0}) {
    const auto below = std::ranges::count_if(values, [&](double value) { return value < bound; });
    EXPECT_NEAR(below / 2e5, std::erfc(-bound / std::numbers::sqrt2) / 2, 0.004) << bound;
  }
}

TEST(Random, DependsOnTheWholeSeedAndTheStream) {
  const double first = Random(1).uniform();
  EXPECT_EQ(Random(1).uniform(), first);
  EXPECT_NE(Random(1, 1).uniform(), first);
  EXPECT_NE(Random(1 + (1ULL << 40U)).uniform(), first);
}

TEST(Lidar, SeesADiscInFrontOfAWall) {
  Scenario scenario = open_plane();
  scenario.polygons = {rectangle({4, -50}, {5, 50})};
  scenario.movers = {{{{2, -3}, {2, 5}}, 1, 0.5}, {{{7, 3}}, 0, 1}, {{{-2, 0}}, 0, 1}};
  const Scan scan = scan_from(scenario, {}, 3);
  ASSERT_EQ(scan.ranges.size(), 181);
  for (std::size_t beam = 0; beam < 181; ++beam) {
    const double angle = to_radians(static_cast<double>(beam) - 90);
    EXPECT_NEAR(scan.angle_of(beam), angle, 1e-12);
    const double miss = 2 * std::abs(std::sin(angle));
    const double expected =
        miss < 0.5 ? 2 * std::cos(angle) - std::sqrt(0.25 - squared(miss)) : 4 / std::cos(angle);
    EXPECT_FLOAT_EQ(scan.ranges[beam], expected <= 10 ? expected : kInfinity) << beam;
  }
}

TEST(Lidar, SeesCellsOfATurnedMapAsItSeesThePolygonTheyMake) {
  const GridFrame frame(0.1, {{1, -20}, 0.7});
  auto map = std::make_shared<OccupancyGrid>(400, 400, frame);
  for (int y = 190; y < 215; ++y) std::ranges::fill(map->row(y).subspan(220, 8), Occupancy::kUnknown);
  std::ranges::fill(map->row(180), Occupancy::kKeepOut);
  Scenario cells = open_plane();
  cells.vehicle.lidar = Lidar{10, 2 * kPi, 720, 10, 0};
  Scenario polygon = cells;
  cells.world = map;
  polygon.polygons = {rectangle({220, 190}, {228, 215})};
  for (Vec2& corner : polygon.polygons[0]) corner = frame.map_from_grid(corner);

  for (const double heading : {0.0, 2.0, 0.7 - kPi}) {
    const Pose2 pose{frame.map_from_grid({200.3, 200.6}), heading};
    const std::vector<float> ranges = scan_from(cells, pose).ranges;
    EXPECT_THAT(ranges, testing::Contains(testing::Lt(2)));
    EXPECT_THAT(ranges, testing::Pointwise(testing::FloatEq(), scan_from(polygon, pose).ranges));
  }
}

TEST(Lidar, HasTheStatedNoiseAndDropouts) {
  Scenario scenario = open_plane();
  scenario.vehicle.lidar = Lidar{10, 1, 10'000, 10, 0.05};
  scenario.polygons = {rectangle({4, -50}, {5, 50})};
  scenario.faults.dropout_share = 0.1;
  const Scan scan = scan_from(scenario, {});
  std::vector<double> errors;
  for (std::size_t beam = 0; beam < scan.ranges.size(); ++beam) {
    if (!std::isnan(scan.ranges[beam]))
      errors.push_back(scan.ranges[beam] - 4 / std::cos(scan.angle_of(beam)));
  }
  EXPECT_NEAR(errors.size(), 9'000, 120);
  EXPECT_NEAR(root_mean_square(errors), 0.05, 0.002);
}

TEST(Sensors, GiveNoScanDuringAnOutage) {
  Scenario scenario = open_plane();
  scenario.faults.lidar_outages = {{1, 2}};
  const TrueWorld world(scenario);
  Sensors sensors(scenario, world, 0);
  for (const double time : {0.9, 1.0, 1.9, 2.0}) {
    EXPECT_EQ(sensors.sense(time, {}).scan == nullptr, time >= 1 && time < 2) << time;
  }
}

TEST(Sensors, GiveALateScanAsItWasTaken) {
  Scenario scenario = open_plane();
  scenario.polygons = {rectangle({4, -50}, {5, 50})};
  scenario.faults.scan_delivery = {.least_delay = 0.2, .most_delay = 0.2};
  const TrueWorld world(scenario);
  Sensors sensors(scenario, world, 0);
  for (int cycle = 0; cycle < 30; ++cycle) {
    const double time = cycle / 10.0;
    const Scan* scan = sensors.sense(time, {{{time, 0}}, {1, 0}}).scan;
    ASSERT_EQ(scan != nullptr, cycle >= 2);
    if (scan == nullptr) continue;
    EXPECT_NEAR(scan->time, time - 0.2, 1e-12);
    EXPECT_NEAR(scan->ranges[90], 4.2 - time, 1e-6);
  }
}

TEST(ScanQueue, LosesTheStatedShareAndKeepsTheRestInOrder) {
  ScanQueue lossy({.lost_share = 0.3}, Random(1));
  ScanQueue jittery({.least_delay = 1.5, .most_delay = 4}, Random(1));
  int arrived = 0;
  double last_stamp = -1;
  std::set<double> ages;
  for (int cycle = 0; cycle < 10'000; ++cycle) {
    const Scan taken{.time = static_cast<double>(cycle)};
    arrived += lossy.pass(taken.time, &taken) != nullptr ? 1 : 0;
    if (const Scan* scan = jittery.pass(taken.time, &taken)) {
      ASSERT_GT(scan->time, std::exchange(last_stamp, scan->time));
      ages.insert(taken.time - scan->time);
    }
  }
  EXPECT_NEAR(arrived, 7'000, 150);
  EXPECT_THAT(ages, testing::ElementsAre(2, 3, 4));
}

TEST(Sensors, AreTrueWithoutFaults) {
  Scenario scenario = open_plane();
  scenario.mission.start = {{3, 4}, kPi / 2};
  const TrueWorld world(scenario);
  const Senses senses = Sensors(scenario, world, 0).sense(1, {{{2, 6}, 2}, {0.5, 0.1}});
  EXPECT_EQ(senses.fix->pose.position, (Vec2{2, 6}));
  EXPECT_NEAR(distance(senses.odometry.pose.position, {2, 1}), 0, 1e-12);
  EXPECT_EQ(senses.odometry.twist, (Twist{0.5, 0.1}));
}

TEST(Sensors, DriftAndScatterAsStated) {
  Scenario scenario = open_plane();
  scenario.faults = {.pose_noise = PoseNoise{0.03, 0.01}, .odometry_slip = 0.02, .lidar_outages = {{0, 1}}};
  const TrueWorld world(scenario);
  std::vector<double> length_errors;
  std::vector<double> heading_errors;
  std::vector<double> fix_errors;
  for (int seed = 0; seed < 600; ++seed) {
    Sensors sensors(scenario, world, seed);
    Senses senses;
    for (int step = 1; step <= 100; ++step) senses = sensors.sense(0, {{{0.1 * step, 0}}, {1, 0}});
    length_errors.push_back(norm(senses.odometry.pose.position) - 10);
    heading_errors.push_back(senses.odometry.pose.heading);
    fix_errors.push_back(senses.fix->pose.position.y);
  }
  EXPECT_NEAR(root_mean_square(length_errors), 0.2, 0.02);
  EXPECT_NEAR(root_mean_square(heading_errors), 0.02, 0.002);
  EXPECT_NEAR(root_mean_square(fix_errors), 0.03, 0.003);
}

}  // namespace
}  // namespace wayfield::test
