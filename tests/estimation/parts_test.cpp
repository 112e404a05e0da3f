#include <gmock/gmock.h>

#include "estimation/site.hpp"
#include "wayfield/estimation/beam_walk.hpp"
#include "wayfield/estimation/particle_cloud.hpp"
#include "wayfield/estimation/pose_graph.hpp"
#include "wayfield/estimation/pose_search.hpp"
#include "wayfield/estimation/resampling.hpp"
#include "wayfield/estimation/scan_shape.hpp"

namespace wayfield::test {
namespace {

constexpr Information kSomeInformation{9, 2, 5, -1, 1.5, 7};

TEST(Information, SolvesBlursAndTurnsAsMatricesDo) {
  const Pose2 step{{0.3, -1.2}, 0.7};
  EXPECT_TRUE(
      is_near(InformationRoot(kSomeInformation).solve(kSomeInformation.times(step)), step, 1e-12, 1e-12));

  // Covariances add.
  const Information other = Information::of(0.5, 0.2);
  const Pose2 sum =
      stepped(InformationRoot(kSomeInformation).solve(step), InformationRoot(other).solve(step));
  EXPECT_TRUE(is_near(InformationRoot(kSomeInformation.blurred_by(other)).solve(step), sum, 1e-12, 1e-12));

  EXPECT_NEAR(kSomeInformation.in_axes_at(0.4).weigh({rotated(step.position, direction(-0.4)), step.heading}),
              kSomeInformation.weigh(step), 1e-12);
  EXPECT_NEAR(kSomeInformation.weigh(InformationRoot(kSomeInformation).colour({{1, 2}, 2})), 9, 1e-12);
}

TEST(Resampling, CopiesEachParticleAsOftenAsItsWeightAsksToWithinOne) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<double> logs(1 + round % 40);
    for (double& log : logs) log = 3 * random.normal() - 900;
    const std::vector<double> weights = normalised(logs);
    const int count = 1 + round * 7 % 90;
    const std::vector<int> picks = resampled(weights, count, random.uniform());
    ASSERT_EQ(picks.size(), count);
    for (int i = 0; i < std::ssize(weights); ++i)
      ASSERT_NEAR(static_cast<double>(std::ranges::count(picks, i)), weights[i] * count, 1);
  }
}

TEST(Resampling, KldCountsFollowTheChiSquareTable) {
  // The 0.99 quantiles for 10 and 100 degrees of freedom, over twice the divergence.
  EXPECT_NEAR(kld_sample_count(11), 23.209 / 0.1, 2);
  EXPECT_NEAR(kld_sample_count(101), 135.807 / 0.1, 2);
}

TEST(SurfaceMap, FindsTheNearestPointAsBruteForceDoesToWithinACell) {
  Random random(2);
  const auto anywhere = [&] { return Vec2{12 * random.uniform() - 6, 12 * random.uniform() - 6}; };
  SurfaceMap map;
  for (int i = 0; i < 300; ++i) map.add({anywhere(), {}});
  const std::vector<SurfacePoint> points = map.points();
  for (int i = 0; i < 3000; ++i) {
    const Vec2 place = anywhere();
    double nearest = kInfinity;
    for (const SurfacePoint& point : points) nearest = std::min(nearest, distance(point.position, place));
    ASSERT_GE(map.distance_to(place), nearest - 1e-6);
    ASSERT_TRUE(nearest > 0.3 || map.distance_to(place) < nearest + 0.2);
  }
}

TEST(SurfaceMap, ACopyIsNotChangedByWritesToTheOriginal) {
  SurfaceMap map;
  map.add({{1.01, 1.01}, {}});
  const SurfaceMap copy = map;
  map.add({{1.05, 1.05}, {}});
  map.add({{1.4, 1}, {}});
  EXPECT_NEAR(copy.distance_to({1.3, 1.01}), 0.29, 1e-3);
  EXPECT_NEAR(map.distance_to({1.03, 1.03}), 0, 1e-3);
}

TEST(ScanMatcher, RecoversAKnownPoseFromAGuessNearIt) {
  Random random(3);
  for (unsigned seed = 0; seed < 20; ++seed) {
    const Drive drive(ring(seed), {{2, 2}, {2.5, 2.3}});
    const auto points = [&](const Sweep& sweep) { return shape_of(sweep.beams, sweep.origin).landmarks; };
    SurfaceMap map;
    map.add(points(drive.sweeps.front()), drive.truth.front());
    const Pose2 error{0.2 * direction(7 * random.uniform()), 0.1 * (random.uniform() - 0.5)};
    const Match found = match(map, points(drive.sweeps.back()), {stepped(drive.truth.back(), error)});
    EXPECT_TRUE(is_near(found.pose, drive.truth.back(), 0.015, 0.003)) << seed;
    EXPECT_GT(found.fit, 0.75);
  }
}

