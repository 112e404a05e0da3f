#pragma once

#include <gtest/gtest.h>

#include <numeric>

#include "maps/test_maps.hpp"
#include "wayfield/planning/planner.hpp"

// Judges plans on maps of 1 m cells with none of the planner's code.
namespace wayfield::test {

/// The hull's clearance at poses a little apart along the path.
inline std::vector<double> sampled_clearances(const OccupancyGrid& map, const Footprint& hull,
                                              const Path& path) {
  const auto blocked = blocked_cells(map);
  std::vector<double> clearances;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const PathPoint& from = path[i];
    const PathPoint& to = path[std::min(i + 1, path.size() - 1)];
    const double turn = wrapped(to.heading - from.heading);
    const double sweep = distance(from.position, to.position) + hull.enclosing_radius() * std::abs(turn);
    const int samples = 1 + static_cast<int>(sweep / 0.2);
    for (int k = 0; k < samples; ++k) {
      const Pose2 pose{between(from.position, to.position, 1.0 * k / samples),
                       from.heading + turn * k / samples};
      const double to_centre = brute_distance(blocked, pose.position);
      if (hull.is_round()) {
        clearances.push_back(to_centre - hull.enclosing_radius());
        continue;
      }
      std::vector<Cell> near;
      std::ranges::copy_if(blocked, std::back_inserter(near), [&](Cell cell) {
        return distance(centre_of(cell), pose.position) < to_centre + hull.enclosing_radius() + 1;
      });
      clearances.push_back(sampled_distance(near, hull.corners_at(pose), 0.2));
    }
  }
  return clearances;
}

inline double sampled_clearance(const OccupancyGrid& map, const Footprint& hull, const Path& path) {
  return std::ranges::min(sampled_clearances(map, hull, path));
}

inline int count_pivots(const Path& path) {
  int pivots = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const bool turning = path[i].position == path[i - 1].position;
    if (turning && (i == 1 || path[i - 1].position != path[i - 2].position)) ++pivots;
  }
  return pivots;
}

/// Recovers speeds and accelerations from positions, headings and times alone.
inline void expect_drivable(const Path& path, const MotionLimits& limits) {
  constexpr double kRoundOff = 1.001;
  ASSERT_FALSE(path.empty());
  EXPECT_EQ(path.front().speed, 0);
  EXPECT_EQ(path.back().speed, 0);
  double last_speed = 0;
  double last_rate = 0;
  double last_duration = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double duration = path[i].time - path[i - 1].time;
    ASSERT_TRUE(duration > 0 && std::isfinite(duration)) << "step " << i;
    const double turn = wrapped(path[i].heading - path[i - 1].heading);
    const Vec2 step = path[i].position - path[i - 1].position;
    const Vec2 facing = direction(path[i - 1].heading + turn / 2);
    const double speed = std::copysign(norm(step), dot(step, facing)) / duration;
    const double rate = turn / duration;
    const double interval = (duration + last_duration) / 2;
    ASSERT_LE(std::abs(cross(facing, step)), 0.11 * norm(step) + 1e-9) << "step " << i;
    ASSERT_NEAR(speed, (path[i].speed + path[i - 1].speed) / 2, 1e-4) << "step " << i;
    ASSERT_LE(std::abs(speed), limits.max_speed * kRoundOff) << "step " << i;
    ASSERT_LE(std::abs(rate), limits.max_turn_rate * kRoundOff) << "step " << i;
    ASSERT_LE(std::abs(speed - last_speed) / interval, limits.max_acceleration * kRoundOff) << "step " << i;
    ASSERT_LE(std::abs(rate - last_rate) / interval, limits.max_turn_acceleration * kRoundOff)
        << "step " << i;
    last_speed = speed;
    last_rate = rate;
    last_duration = duration;
  }
}

/// The largest disc that can get from one point to another, by duality. Join blocked cells, closest pair
/// first, until a loop of links crosses the line between the points an odd number of times: it parts them.
inline double brute_widest_radius(const OccupancyGrid& map, Vec2 start, Vec2 goal) {
  const auto cells = blocked_cells(map);
  const double ends = std::min(brute_distance(cells, start), brute_distance(cells, goal));
  const auto crosses = [&](Vec2 a, Vec2 b) {
    return (cross(goal - start, a - start) > 0) != (cross(goal - start, b - start) > 0) &&
           (cross(b - a, start - a) > 0) != (cross(b - a, goal - a) > 0);
  };
  std::vector<std::tuple<double, std::size_t, std::size_t>> links;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Cell step = cells[i] - cells[j];
      const double gap = std::hypot(std::max(std::abs(step.x) - 1, 0), std::max(std::abs(step.y) - 1, 0));
      if (gap < 2 * ends) links.emplace_back(gap, i, j);
    }
  }
  std::ranges::sort(links);
  std::vector<std::size_t> parent(cells.size());
  std::iota(parent.begin(), parent.end(), 0);
  std::vector<bool> odd_to_parent(cells.size());
  for (const auto& [gap, i, j] : links) {
    const Vec2 on_i = square_of(cells[i]).closest_to(square_of(cells[j]).closest_to(centre_of(cells[i])));
    const Vec2 on_j = square_of(cells[j]).closest_to(on_i);
    bool odd =
        (crosses(centre_of(cells[i]), on_i) != crosses(on_i, on_j)) != crosses(on_j, centre_of(cells[j]));
    std::array roots{i, j};
    for (std::size_t& root : roots) {
      for (; parent[root] != root; root = parent[root]) odd = odd != odd_to_parent[root];
    }
    if (roots[0] == roots[1] && odd) return gap / 2;
    if (roots[0] == roots[1]) continue;
    parent[std::max(roots[0], roots[1])] = std::min(roots[0], roots[1]);
    odd_to_parent[std::max(roots[0], roots[1])] = odd;
  }
  return ends;
}

}  // namespace wayfield::test
