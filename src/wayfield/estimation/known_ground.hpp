#pragma once

#include "wayfield/estimation/pose_search.hpp"
#include "wayfield/estimation/scan_tracker.hpp"
#include "wayfield/maps/bit_grid.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// A map in the forms that localisation needs.
class KnownGround {
 public:
  static constexpr double kMaxSide = 4000;  ///< m

  static bool can_hold(const OccupancyGrid& map);
  /// Throws InputError unless it can hold the map.
  explicit KnownGround(const OccupancyGrid& map);

  [[nodiscard]] const SurfaceMap& surfaces() const { return surfaces_; }
  [[nodiscard]] const NearnessGrid& likelihood() const { return likelihood_; }
  /// For a search of the whole map; made when it is first asked for.
  const SearchGround& everywhere();
  [[nodiscard]] bool is_free(Vec2 position) const;

  /// Of the hits that bear on the pose, the share that lie behind something mapped. A hit that falls short
  /// bears on nothing, as it may be on something new.
  [[nodiscard]] double conflict(const SurfacePoints& points, const Pose2& pose, Vec2 lidar) const;

 private:
  [[nodiscard]] bool is_hidden(Vec2 from, Vec2 to) const;

  GridFrame frame_;
  Box bounds_;
  BitGrid occupied_;
  BitGrid free_;
  SurfaceMap surfaces_;
  NearnessGrid likelihood_;
  std::optional<SearchGround> everywhere_;
};

}  // namespace wayfield
