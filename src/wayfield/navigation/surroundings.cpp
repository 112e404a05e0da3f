#include "wayfield/navigation/surroundings.hpp"

#include <utility>

namespace wayfield {

Surroundings::Surroundings(OccupancyGrid map, bool allow_unknown, double watched_radius, double urgent_range)
    : map_(std::move(map)),
      first_blocked_(allow_unknown ? Occupancy::kOccupied : Occupancy::kUnknown),
      watched_radius_(watched_radius),
      known_(map_.width(), map_.height()),
      memory_(map_.frame(), map_.cells(), urgent_range) {
  note_mapped();
}

void Surroundings::widen_to(OccupancyGrid map) {
  map_ = std::move(map);
  known_ = BitGrid(map_.width(), map_.height());
  note_mapped();
  memory_.move_to(map_.frame(), map_.cells());
}

void Surroundings::note_mapped() {
  std::vector<BitGrid::Word> free(BitGrid::word_of(map_.width() - 1) + 1);
  std::vector<BitGrid::Word> open(free.size());
  for (int y = 0; y < map_.height(); ++y) {
    distance_kernels::pack_free_cells(map_.row(y), Occupancy::kUnknown, free.data());
    distance_kernels::pack_free_cells(map_.row(y), first_blocked_, open.data());
    known_.fill(y, 0, map_.width() - 1, true);
    for (std::size_t i = 0; i < free.size(); ++i) known_.row(y)[i] &= free[i] | ~open[i];
  }
}

CellRange Surroundings::cells_near(Vec2 centre, double radius) const {
  const Vec2 middle = map_.frame().grid_from_map(centre);
  const Vec2 reach = Vec2{radius, radius} / map_.frame().resolution();
  const Box bounds{{-2, -2}, corner_of(map_.cells().high) + Vec2{1, 1}};
  return CellRange{cell_at(bounds.closest_to(middle - reach)),
                   cell_at(bounds.closest_to(middle + reach)) + Cell{1, 1}}
      .within(map_.cells());
}

void Surroundings::note_free_under(const Footprint& hull, const Pose2& pose) {
  // With a rim, as the pose is not exact and a cell is judged by its centre.
  const double rim = map_.frame().resolution() / 2;
  const CellRange range = cells_near(pose.position, hull.enclosing_radius() + rim);
  for (int y = range.low.y; y < range.high.y; ++y) {
    for (int x = range.low.x; x < range.high.x; ++x) {
      const Vec2 centre = map_.frame().map_from_grid(centre_of({x, y}));
      if (hull.distance_to(relative_to(pose, {centre}).position) <= rim) known_.set({x, y}, true);
    }
  }
}

void Surroundings::note_passing(Vec2 position) {
  constexpr std::size_t kLongestTrail = 200;
  if (!trail_.empty() && distance(trail_.back(), position) < map_.frame().resolution()) return;
  if (trail_.size() == kLongestTrail) trail_.pop_front();
  trail_.push_back(position);
}

void Surroundings::note_seen(const PlacedScan& scan) {
  const GridFrame& frame = map_.frame();
  const CellRange range = cells_near(scan.origin(), watched_radius_);
  for (int y = range.low.y; y < range.high.y; ++y) {
    known_.for_each_clear_run(y, range.low.x, range.high.x - 1, [&](int first, int last) {
      for (int x = first; x <= last; ++x) {
        const auto depth = scan.depth_beyond(frame.map_from_grid(centre_of({x, y})), 0);
        if (depth && *depth > -frame.resolution()) known_.set({x, y}, true);
      }
    });
  }
}

bool Surroundings::has_zone_near(Vec2 centre, double radius) const {
  return is_near(Occupancy::kKeepOut, centre, radius);
}

bool Surroundings::is_near(Occupancy kind, Vec2 centre, double radius) const {
  const CellRange range = cells_near(centre, radius);
  for (int y = range.low.y; y < range.high.y; ++y) {
    for (int x = range.low.x; x < range.high.x; ++x) {
      if (map_[{x, y}] == kind) return true;
    }
  }
  return false;
}

void Surroundings::take_in(const PlacedScan& scan) {
  std::vector<PlacedScan::Hit> unexplained;
  mapped_hits_.clear();
  for (const PlacedScan::Hit& hit : scan.hits()) {
    if (!is_near(Occupancy::kOccupied, hit.point, scan.error_at(hit.range))) {
      unexplained.push_back(hit);
    } else if (mapped_hits_.empty() || distance(hit.point, mapped_hits_.back()) > map_.frame().resolution()) {
      mapped_hits_.push_back(hit.point);
    }
  }
  memory_.update(scan, tracker_.update(scan, unexplained));
  mover_hits_.clear();
  for (const Mover& mover : movers_at(scan.time())) {
    const double reach = reach_of_hits(mover);
    // A mover was marked for as long as it was not known to move.
    memory_.forget_glimpses(mover.position, reach);
    for (const PlacedScan::Hit& hit : unexplained) {
      if (distance(hit.point, mover.position) < reach) mover_hits_.push_back(hit.point);
    }
  }
  note_seen(scan);
}

std::vector<MapChange> Surroundings::take_changes() {
  std::vector<MapChange> changes = std::exchange(openings_, {});
  for (const auto& [cell, marked] : memory_.take_changes()) {
    changes.push_back(
        {map_.frame().map_from_grid(centre_of(cell)), marked ? Occupancy::kOccupied : map_[cell]});
  }
  return changes;
}

void Surroundings::open_the_way_behind(const GroundVehicle& vehicle) {
  const GridFrame& frame = map_.frame();
  const double reach = vehicle.footprint.enclosing_radius() + vehicle.clearance + frame.resolution();
  for (const Vec2 passed : trail_) {
    for (const Vec2 mark : memory_.points_near(passed, reach)) {
      // What the hull would have touched has come since.
      const auto touched = [&](Vec2 place) {
        return squared_norm(mark - place) < squared(vehicle.footprint.inscribed_radius());
      };
      const Cell cell = cell_at(frame.grid_from_map(mark));
      if (map_.cells().contains(cell) && std::ranges::none_of(trail_, touched))
        openings_.push_back({mark, map_[cell]});
    }
  }
}

std::vector<Vec2> Surroundings::fixed_near(Vec2 centre, double radius) const {
  const GridFrame& frame = map_.frame();
  std::vector<Vec2> points = memory_.points_near(centre, radius);
  const auto add = [&](Vec2 point) {
    if (squared_norm(point - centre) <= squared(radius)) points.push_back(point);
  };
  std::ranges::for_each(mapped_hits_, add);

  const auto blocked = [&](int x, int y) {
    return !map_.cells().contains({x, y}) || map_[{x, y}] >= first_blocked_;
  };
  const CellRange corners = cells_near(centre, radius);
  // Coarse cells get points along their sides too.
  const int points_per_side = 1 + static_cast<int>(frame.resolution() / 0.06);
  const auto is_all_open = [&](int y) {
    if (!map_.cells().contains({corners.low.x - 1, y}) || !map_.cells().contains({corners.high.x, y}))
      return false;
    Occupancy firmest = Occupancy::kFree;
    for (const Occupancy cell : map_.row(y).subspan(corners.low.x - 1, corners.high.x - corners.low.x + 2))
      firmest = std::max(firmest, cell);
    return firmest < first_blocked_;
  };
  for (int y = corners.low.y; y <= corners.high.y; ++y) {
    if (is_all_open(y) && is_all_open(y - 1)) continue;
    for (int x = corners.low.x; x <= corners.high.x; ++x) {
      const bool own = blocked(x, y);
      const bool along_x = own != blocked(x, y - 1);
      const bool along_y = own != blocked(x - 1, y);
      if (!along_x && !along_y && own == blocked(x - 1, y - 1)) continue;
      add(frame.map_from_grid(corner_of({x, y})));
      for (int i = 1; i < points_per_side; ++i) {
        const double share = static_cast<double>(i) / points_per_side;
        if (along_x) add(frame.map_from_grid(corner_of({x, y}) + Vec2{share, 0}));
        if (along_y) add(frame.map_from_grid(corner_of({x, y}) + Vec2{0, share}));
      }
    }
  }
  return points;
}

std::vector<Vec2> Surroundings::unseen_near(Vec2 centre, double radius) const {
  std::vector<Vec2> points;
  const CellRange range = cells_near(centre, radius);
  for (int y = range.low.y; y < range.high.y; ++y) {
    known_.for_each_clear_run(y, range.low.x, range.high.x - 1, [&](int first, int last) {
      for (int x = first; x <= last; ++x) {
        if (!known_[{x - 1, y}] && !known_[{x + 1, y}] && !known_[{x, y - 1}] && !known_[{x, y + 1}])
          continue;
        const Vec2 point = map_.frame().map_from_grid(centre_of({x, y}));
        if (distance(point, centre) <= radius) points.push_back(point);
      }
    });
  }
  return points;
}

}  // namespace wayfield
