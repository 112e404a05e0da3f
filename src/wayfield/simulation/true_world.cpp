#include "wayfield/simulation/true_world.hpp"

namespace wayfield {
namespace {

/// A keep-out zone is a rule, not a thing.
OccupancyGrid without_zones(OccupancyGrid map) {
  for (int y = 0; y < map.height(); ++y)
    std::ranges::replace(map.row(y), Occupancy::kKeepOut, Occupancy::kFree);
  return map;
}

}  // namespace

TrueWorld::TrueWorld(const Scenario& scenario) : TrueWorld(scenario.polygons, scenario.movers) {
  if (scenario.world) cells_ = Cells{scenario.world->frame(), DistanceField(without_zones(*scenario.world))};
}

TrueWorld::TrueWorld(std::span<const Polygon> polygons, std::span<const LoopingMover> movers)
    : polygons_(polygons), movers_(movers) {
  for (const Polygon& polygon : polygons) polygon_bounds_.push_back(bounds_of(polygon));
  for (const LoopingMover& mover : movers) {
    Polyline& closed = closed_loops_.emplace_back();
    extend(closed, mover.loop);
    extend(closed, mover.loop.front());
  }
  for (const Polyline& closed : closed_loops_) loops_.emplace_back(closed);
}

Mover TrueWorld::mover_at(std::size_t index, double time) const {
  const LoopingMover& mover = movers_[index];
  const MeasuredPolyline& loop = loops_[index];
  if (loop.length() == 0) return {mover.loop.front(), {}, mover.radius};
  const double along = std::fmod(mover.speed * time, loop.length());
  const std::size_t next = loop.vertex_after(along);
  const Vec2 side = closed_loops_[index][next] - closed_loops_[index][next - 1];
  return {loop.at(along), mover.speed * unit(side), mover.radius};
}

std::vector<Mover> TrueWorld::movers_at(double time) const {
  std::vector<Mover> movers(mover_count());
  for (std::size_t i = 0; i < movers.size(); ++i) movers[i] = mover_at(i, time);
  return movers;
}

}  // namespace wayfield
