#include "wayfield/survey/coverage.hpp"

#include <gmock/gmock.h>

#include <map>

#include "support/refusal.hpp"
#include "wayfield/core/random.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/core/wind.hpp"
#include "wayfield/survey/linking.hpp"
#include "wayfield/survey/open_sky.hpp"
#include "wayfield/survey/shapes.hpp"
#include "wayfield/survey/transit.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

Region box(Vec2 low, Vec2 high) { return {{low, {high.x, low.y}, high, {low.x, high.y}}}; }

Polygon star(Random& random, Vec2 centre, double radius) {
  const int corners = 4 + static_cast<int>(12 * random.uniform());
  Polygon polygon;
  for (int i = 0; i < corners; ++i) {
    polygon.push_back(centre + radius * (0.4 + 0.6 * random.uniform()) * direction(2 * kPi * i / corners));
  }
  return polygon;
}

FlightRules calm() { return {.aircraft = aircraft_with(20, 40), .lead_in = 0}; }

bool is_seen(const Coverage& route, Vec2 point, double width) {
  return std::ranges::any_of(route.lines, [&](Segment line) {
    const Vec2 seen = rotated(point - line.from, direction(-heading_of(line.to - line.from)));
    return seen.x > -0.02 && seen.x < distance(line.from, line.to) + 0.02 &&
           std::abs(seen.y) < width / 2 + 0.02;
  });
}

void expect_flyable(const FlightPath& path, const FlightRules& rules) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    ASSERT_LT(distance(path[i - 1].end().position, path[i].start.position), 0.01);
    if (rules.aircraft.hovers) continue;
    ASSERT_NEAR(wrapped(path[i - 1].end().heading - path[i].start.heading), 0, 1e-4);
    ASSERT_LE(std::abs(path[i].turn_rate) * rules.aircraft.turn_radius(), path[i].airspeed + 1e-9);
    ASSERT_FALSE(path[i].camera && path[i].turn_rate != 0);
  }
}

TEST(Airspace, AgreesWithBruteForceAmongManyZones) {
  Random random(3);
  const auto anywhere = [&] { return Vec2{2000 * random.uniform(), 2000 * random.uniform()}; };
  Area zones;
  for (int i = 0; i < 60; ++i) {
    const Vec2 end = anywhere();
    zones.push_back(strip_along({end, end + 60 * direction(7 * random.uniform())}, 20));
  }
  const Airspace airspace(zones, {}, 25);
  int allowed = 0;
  for (int i = 0; i < 200; ++i) {
    const Manoeuvre turn{{anywhere(), 7 * random.uniform()}, 15, 20, i % 3 * 0.2, {5, -3}};
    double least = kInfinity;
    for (const Vec2 point : ground_track({turn}, 1)) {
      for (const Region& zone : zones) least = std::min(least, gap_to(zone.outline, point));
    }
    allowed += airspace.allows(turn) ? 1 : 0;
    if (least < 25 || least > 25.3) {
      EXPECT_EQ(airspace.allows(turn), least > 25) << i;
    }
  }
  EXPECT_TRUE(allowed > 20 && allowed < 180) << allowed;

  for (int i = 0; i < 20; ++i) {
    const Segment line{anywhere(), anywhere()};
    const std::vector<Segment> parts = airspace.allowed_parts(line);
    for (const Segment part : parts) EXPECT_TRUE(airspace.allows(part));
    for (int step = 0; step <= 200; ++step) {
      const Vec2 point = between(line.from, line.to, step / 200.0);
      double least = kInfinity;
      for (const Region& zone : zones) least = std::min(least, gap_to(zone.outline, point));
      const auto holds = [&](Segment part) { return distance(part.closest_to(point), point) < 1e-6; };
      EXPECT_EQ(std::ranges::any_of(parts, holds), least > 25.5) << i;
    }
  }
}

TEST(Coverage, ALineAcrossASliverIsLongEnoughToBeLevel) {
  const Coverage route = plan_coverage({box({0, 0}, {300, 2})}, calm(), {.swath = {30}, .angle = kPi / 2});
  ASSERT_EQ(route.lines.size(), 10);
  for (const Segment& line : route.lines) EXPECT_NEAR(distance(line.from, line.to), 15, 1e-6);
}

