#include "wayfield/maps/path_checker.hpp"

#include <gtest/gtest.h>

#include "maps/test_maps.hpp"

namespace wayfield::test {
namespace {

/// A room with one post, whose top edge is at y = 10.
DistanceField room() {
  OccupancyGrid map(60, 40);
  map[{30, 9}] = Occupancy::kOccupied;
  return DistanceField(map);
}

Track eastward(double y, std::initializer_list<double> stops) {
  Track track;
  for (const double x : stops) track.push_back({{x, y}});
  return track;
}

TEST(PathChecker, FindsTheStepThatBreaksTheClearance) {
  const DistanceField field = room();
  const PathChecker checker(field, Footprint::disc(2), 1);
  EXPECT_EQ(checker.find_fault(eastward(13, {5, 15, 45, 55})), std::nullopt);
  EXPECT_EQ(checker.find_fault(eastward(12.999, {5, 15, 45, 55})), 1);
}

TEST(PathChecker, ExcusesOnlyTheEndsAndNeverContact) {
  const DistanceField field = room();
  const PathChecker checker(field, Footprint::disc(2), 1);
  EXPECT_EQ(checker.find_fault(eastward(12.5, {30, 40, 57.5})), std::nullopt);
  EXPECT_EQ(checker.find_fault(eastward(12.5, {2.5, 10, 40, 57.5})), 1);
  EXPECT_EQ(checker.find_fault(eastward(12.5, {30, 40, 58.5})), 1);
}

TEST(PathChecker, SeesOneStepLeaveTheClearanceAndBreakItAgain) {
  const DistanceField field = room();
  const PathChecker checker(field, Footprint::disc(2), 1);
  EXPECT_EQ(checker.find_fault(eastward(12.5, {2.5, 57.5})), 0);
  EXPECT_EQ(checker.find_fault(eastward(13.5, {2.5, 57.5})), std::nullopt);
}

TEST(PathChecker, TestsAPolygonAtItsHeadings) {
  const DistanceField field = room();
  const PathChecker checker(field, Footprint::polygon({{4, 1}, {-4, 1}, {-4, -1}, {4, -1}}), 0.5);
  Track track = eastward(11.5, {10, 30, 50});
  EXPECT_EQ(checker.find_fault(track), std::nullopt);
  track.insert(track.begin() + 2, {{{30, 11.5}, 0.3}, {{30, 11.5}, 0}});
  EXPECT_EQ(checker.find_fault(track), 1);
}

TEST(PathChecker, RefusesASlideAKinkAndANumberThatIsNotFinite) {
  const DistanceField field = room();
  const PathChecker checker(field, Footprint::disc(1), 0);
  EXPECT_EQ(checker.find_fault(Track{{{10, 20}, 0}, {{10, 25}, 0}}), 0);
  EXPECT_EQ(checker.find_fault(Track{{{10, 20}, -0.5}, {{15, 20}, 0.5}}), 0);
  EXPECT_EQ(checker.find_fault(Track{{{10, 20}, 0}, {{NAN, 20}, 0}}), 0);
}

}  // namespace
}  // namespace wayfield::test
