#include "bench/workloads/flights.hpp"

#include "bench/workloads/draws.hpp"

namespace wayfield::bench {
namespace {

constexpr double kAfterMeeting = 12;  // s that an encounter goes on

void spoil_lidar(FlightScenario& scenario) {
  scenario.faults = {.dropout_share = 0.1, .scan_delivery = {0.1, 0.05, 0.3}};
}

Polygon placed(Polygon shape, Vec2 centre, double heading) {
  for (Vec2& corner : shape) corner = centre + rotated(corner, direction(heading));
  return shape;
}

Polygon ellipse_of(Vec2 radii, int corners, double phase, double sense = 1) {
  Polygon shape;
  for (int i = 0; i < corners; ++i) {
    const Vec2 spoke = direction(phase + sense * 2 * kPi * i / corners);
    shape.push_back({radii.x * spoke.x, radii.y * spoke.y});
  }
  return shape;
}

Polygon loop_clear_of(const std::vector<Polygon>& buildings, Draws& draws) {
  constexpr double kGap = 60;  // m
  for (;;) {
    const Vec2 radii = draws.point_in({{200, 200}, {320, 320}});
    const Vec2 centre = draws.point_in({{-300, -300}, {300, 300}});
    const double phase = draws.between(0, 2 * kPi);
    const Polygon shape = ellipse_of(radii, 72, phase, draws.sign());
    Polygon loop = placed(shape, centre, draws.between(0, kPi));
    const auto is_clear = [&](const Polygon& building) {
      return std::ranges::all_of(loop, [&](Vec2 corner) { return gap_to(building, corner) > kGap; });
    };
    if (std::ranges::all_of(buildings, is_clear)) return loop;
  }
}

}  // namespace

FlightScenario survey_flight(const FlightSetting& setting, unsigned seed) {
  Draws draws(seed);
  const double tilt = draws.between(0, kPi);
  const Polygon outline = placed(ellipse_of({450, 250}, 6, draws.between(0, 1)), {}, tilt);
  FlightScenario scenario{
      .aircraft = built_in_aircraft("fixed-wing"),
      .mission = {.start = {{-750, -350}, 0.4}, .area = {{outline}}, .spacing = 60, .swath = 75},
      .wind = setting.wind * direction(draws.between(0, 2 * kPi)),
      .gust = setting.gust,
      .time_limit = 2000};
  const std::array shapes{Polygon{{-50, -30}, {50, -30}, {50, 30}, {-50, 30}},
                          Polygon{{-50, -50}, {50, -50}, {50, -10}, {-10, -10}, {-10, 50}, {-50, 50}}};
  for (int i = 0; i < setting.buildings; ++i) {
    const Vec2 site = Vec2{440.0 * i - 220, 0} + draws.point_in({{-40, -80}, {40, 80}});
    scenario.polygons.push_back(
        placed(shapes.at(i), rotated(site, direction(tilt)), draws.between(0, 2 * kPi)));
  }
  for (int i = 0; i < setting.movers; ++i)
    scenario.movers.push_back({.loop = loop_clear_of(scenario.polygons, draws), .speed = 20, .radius = 30});
  return scenario;
}

FlightScenario hidden_mover(unsigned seed) {
  constexpr Vec2 kStart{-600, 0};
  constexpr Vec2 kVelocity{20, 0};
  constexpr double kLongAfter = 200;   // s
  constexpr double kOutOfSight = 430;  // m
  Draws draws(seed);
  const Vec2 outward = direction(to_radians(draws.between(-75, 75)));
  const double cover_range = draws.between(110, 300);
  const double joining = seed % 2 == 0 ? 0 : 12;
  const Vec2 in_place = kStart + joining * kVelocity + cover_range * outward;
  const Vec2 slant = rotated(kVelocity, direction(std::copysign(to_radians(25), -outward.y)));
  // Of the two courses at this speed that keep the bearing, one is the cover's and this is the other.
  const double closing = 2 * dot(kVelocity, outward);
  const Vec2 course = kVelocity - closing * outward;
  const double least_range = joining > 0 ? kOutOfSight : cover_range + 60;
  const double meeting = joining + std::max(draws.between(12, 30), least_range / closing);
  const Vec2 hidden = kStart + meeting * closing * outward;
  FlightScenario scenario{
      .aircraft = built_in_aircraft("fixed-wing"),
      .mission = {{kStart, 0}, {{{{-350, -29.9}, {3000, -29.9}, {3000, 29.9}, {-350, 29.9}}}}, 60, 75},
      .movers = {{{in_place - joining * slant, in_place, in_place + kLongAfter * kVelocity}, 20, 30},
                 {{hidden, hidden + kLongAfter * course}, 20, 30}},
      .time_limit = meeting + kAfterMeeting};
  spoil_lidar(scenario);
  return scenario;
}

FlightScenario hidden_mover_in_outage(unsigned seed) {
  FlightScenario scenario = hidden_mover(seed);
  Draws draws(~seed);
  const double outage = scenario.time_limit - kAfterMeeting - draws.between(0, 12);
  scenario.faults.lidar_outages = {{outage, outage + draws.between(1, 3)}};
  return scenario;
}

FlightScenario crowded_flight(unsigned seed) {
  FlightScenario scenario = survey_flight(kFiveMovers, seed);
  scenario.time_limit = 700;
  spoil_lidar(scenario);
  for (unsigned outage = 60 + seed % 70; outage < 700; outage += 130)
    scenario.faults.lidar_outages.push_back({1.0 * outage, outage + 2.0});
  return scenario;
}

Flight fly(const FlightSetting& setting, unsigned seed, const PilotOptions& pilot) {
  return simulate(survey_flight(setting, seed), {.seed = seed, .pilot = pilot});
}

std::vector<PosedProblem> problems_of(const FlightSetting& setting, unsigned seed) {
  std::vector<PosedProblem> problems;
  PgMpc mpc(Policy{}, seed);
  fly(setting, seed, {.steer = [&](const MpcProblem& problem, const AirControls& last_plan) {
        problems.push_back({problem, last_plan});
        return mpc.steer(problem, last_plan);
      }});
  return problems;
}

}  // namespace wayfield::bench