TEST(SearchGround, ACeilingIsTheHighestCellOfItsSquare) {
  Random random(4);
  std::vector<SurfacePoint> points(200);
  for (SurfacePoint& point : points) point.position = {26 * random.uniform() - 3, 26 * random.uniform() - 3};
  const SearchGround ground(points, {{0, 0}, {20, 20}}, 3);
  const auto any_of = [&](int low, int high) {
    return low + static_cast<int>((high - low) * random.uniform());
  };
  for (int i = 0; i < 5000; ++i) {
    const auto [low, high] = ground.blocks();
    const Cell block{any_of(low.x, high.x), any_of(low.y, high.y)};
    const Cell step{any_of(-15, 16), any_of(-15, 16)};
    int highest = 0;
    for (int cell = 0; cell < 16; ++cell)
      highest = std::max<int>(
          highest, ground.grid().row(4 * block.y + step.y + cell / 4)[4 * block.x + step.x + cell % 4]);
    ASSERT_EQ(ground.ceiling_of(block)[ground.to_ceiling(step)], highest);
  }
}

TEST(PoseSearch, FindsAScanAnywhereButInAPlaceThatIsNotPossible) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Drive drive(ring(seed), {{3 + 2.9 * seed, 2}, {4 + 2.9 * seed, 2.3}});
    const SurfacePoints points = shape_of(drive.sweeps[0].beams, drive.sweeps[0].origin).surfaces;
    SurfaceMap map;
    map.add(points, drive.truth[0]);
    const auto finds_it = [&](const std::function<bool(Vec2)>& is_possible) {
      const SearchGround ground(map.points(), {{0, 0}, {30, 20}}, 15, is_possible);
      PoseSearch search(ground, points);
      search.advance();
      return std::ranges::any_of(search.peaks(1),
                                 [&](const Pose2& peak) { return is_near(peak, drive.truth[0], 0.4, 0.1); });
    };
    EXPECT_TRUE(finds_it({})) << seed;
    EXPECT_FALSE(finds_it([](Vec2 place) { return place.y > 2.5; })) << seed;
  }
}

TEST(BeamWalk, KeepsJustTheCellsOfTheWholeWalkThatLieInARange) {
  Random random(5);
  const CellRange range{{20, 30}, {50, 45}};
  const auto cells_of = [](BeamWalk walk, Cell corner) {
    std::vector<Cell> cells;
    for (; walk.done() < walk.end(); walk.advance()) cells.push_back(corner + walk.cell());
    return cells;
  };
  for (int i = 0; i < 3000; ++i) {
    const Vec2 from{70 * random.uniform(), 70 * random.uniform()};
    BeamWalk walk(
        {from, {i % 9 == 0 ? from.x : 70 * random.uniform(), i % 7 == 0 ? from.y : 70 * random.uniform()}});
    std::vector<Cell> expected = cells_of(walk, {});
    std::erase_if(expected, [&](Cell cell) { return !range.contains(cell); });
    walk.keep_to(range);
    ASSERT_TRUE(cells_of(walk, range.low) == expected) << i;
  }
}

TEST(PoseGraph, SharesAMissOutAsLeastSquaresDoes) {
  PoseGraph graph;
  for (int i = 0; i < 4; ++i) graph.add_pose({i * direction(1), 1});
  for (int i = 0; i < 3; ++i) graph.add_edge({i, i + 1, {{1, 0}}, Information::of(0.1, 0.1), false, 1});
  graph.add_edge({0, 3, {{3.4, 0}}, Information::of(0.1, 0.1), false, 1.5});
  graph.relax();
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(is_near(graph.poses()[i], {1.1 * i * direction(1), 1}, 1e-6, 1e-6));
  EXPECT_THAT(graph.ways_from(0, 1.8), testing::ElementsAre(0, 1, 1.8, 1.5));
  EXPECT_THAT(graph.ways_from(0, 9, [](int pose) { return pose == 1; }),
              testing::ElementsAre(0, 9, 2.5, 1.5));

  // Now only the last pose may move, and it goes to the mean of what its three edges say.
  graph.add_edge({0, 3, {{3.6, 0}}, Information::of(0.1, 0.1), false, 1.5});
  graph.relax(3, 4);
  EXPECT_NEAR(norm(graph.poses()[2].position), 2.2, 1e-6);
  EXPECT_NEAR(norm(graph.poses()[3].position), 3.4, 1e-6);
}

}  // namespace
}  // namespace wayfield::test
