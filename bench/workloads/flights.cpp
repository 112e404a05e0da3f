#include "bench/workloads/flights.hpp"

#include "bench/workloads/draws.hpp"

namespace wayfield::bench {
namespace {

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
