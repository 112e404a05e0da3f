#pragma once

#include <deque>

#include "wayfield/core/motion.hpp"
#include "wayfield/estimation/mover_tracker.hpp"
#include "wayfield/estimation/obstacle_memory.hpp"
#include "wayfield/planning/planner.hpp"

namespace wayfield {

/// m from a mover's centre within which a hit is taken to be on it.
inline double reach_of_hits(const Mover& mover) { return 1.3 * mover.radius; }

/// All that a vehicle knows of its world, in the map's frame: what it was told, and what it has seen since.
class Surroundings {
 public:
  /// The ground within `watched_radius` of the vehicle is what must be known before it is driven on.
  Surroundings(OccupancyGrid map, bool allow_unknown, double watched_radius, double urgent_range);

  [[nodiscard]] const OccupancyGrid& map() const { return map_; }

  /// The vehicle stands here, so this ground is free.
  void note_free_under(const Footprint& hull, const Pose2& pose);
  void note_passing(Vec2 position);
  void take_in(const PlacedScan& scan);
  /// Moves on to a larger map, and keeps the marks.
  void widen_to(OccupancyGrid map);
  void forget_glimpses(Vec2 centre, double radius, double spared) {
    memory_.forget_glimpses(centre, radius, spared);
  }
  /// For the planner: what has been marked or cleared since the last call.
  std::vector<MapChange> take_changes();
  /// For a planner that finds the vehicle shut in. Marks fill whole cells and are planned round as if the
  /// hull were a disc, so they can close a gap that it has just come through. The next changes open it again.
  void open_the_way_behind(const GroundVehicle& vehicle);

  /// Points on the outlines of blocked cells, of marks and of the newest hits.
  [[nodiscard]] std::vector<Vec2> fixed_near(Vec2 centre, double radius) const;
  /// Points on the edge of the ground that is neither seen nor mapped.
  [[nodiscard]] std::vector<Vec2> unseen_near(Vec2 centre, double radius) const;
  /// Where the last scan hit things that are taken to move.
  [[nodiscard]] std::span<const Vec2> mover_hits() const { return mover_hits_; }
  [[nodiscard]] bool has_zone_near(Vec2 centre, double radius) const;
  [[nodiscard]] std::vector<Mover> movers_at(double time) const { return tracker_.movers_at(time); }

 private:
  [[nodiscard]] CellRange cells_near(Vec2 centre, double radius) const;
  [[nodiscard]] bool is_near(Occupancy kind, Vec2 centre, double radius) const;
  void note_mapped();
  void note_seen(const PlacedScan& scan);

  OccupancyGrid map_;
  Occupancy first_blocked_;
  double watched_radius_;
  BitGrid known_;  ///< Mapped, or seen.
  ObstacleMemory memory_;
  MoverTracker tracker_;
  std::vector<Vec2> mapped_hits_;
  std::vector<Vec2> mover_hits_;
  std::deque<Vec2> trail_;
  std::vector<MapChange> openings_;
};

}  // namespace wayfield
