#include "wayfield/survey/geofence.hpp"

#include <gtest/gtest.h>

#include "survey/survey_jobs.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

std::size_t corners_of(const Geofence& geofence) {
  std::size_t corners = 0;
  for (const Area& area : {geofence.no_fly, geofence.fence}) {
    for (const Region& region : area) {
      EXPECT_TRUE(region.holes.empty());
      corners += region.outline.size();
    }
  }
  return corners;
}

TEST(Geofence, FewCornersAreKeptAsTheyAre) {
  const Geofence geofence =
      geofence_of({block({0, 0}, {50, 50})}, {block({-900, -900}, {900, 900})}, plain_job().area);
  EXPECT_EQ(corners_of(geofence), 8);
  EXPECT_EQ(size_of(geofence.no_fly), 2500);
}

TEST(Geofence, ZonesOnlyGrowAndTheFenceOnlyShrinks) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Area zones;
    for (int i = 0; i <= seed % 6; ++i)
      zones.push_back(blob(random, 500 * direction(i), 80, 100, 10 + 20 * seed));
    const Area fence{blob(random, {}, 995, 1000, seed == 0 ? 3000 : 100)};
    const Geofence geofence = geofence_of(zones, fence, plain_job().area);
    EXPECT_LE(corners_of(geofence), 60);
    EXPECT_LT(size_of(without(zones, geofence.no_fly)), 1e-6);
    EXPECT_LT(size_of(without(geofence.fence, fence)), 1e-6);
    EXPECT_LT(size_of(geofence.no_fly), 1.8 * size_of(zones));
    EXPECT_GT(size_of(geofence.fence), 0.95 * size_of(fence));
  }
}

TEST(Geofence, ANotchWithHomeInItIsNeverBridged) {
  Random random(1);
  Area zones{{{{-300, 0}, {-200, 0}, {-200, 48}, {-205, 50}, {-200, 52}, {-200, 100}, {-300, 100}}}};
  zones.push_back(blob(random, {2000, 0}, 500, 900, 200));
  const Vec2 home{-202, 50};
  EXPECT_TRUE(is_in_any(geofence_of(zones, {}, plain_job().area).no_fly, home));
  EXPECT_FALSE(is_in_any(geofence_of(zones, {}, plain_job().area, home).no_fly, home));
}

TEST(Geofence, AHoleStaysOpenOnlyIfTheAreaIsInIt) {
  Region ring = block({-500, -500}, {1100, 900});
  ring.holes = {block({-300, -300}, {900, 700}).outline, block({950, 0}, {1000, 50}).outline};
  const Geofence geofence = geofence_of({ring}, {}, plain_job().area);
  EXPECT_LE(corners_of(geofence), 16);
  EXPECT_NEAR(size_of(geofence.no_fly), 1600 * 1400 - 1200 * 1000, 1e-6);
}

TEST(Geofence, AFenceKeepsThePartWithTheAreaAndItsHolesBecomeZones) {
  Region fence = block({-500, -500}, {1100, 900});
  fence.holes = {block({700, 0}, {750, 50}).outline};
  const Geofence geofence = geofence_of({}, {block({2000, 0}, {9000, 9000}), fence}, plain_job().area);
  EXPECT_EQ(size_of(geofence.fence), 1600 * 1400);
  EXPECT_EQ(size_of(geofence.no_fly), 2500);
}

TEST(Geofence, TheFarthestOfTooManyZonesAreLeftOut) {
  Area zones;
  for (int i = 20; i > 0; --i) zones.push_back(block({700.0 + 100 * i, 0}, {750.0 + 100 * i, 50}));
  const Geofence geofence = geofence_of(zones, {}, plain_job().area);
  EXPECT_LE(corners_of(geofence), 60);
  EXPECT_EQ(geofence.no_fly.size() + geofence.left_out.size(), 20);
  EXPECT_LT(bounds_of(geofence.no_fly).high.x, bounds_of(geofence.left_out).low.x);
}

}  // namespace
}  // namespace wayfield
