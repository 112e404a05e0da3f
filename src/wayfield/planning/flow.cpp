#include "wayfield/planning/flow.hpp"

#include "wayfield/core/polyline.hpp"

namespace wayfield {
namespace {

constexpr double kStepsPerSide = 3;

/// How far along `way` a point can go before it leaves the range from `low` to `high`.
double room_along(double at, double way, double low, double high) {
  return way == 0 ? kInfinity : ((way > 0 ? high : low) - at) / way;
}

}  // namespace

Flow::Flow(std::shared_ptr<const FlowSolver> solver, Vec2 goal, int goal_leaf, const Inflow& inflow)
    : solver_(std::move(solver)),
      goal_(goal),
      goal_leaf_(goal_leaf),
      pressures_(solver_->pressures(goal_leaf, inflow)) {
  if (solver_->model() == FlowModel::kStokes) stokes_velocities_ = solver_->stokes_velocities(pressures_);
}

Box Flow::velocities_in(int leaf) const {
  Box sides;
  for (const FlowMesh::Link& link : mesh().links(leaf)) {
    Vec2& side = link.dx + link.dy > 0 ? sides.high : sides.low;
    side = side + outflow(leaf, link) / mesh()[leaf].side * corner_of({link.dx, link.dy});
  }
  return sides;
}

Vec2 Flow::velocity(int leaf) const {
  if (!stokes_velocities_.empty()) return stokes_velocities_[leaf];
  const auto [low, high] = velocities_in(leaf);
  return between(low, high, 0.5);
}

/// Pollock's (1988) velocity, which lets nothing through a wall.
int Flow::drift_through(int leaf, Polyline& line) const {
  constexpr int kMostSteps = 9;
  const Box box = mesh()[leaf].box();
  const double side = mesh()[leaf].side;
  const Box sides = velocities_in(leaf);
  const auto way_at = [&](Vec2 point) {
    const Vec2 share = (point - box.low) / side;
    const Vec2 way{sides.low.x + share.x * (sides.high.x - sides.low.x),
                   sides.low.y + share.y * (sides.high.y - sides.low.y)};
    return way == Vec2{} ? way : unit(way);
  };
  const double step = side / kStepsPerSide;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const Vec2 at = line.back();
    const Vec2 way = way_at(box.closest_to(at + step / 2 * way_at(at)));
    const double to_x = room_along(at.x, way.x, box.low.x, box.high.x);
    const double to_y = room_along(at.y, way.y, box.low.y, box.high.y);
    const double go = std::min({to_x, to_y, step});
    const Vec2 end = box.closest_to(at + go * way);
    if (go == step) {
      extend(line, end);
      continue;
    }
    const Vec2 inside = Box{box.low + Vec2{0.5, 0.5}, box.high - Vec2{0.5, 0.5}}.closest_to(end);
    const Vec2 out = to_x < to_y ? Vec2{std::copysign(1.0, way.x), 0} : Vec2{0, std::copysign(1.0, way.y)};
    const int next = mesh().leaf_at(cell_at(inside + out));
    // A side with several neighbours may take in at one what it gives out at another.
    if (next < 0 || pressures_[next] >= pressures_[leaf]) return -1;
    extend(line, mesh()[next].box().closest_to(end));
    return next;
  }
  return -1;
}

int Flow::drain_from(int leaf, Polyline& line) const {
  int next = -1;
  Vec2 through;
  double best = 0;
  for (const FlowMesh::Link& link : mesh().links(leaf)) {
    const Segment face = mesh().face_between(leaf, link.to);
    const Vec2 gate =
        Segment{between(face.from, face.to, 0.25), between(face.from, face.to, 0.75)}.closest_to(line.back());
    const double pull = outflow(leaf, link) / link.width / (distance(gate, line.back()) + 0.5);
    if (pull <= best) continue;
    best = pull;
    next = link.to;
    through = gate;
  }
  if (next >= 0) extend(line, through);
  return next;
}

Polyline Flow::streamline(Vec2 from, double longest) const {
  int leaf = leaf_near(from);
  if (leaf < 0) return {};
  if (!stokes_velocities_.empty()) return stokes_streamline(from);
  Polyline line{from};
  extend(line, mesh()[leaf].box().closest_to(from));
  for (double length = 0; leaf >= 0 && length < longest;) {
    if (leaf == goal_leaf_) {
      extend(line, goal_);
      break;
    }
    const std::size_t entry = line.size() - 1;
    const int next = drift_through(leaf, line);
    leaf = next >= 0 ? next : drain_from(leaf, line);
    length += length_of(std::span(line).subspan(entry));
  }
  return line;
}

Polyline Flow::stokes_streamline(Vec2 from) const {
  constexpr std::size_t kMostPoints = 4000;
  Polyline line{from};
  for (int leaf = mesh().leaf_at(cell_at(from)); leaf >= 0 && leaf != goal_leaf_ && line.size() < kMostPoints;
       leaf = mesh().leaf_at(cell_at(line.back()))) {
    const Vec2 way = stokes_velocities_[leaf];
    if (squared_norm(way) == 0 || (line.size() > 1 && dot(way, line.back() - line[line.size() - 2]) < 0))
      break;
    line.push_back(line.back() + mesh()[leaf].side / kStepsPerSide * unit(way));
  }
  return line;
}

}  // namespace wayfield