TEST(Coverage, LinesRunAlongARoadThatMayNotBeCrossed) {
  FlightRules rules;
  rules.airspace = Airspace({box({490, -2000}, {492, 3000})}, {}, 50);
  const Coverage route = plan_coverage({box({0, 0}, {1000, 800})}, rules, {.swath = {30}});
  EXPECT_GT(route.share, 0.92);
  for (const Segment& line : route.lines) EXPECT_LT(std::abs(unit(line.to - line.from).x), 0.1);
}

TEST(Coverage, AJobOfManyHoursIsFinishedBlockByBlock) {
  const Coverage route = plan_coverage({box({0, 0}, {3000, 12'000})}, {}, {.swath = {30}, .angle = 0});
  ASSERT_EQ(route.lines.size(), 400);
  std::map<double, int> turns_by_place;
  for (int i = 0; i < 400; ++i) turns_by_place[route.lines[i].from.y] = i;
  for (auto line = turns_by_place.begin(); std::next(line) != turns_by_place.end(); ++line)
    EXPECT_LT(std::abs(std::next(line)->second - line->second), 80);
}

TEST(Coverage, EveryPointOfRandomFieldsIsUnderALine) {
  Random random(1);
  for (int seed = 0; seed < 24; ++seed) {
    Area area{{star(random, {}, 500), {star(random, {}, 120)}}};
    if (seed % 3 == 0) area.push_back({star(random, {1200, 300}, 250)});
    FlightRules rules{.aircraft = aircraft_with(20, seed % 4 == 3 ? 0 : 55),
                      .wind = wind_from(seed, seed % 2 * 9),
                      .turns = seed % 5 == 0 ? TurnStyle::kAugmented : TurnStyle::kShortest};
    const Pattern pattern = seed % 7 == 0 ? Pattern::kLeastWidth : Pattern::kQuickest;
    const Coverage route = plan_coverage(area, rules, {.swath = {45}, .pattern = pattern});
    expect_flyable(route.path, rules);
    EXPECT_EQ(route.share, 1);
    for (const Region& region : area) {
      for (const Vec2 corner : region.outline) ASSERT_TRUE(is_seen(route, corner, 45)) << seed;
      for (int i = 0; i < 2000; ++i) {
        const Vec2 point{2000 * random.uniform() - 500, 1200 * random.uniform() - 600};
        ASSERT_TRUE(!contains(region, point) || is_seen(route, point, 45)) << seed;
      }
    }
  }
}

TEST(Coverage, ARectangleTakesItsClosedForm) {
  // With lines two radii apart, each turn is a half circle.
  for (const Pattern pattern : {Pattern::kQuickest, Pattern::kLeastWidth}) {
    const Coverage route =
        plan_coverage({box({0, 0}, {2000, 400})}, calm(), {.swath = {80}, .pattern = pattern});
    EXPECT_EQ(route.lines.size(), 5U);
    EXPECT_NEAR(length_of(route.path), 5 * 2000 + 4 * 40 * kPi, 0.1);
  }
}

TEST(Coverage, EachArmOfAnLGetsLinesAlongIt) {
  const Area area{{{{0, 0}, {1500, 0}, {1500, 120}, {120, 120}, {120, 1500}, {0, 1500}}}};
  const Coverage route = plan_coverage(area, calm(), {.swath = {30}});
  EXPECT_EQ(route.parts, 2);
  EXPECT_EQ(route.lines.size(), 8U);
}

TEST(Coverage, TheOrderOfSixLinesIsTheBestOfAll) {
  Random random(2);
  for (int seed = 0; seed < 6; ++seed) {
    const FlightRules rules{.aircraft = aircraft_with(20, 40), .wind = wind_from(seed, seed % 2 * 8)};
    const CoverageOptions options{.start = Gate{{-300, 0}, 0}, .finish = Gate{{-300, 50}, kPi}};
    std::vector<Segment> lines;
    lines.reserve(6);
    for (int i = 0; i < 6; ++i)
      lines.push_back({{100 * random.uniform(), 30.0 * i}, {300 + 100 * random.uniform(), 30.0 * i}});
    double least = kInfinity;
    const std::function<void(const Gate&, unsigned, double)> go_on = [&](const Gate& here, unsigned done,
                                                                         double time) {
      if (done == 63) least = std::min(least, time + open_sky_time(rules, here, *options.finish));
      for (unsigned end = 0; end < 12 && time < least; ++end) {
        if ((done >> (end / 2) & 1U) != 0) continue;
        const Segment line = end % 2 == 0 ? lines[end / 2] : Segment{lines[end / 2].to, lines[end / 2].from};
        go_on(exit_of(line), done | 1U << (end / 2),
              time + open_sky_time(rules, here, entry_of(rules, line)) +
                  duration_of(flight_along(rules, line)));
      }
    };
    go_on(*options.start, 0, 0);
    Transit transit(rules);
    EXPECT_NEAR(
        duration_of(linked(rules, options, ordered(rules, options, lines, 100, transit), transit).path),
        least, 0.01);
  }
}

TEST(Coverage, ZonesAndTheFenceAreKeptInTurnsAndTransit) {
  Random random(3);
  for (int seed = 0; seed < 10; ++seed) {
    const Area area{{star(random, {}, 700)}};
    const Area zones{
        {star(random, {50, 0}, 120)}, {star(random, {-600, 100}, 150)}, {star(random, {500, 450}, 100)}};
    const Area fence{box({-1200, -760}, {760, 760})};
    const FlightRules rules{.aircraft = aircraft_with(20, seed % 5 == 4 ? 0 : 50),
                            .wind = wind_from(seed, seed % 2 * 6),
                            .airspace = Airspace(zones, fence, 25)};
    const Gate home{{-1000, 100}};
    const Coverage route = plan_coverage(area, rules, {.swath = {60}, .start = home, .finish = home});
    ASSERT_TRUE(route.ok()) << route.failure;
    expect_flyable(route.path, rules);
    EXPECT_GT(route.share, 0.98) << seed;
    const Polyline track = ground_track(route.path, 1);
    EXPECT_LT(distance(track.front(), home.position) + distance(track.back(), home.position), 0.01);
    for (const Vec2 point : track) {
      for (const Region& zone : zones) ASSERT_GE(gap_to(zone.outline, point), 25) << seed;
      ASSERT_TRUE(point.x > -1175 && point.x < 735 && std::abs(point.y) < 735) << seed;
    }
  }
}

TEST(Coverage, ALaneTooShortForTwoLeadInsIsFlownOneWay) {
  // A line must end a turn radius and the buffer short of the wall, and start a lead-in further from it.
  FlightRules rules = calm();
  rules.lead_in = 300;
  rules.airspace = Airspace({}, {box({-2000, -200}, {470, 320})}, 20);
  const Coverage route = plan_coverage({box({0, 0}, {400, 120})}, rules, {.swath = {30}});
  expect_flyable(route.path, rules);
  for (int x = 1; x < 400; x += 7) {
    for (int y = 1; y < 120; y += 7) ASSERT_TRUE(is_seen(route, {1.0 * x, 1.0 * y}, 30)) << x << ' ' << y;
  }
  for (const Vec2 point : ground_track(route.path, 1))
    ASSERT_TRUE(point.x <= 450 && point.y >= -180 && point.y <= 300);
}

TEST(Coverage, TheGroundBetweenManyMastsIsCoveredInWind) {
  Random random(5);
  const auto anywhere = [&] { return Vec2{1000 * random.uniform(), 800 * random.uniform()}; };
  Area masts;
  for (int i = 0; i < 20; ++i) masts.push_back({star(random, anywhere(), 8)});
  const FlightRules rules{.wind = {4, -4}, .airspace = Airspace(masts, {}, 65)};
  const auto gap_at = [&](Vec2 point) {
    double least = kInfinity;
    for (const Region& mast : masts) least = std::min(least, gap_to(mast.outline, point));
    return least;
  };
  const Coverage route = plan_coverage({box({0, 0}, {1000, 800})}, rules, {.swath = {40}});
  expect_flyable(route.path, rules);
  for (const Vec2 point : ground_track(route.path, 2)) ASSERT_GE(gap_at(point), 65);
  int clear = 0;
  int seen = 0;
  while (clear < 2000) {
    const Vec2 point = anywhere();
    if (gap_at(point) < 65) continue;
    ++clear;
    seen += is_seen(route, point, 40) ? 1 : 0;
  }
  EXPECT_GT(seen, 0.95 * clear);
}

TEST(Coverage, ALineIntoADeadEndLosesNoOtherLine) {
  FlightRules rules = calm();
  const Region pen{
      {{500, 470}, {1100, 470}, {1100, 630}, {500, 630}, {500, 580}, {1050, 580}, {1050, 520}, {500, 520}}};
  rules.airspace = Airspace({pen}, {}, 10);
  const std::vector<Segment> lines{{{0, 0}, {300, 0}},
                                   {{300, 90}, {0, 90}},
                                   {{600, 550}, {900, 550}},
                                   {{0, 180}, {300, 180}},
                                   {{300, 270}, {0, 270}}};
  Transit transit(rules);
  const Coverage route = linked(rules, {}, lines, transit);
  expect_flyable(route.path, rules);
  ASSERT_EQ(route.lines.size(), 4);
  EXPECT_EQ(route.lines.back().from.y, 270);
}

TEST(Coverage, AMultirotorGoesRoundAWallNearlyAsAStringWould) {
  const FlightRules rules{.aircraft = aircraft_with(10, 0),
                          .airspace = Airspace({box({-5, -300}, {5, 300})}, {}, 5)};
  const auto way = Transit(rules).between({{-400, 0}}, {{400, 0}});
  ASSERT_TRUE(way);
  EXPECT_NEAR(length_of(*way), 1015, 10);
}

TEST(Coverage, GroundBeyondReachIsReportedAsMissed) {
  const Region moat{box({1000, -500}, {2400, 900}).outline, {box({1100, -400}, {2300, 800}).outline}};
  FlightRules rules = calm();
  rules.airspace = Airspace({moat}, {}, 20);
  const Coverage route = plan_coverage({box({0, 0}, {400, 300}), box({1500, 0}, {1900, 100})}, rules,
                                       {.swath = {50}, .start = Gate{{-200, 0}}});
  EXPECT_NEAR(route.share, 0.75, 1e-3);
  EXPECT_NEAR(size_of(route.missed), 40'000, 10);
}

TEST(Coverage, LinesCloseUpByTheCosineOfTheCrab) {
  const FlightRules rules{.aircraft = aircraft_with(20, 40), .wind = wind_from(0, 12)};
  const Coverage route = plan_coverage({box({0, 0}, {900, 400})}, rules,
                                       {.swath = {.spacing = 50, .turns_with_nose = true}, .angle = 0});
  EXPECT_EQ(route.lines.size(), 10U);  // A crab of asin(0.6) leaves 40 m.
}

TEST(Coverage, ThreadsChangeNothing) {
  Random random(4);
  const Area area{{star(random, {}, 800)}};
  const auto track_on = [&](int threads) {
    set_thread_limit(threads);
    return ground_track(plan_coverage(area, calm(), {.swath = {30}}).path, 100);
  };
  const Polyline alone = track_on(1);
  EXPECT_EQ(alone, track_on(0));
}

TEST(Coverage, BadJobsNameTheirCause) {
  const Area area{box({0, 0}, {900, 400})};
  EXPECT_THAT(refusal_of([] {
                plan_coverage({{{{0, 0}, {5, 5}, {9, 9}}}}, calm(), {.swath = {30}});
              }),
              HasSubstr("empty"));
  EXPECT_THAT(refusal_of([&] {
                plan_coverage(area, {.wind = {0, 20}}, {.swath = {30}});
              }),
              HasSubstr("slower than the airspeed"));
  EXPECT_THAT(refusal_of([&] { plan_coverage(area, calm(), {.swath = {0.01}}); }),
              HasSubstr("limit of 20000 lines"));
  EXPECT_THAT(refusal_of([] { aircraft_with(20, 23); }), HasSubstr("60°"));
}

}  // namespace
}  // namespace wayfield
