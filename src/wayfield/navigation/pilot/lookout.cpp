#include "wayfield/navigation/pilot/lookout.hpp"

#include <utility>

#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

constexpr double kCell = 3;            // m
constexpr int kCellsInSquare = 32;     // to a side
constexpr double kRedrawInterval = 1;  // s

bool is_alike(const Polygon& first, const Polygon& second) {
  const auto is_within = [](const Polygon& inner, const Polygon& outer) {
    return std::ranges::all_of(inner, [&](Vec2 corner) { return gap_to(outer, corner) < 1.5 * kCell; });
  };
  return is_within(first, second) && is_within(second, first);
}

}  // namespace

Lookout::Lookout(const Lidar& lidar, const Box& bounds)
    : lidar_(lidar),
      frame_(kCell, {bounds.low, 0}),
      memory_(frame_, {{}, cell_at(frame_.grid_from_map(bounds.high))}, 0) {}

void Lookout::note_changes() {
  for (const auto& [cell, marked] : memory_.take_changes()) {
    const Key square{cell.x / kCellsInSquare, cell.y / kCellsInSquare};
    if (marked) {
      cells_by_square_[square].emplace(cell.x, cell.y);
    } else {
      cells_by_square_[square].erase({cell.x, cell.y});
    }
    changed_squares_.insert(square);
  }
}

void Lookout::redraw_outlines() {
  std::shared_ptr<MappedOutlines> redrawn;
  for (const Key& square : std::exchange(changed_squares_, {})) {
    Polyline corners;
    for (const auto& [x, y] : cells_by_square_[square]) {
      for (const Vec2 corner : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}})
        corners.push_back(frame_.map_from_grid(corner_of({x, y}) + corner));
    }
    const Polygon hull = convex_hull(corners);
    const auto known = picture_.outlines->find(square);
    if (known == picture_.outlines->end() ? hull.empty() : !hull.empty() && is_alike(hull, known->second))
      continue;
    if (!redrawn) redrawn = std::make_shared<MappedOutlines>(*picture_.outlines);
    redrawn->erase(square);
    if (!hull.empty()) redrawn->emplace(square, hull);
  }
  if (redrawn) picture_.outlines = redrawn;
}

const AirPicture& Lookout::take_in(const Scan& scan, const Pose2& pose, Vec2 velocity) {
  const PlacedScan placed(scan, pose, lidar_);
  memory_.update(placed, tracker_.update(placed));
  // A mover was marked for as long as it was not known to move.
  for (const CurveTrack& mover : tracker_.tracks()) {
    if (mover.last_seen == scan.time) memory_.forget_glimpses(mover.position, mover.radius + 10);
  }
  note_changes();
  if (!changed_squares_.empty() && scan.time - redrawn_ >= kRedrawInterval) {
    redraw_outlines();
    redrawn_ = scan.time;
  }
  picture_.time = scan.time;
  picture_.fixed = memory_.points_near(pose.position, lidar_.range + 100);
  picture_.movers = tracker_.tracks();
  picture_.movers_turn_sharply = tracker_.has_seen_corners();
  std::vector<Mover> newcomers = tracker_.undecided();
  std::erase_if(newcomers,
                [&](const Mover& thing) { return memory_.is_sure_near(thing.position, thing.radius + 10); });
  picture_.phantoms = blind_spots_.update(placed, velocity, picture_.movers, newcomers);
  return picture_;
}

}  // namespace wayfield
