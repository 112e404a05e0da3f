#pragma once

#include <cstdint>

#include "wayfield/core/area.hpp"
#include "wayfield/maps/cell.hpp"

namespace wayfield {

/// Which cells of the area the camera has yet to see.
class SeenGround {
 public:
  static constexpr int kMostTries = 12;

  SeenGround(const Area& area, double swath);

  [[nodiscard]] double area_size() const { return area_size_; }
  [[nodiscard]] double cell_size() const { return frame_.resolution(); }

  /// The middle row of the picture moved from one place on the ground to the other.
  void note_seen(Segment first, Segment second);
  /// Ground within `margin` of a convex obstacle is not wanted. `change` is 1, or -1 to take that back.
  void note_obstacle(const Polygon& outline, double margin, int change);
  /// What a line was meant to see is given up after kMostTries, and sooner if there is no way to it.
  void note_tried(Segment line, double width) { use_tries(line, width, 1); }
  void note_out_of_reach(Segment line, double width) { use_tries(line, width, kMostTries / 3); }
  /// Ground that had no way to it from one place may have one from another. So once, if it is more than
  /// scraps, what was given up is wanted again. Returns whether it is.
  bool give_second_chance();

  /// Whether any of the area is under such a track, seen or not.
  [[nodiscard]] bool is_over_area(Segment track, double width) const;
  /// The centres of the cells that are still wanted.
  [[nodiscard]] Polyline gaps() const;

 private:
  struct Patch {
    bool in_area = false;
    bool seen = false;
    std::uint8_t tries = kMostTries;  ///< kMostTries once it is seen, and outside the area.
    std::uint8_t obstacles = 0;
  };

  void use_tries(Segment line, double width, int tries);
  template <typename Visit>
  void for_each_in(const Polygon& convex, Visit visit) const;

  double area_size_;
  GridFrame frame_;
  CellRange cells_;
  std::vector<Patch> patches_;
  bool had_second_chance_ = false;
};

}  // namespace wayfield
