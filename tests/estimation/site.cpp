#include "estimation/site.hpp"

#include "wayfield/core/random.hpp"

namespace wayfield::test {
namespace {

constexpr double kPeriod = 0.1;

std::vector<Pose2> poses_along(const Polyline& corners, const Rig& rig) {
  std::vector<Pose2> poses;
  const auto go_to = [&](const Pose2& to) {
    if (poses.empty()) poses.push_back(to);
    const Pose2 from = poses.back();
    const double time = distance(from.position, to.position) / std::abs(rig.speed) +
                        std::abs(wrapped(to.heading - from.heading)) / rig.turn_rate;
    const double steps = std::ceil(time / kPeriod);
    for (int step = 1; step <= steps; ++step) poses.push_back(interpolated(from, to, step / steps));
  };
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const double heading = heading_of(rig.speed * (corners[i] - corners[i - 1]));
    go_to({corners[i - 1], heading});
    go_to({corners[i], heading});
  }
  return poses;
}

Site part_near(const Site& site, Vec2 place, double range) {
  Site near = site;
  std::erase_if(near.posts, [&](const Post& post) { return distance(post.centre, place) > range + 1; });
  return near;
}

}  // namespace

void Site::add_box(Vec2 low, Vec2 high) {
  const Polygon corners{low, {high.x, low.y}, high, {low.x, high.y}};
  for (std::size_t i = 0; i < 4; ++i) walls.push_back({corners[i], corners[(i + 1) % 4]});
}

double Site::range(Vec2 from, Vec2 along) const {
  double nearest = kInfinity;
  for (const Segment& wall : walls) {
    const double left = cross(along, wall.from - from);
    const double right = cross(along, wall.to - from);
    if (left * right > 0 || left == right) continue;
    const double reach = dot(between(wall.from, wall.to, left / (left - right)) - from, along);
    if (reach > 0) nearest = std::min(nearest, reach);
  }
  for (const Post& post : posts) {
    const double chord = squared(post.radius) - squared(cross(along, post.centre - from));
    if (chord > 0 && dot(along, post.centre - from) > 0)
      nearest = std::min(nearest, dot(along, post.centre - from) - std::sqrt(chord));
  }
  return nearest;
}

double Site::gap_to(Vec2 point) const {
  double gap = kInfinity;
  for (const Segment& wall : walls) gap = std::min(gap, distance(wall.closest_to(point), point));
  for (const Post& post : posts) gap = std::min(gap, distance(post.centre, point) - post.radius);
  return std::max(gap, 0.0);
}

OccupancyGrid Site::drawn(const Box& bounds) const {
  constexpr double kCell = 0.05;
  const Cell size = cell_at((bounds.high - bounds.low) / kCell);
  OccupancyGrid map(size.x, size.y, GridFrame(kCell, {bounds.low}));
  const auto mark = [&](Vec2 point) {
    const Cell cell = cell_at(map.frame().grid_from_map(point));
    if (map.cells().contains(cell)) map[cell] = Occupancy::kOccupied;
  };
  for (const Segment& wall : walls) {
    const double steps = std::ceil(distance(wall.from, wall.to) / 0.01);
    for (int step = 0; step <= steps; ++step) mark(between(wall.from, wall.to, step / steps));
  }
  for (const Post& post : posts) {
    for (int turn = 0; turn < 63; ++turn) {
      for (const double share : {0.0, 0.3, 0.6, 0.9})
        mark(post.centre + share * post.radius * direction(0.1 * turn));
    }
  }
  return map;
}

Site ring(unsigned seed) {
  Random random(seed);
  Site site;
  site.add_box({0, 0}, {30, 20});
  site.add_box({4, 4}, {26, 16});
  const auto cupboard = [&](Vec2 place) {
    const Vec2 half{0.2 + 0.4 * random.uniform(), 0.2 + 0.4 * random.uniform()};
    site.add_box(place - half, place + half);
  };
  for (int i = 0; i < 8; ++i) {
    for (const double y : {0, 20}) cupboard({1 + 3.5 * (i + random.uniform()), y});
  }
  for (int i = 0; i < 5; ++i) {
    for (const double x : {0, 30}) cupboard({x, 1 + 3.5 * (i + random.uniform())});
  }
  return site;
}

Polyline round_the_ring() { return {{2, 2}, {28, 2}, {28, 18}, {2, 18}, {2, 2.3}, {16, 2.3}}; }

Site orchard(int rows, double length, double jitter, unsigned seed) {
  Random random(seed);
  Site site;
  for (int row = 0; row < rows; ++row) {
    for (Vec2 trunk{0, 4.0 * row}; trunk.x <= length; trunk.x += 2 - jitter * random.uniform())
      site.posts.push_back(
          {trunk + Vec2{0, 0.1 * jitter * random.normal()}, 0.12 - 0.1 * jitter * random.uniform()});
  }
  return site;
}

Polyline through_the_orchard(int rows, double length) {
  Polyline corners;
  for (int lane = 0; lane + 1 < rows; ++lane) {
    corners.push_back({lane % 2 == 0 ? -2.5 : length + 2.5, 4.0 * lane + 2});
    corners.push_back({lane % 2 == 0 ? length + 2.5 : -2.5, 4.0 * lane + 2});
  }
  corners.push_back({corners.back().x, 2});
  return corners;
}

Drive::Drive(const Site& site, const Polyline& corners, const Rig& rig) : truth(poses_along(corners, rig)) {
  Random random(rig.seed);
  Scan scan{.first_angle = -rig.field_of_view / 2, .angle_step = rig.field_of_view / rig.beams};
  const LidarSetup lidar{
      .robot_from_laser = rig.mount, .max_range = rig.range, .beam_interval = rig.sweep_time / rig.beams};
  Pose2 odometry = truth.front();
  for (std::size_t i = 0; i < truth.size(); ++i) {
    scan.time = kPeriod * static_cast<double>(i);
    Site near = part_near(site, truth[i].position, rig.range);
    if (rig.walkers) std::ranges::copy(rig.walkers(scan.time), std::back_inserter(near.posts));
    const Pose2& next = truth[std::min(i + 1, truth.size() - 1)];
    scan.ranges.clear();
    for (int beam = 0; beam < rig.beams; ++beam) {
      const Pose2 laser =
          composed(interpolated(truth[i], next, beam * lidar.beam_interval / kPeriod), rig.mount);
      const double range = near.range(laser.position, direction(laser.heading + scan.angle_of(beam)));
      scan.ranges.push_back(
          static_cast<float>(range < rig.range ? range + rig.noise * random.normal() : kInfinity));
    }
    Sweep& sweep = sweeps.emplace_back(sweep_of(scan, lidar));
    if (rig.odometry) sweep.odometry = odometry;

    const Pose2 step = relative_to(truth[i], next);
    const auto error = [&] { return rig.slip * (1 + random.normal()); };
    odometry = composed(odometry, {(1 + error()) * step.position,
                                   (1 - error()) * step.heading + 0.1 * error() * step.position.x});
  }
}

}  // namespace wayfield::test
