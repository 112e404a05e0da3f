#pragma once

#include <deque>

#include "wayfield/core/mover.hpp"
#include "wayfield/estimation/placed_scan.hpp"

namespace wayfield {

/// How many times larger than people and tractors the movers are, and how many times longer a look they need.
struct MoverScale {
  double length = 1;
  double time = 1;
  double group = 1;  ///< How many may stand side by side, and still be followed as one.
};

/// Follows compact clusters of hits from scan to scan, and tells which of them move.
///
/// The middle of a fixed thing's outline also shifts as the view changes. So a cluster counts as moving only
/// once it stands where the lidar saw nothing a moment ago, or the lidar sees through where it stood.
class MoverTracker {
 public:
  struct Found {
    Mover mover;
    Polyline points;  ///< Its newest hits.
  };

  explicit MoverTracker(MoverScale scale = {}) : scale_(scale) {}

  /// `hits` are those that the map does not explain, in the order of the beams. Returns the ones on no mover.
  std::vector<Vec2> update(const PlacedScan& scan, std::span<const PlacedScan::Hit> hits);

  /// Predicted to `time`, with those that have been out of sight for a short while.
  [[nodiscard]] std::vector<Mover> movers_at(double time) const;
  /// The compact things in the last scan that are not known to move.
  [[nodiscard]] std::vector<Mover> undecided() const;
  /// Hands the movers over to another tracker, and forgets them.
  std::vector<Found> take_movers();

 private:
  struct Cluster {
    Polyline points;
    Vec2 centre{};
    double radius = 0;
    bool whole = true;  ///< Neither end is cut off by something nearer or by the edge of the view.
  };
  struct Sighting {
    double time;
    Vec2 centre;
    double radius;
    bool whole;
    Vec2 surface;  ///< One of its hits.
  };
  struct Trace {
    std::deque<Sighting> sightings;
    Mover mover{};    ///< At the last sighting.
    Polyline points;  ///< Of the last sighting.
    int signs_of_motion = 0;
    int times_off_course = 0;
    Vec2 first_course{};  ///< The first velocity that rested on enough sightings.
    bool has_turned = false;
    double last_moved = -kInfinity;

    [[nodiscard]] double last_seen() const { return sightings.back().time; }
    [[nodiscard]] Vec2 position_at(double time) const {
      return mover.position + (time - last_seen()) * mover.velocity;
    }
    [[nodiscard]] bool moves() const;
    [[nodiscard]] double weight_of(const Sighting& sighting) const;
    [[nodiscard]] Mover fitted() const;
  };

  [[nodiscard]] std::vector<Cluster> clusters_of(const PlacedScan& scan,
                                                 std::span<const PlacedScan::Hit> hits) const;
  Trace& trace_for(const Cluster& cluster, double time);
  void follow(Trace& trace, const Cluster& cluster, const PlacedScan& scan) const;

  MoverScale scale_;
  double last_look_ = -kInfinity;
  std::vector<Trace> traces_;
  std::deque<PlacedScan> earlier_scans_;
};

}  // namespace wayfield
