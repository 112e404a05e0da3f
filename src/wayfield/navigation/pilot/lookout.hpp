#pragma once

#include <map>
#include <memory>
#include <set>

#include "wayfield/estimation/blind_spots.hpp"
#include "wayfield/estimation/obstacle_memory.hpp"
#include "wayfield/navigation/pilot/mapped_outlines.hpp"

namespace wayfield {

/// What the lidar has shown, as of one scan.
struct AirPicture {
  double time = -kInfinity;  ///< s
  Polyline fixed{};          ///< Points on fixed obstacles within the lidar's range, seen now or remembered.
  std::vector<CurveTrack> movers{};
  bool movers_turn_sharply = false;
  std::vector<Phantom> phantoms{};  ///< What they could hide, and what may yet prove to move.
  /// It is replaced only when it has changed.
  std::shared_ptr<const MappedOutlines> outlines = std::make_shared<MappedOutlines>();
};

/// Turns scans into pictures, with the Driver's obstacle memory and mover tracker.
class Lookout {
 public:
  /// It remembers what lies within `bounds`.
  Lookout(const Lidar& lidar, const Box& bounds);

  const AirPicture& take_in(const Scan& scan, const Pose2& pose, Vec2 velocity);

 private:
  using Key = std::pair<int, int>;

  void note_changes();
  void redraw_outlines();

  Lidar lidar_;
  GridFrame frame_;
  ObstacleMemory memory_;
  CurveTracker tracker_;
  BlindSpots blind_spots_;
  std::map<Key, std::set<Key>> cells_by_square_;
  std::set<Key> changed_squares_;
  double redrawn_ = -kInfinity;
  AirPicture picture_;
};

}  // namespace wayfield
