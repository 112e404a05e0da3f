#pragma once

#include <functional>

#include "wayfield/core/motion.hpp"
#include "wayfield/core/sweep.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield::test {

struct Post {
  Vec2 centre;
  double radius;
};

/// Walls and posts, seen in closed form, with none of the library's ray casting.
struct Site {
  std::vector<Segment> walls{};
  std::vector<Post> posts{};

  void add_box(Vec2 low, Vec2 high);
  [[nodiscard]] double range(Vec2 from, Vec2 along) const;
  [[nodiscard]] double gap_to(Vec2 point) const;
  /// Each cell that a wall or a post touches is occupied, and all else is free.
  [[nodiscard]] OccupancyGrid drawn(const Box& bounds) const;
};

/// 30 x 20 m, with a passage round a core and cupboards at random along it.
Site ring(unsigned seed);
Polyline round_the_ring();

/// Rows 4 m apart from y = 0, and trunks from x = 0. With `jitter` 0 they stand exactly 2 m apart.
Site orchard(int rows, double length, double jitter, unsigned seed = 0);
/// Up and down each of its lanes, and back along the headland.
Polyline through_the_orchard(int rows, double length);

struct Rig {
  int beams = 270;
  double field_of_view = to_radians(270);
  double range = 12;
  double noise = 0.01;
  double sweep_time = 0;  ///< s; the robot moves on during it
  Pose2 mount{{0.2, 0}};
  double speed = 0.8;  ///< Negative to drive backward.
  double turn_rate = 0.8;
  double slip = 0.03;  ///< Lasting, in length and turn, with a veer and noise to match.
  bool odometry = true;
  unsigned seed = 0;
  std::function<std::vector<Post>(double)> walkers{};
};

/// Ten sweeps a second, along straight legs with a pivot between them.
struct Drive {
  Drive(const Site& site, const Polyline& corners, const Rig& rig = {});

  std::vector<Pose2> truth;
  std::vector<Sweep> sweeps;
};

}  // namespace wayfield::test
