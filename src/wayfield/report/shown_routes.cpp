#include "wayfield/report/shown_routes.hpp"

#include "wayfield/report/even_sample.hpp"
#include "wayfield/report/plan3d_report.hpp"

namespace wayfield {
namespace {

// These keep a page to a few megabytes.
constexpr std::size_t kMaxSolved = 300;
constexpr std::size_t kMaxFailed = 200;

}  // namespace

template <typename Route>
std::vector<std::size_t> routes_to_show(const std::vector<Route>& routes, std::size_t max_points) {
  std::vector<std::size_t> solved;
  std::vector<std::size_t> failed;
  std::size_t path_points = 1;
  for (std::size_t i = 0; i < routes.size(); ++i) {
    if (!routes[i].plan.ok()) failed.push_back(i);
    // A large batch keeps the paths of only some of its routes.
    if (routes[i].point_count() > 0) solved.push_back(i);
    path_points += routes[i].point_count();
  }
  std::vector<std::size_t> shown =
      even_sample(solved, std::clamp<std::size_t>(solved.size() * max_points / path_points, 1, kMaxSolved));
  std::ranges::copy(even_sample(failed, kMaxFailed), std::back_inserter(shown));
  std::ranges::sort(shown);
  return shown;
}

template std::vector<std::size_t> routes_to_show(const std::vector<PlannedRoute>&, std::size_t);
template std::vector<std::size_t> routes_to_show(const std::vector<PlannedFlight>&, std::size_t);

std::vector<Vec2> places_of(std::span<const PlannedRoute> routes, std::span<const std::size_t> shown) {
  std::vector<Vec2> places;
  for (const std::size_t index : shown) {
    const auto& [waypoints, plan] = routes[index];
    for (const Waypoint& waypoint : waypoints) places.push_back(waypoint.position());
    for (const PathPoint& point : plan.path) places.push_back(point.position);
    for (const Path& other : plan.alternatives) {
      for (const PathPoint& point : other) places.push_back(point.position);
    }
    if (plan.tightest) places.push_back(plan.tightest->position);
  }
  return places;
}

}  // namespace wayfield
