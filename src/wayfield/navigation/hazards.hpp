#pragma once

#include <optional>

#include "wayfield/control/dwa.hpp"
#include "wayfield/navigation/surroundings.hpp"

namespace wayfield {

/// Says what the next command must keep away from, and by how much.
class HazardFinder {
 public:
  explicit HazardFinder(const GroundVehicle& vehicle);

  /// For a vehicle that will start on the command at `next`, and is to keep `clearance` from fixed things.
  /// Until it is out, one that starts inside that may give up a little more to steer, and if it `is_stuck`,
  /// enough to pivot.
  std::vector<Hazard> find(const Surroundings& surroundings, std::span<const Mover> movers, const Dwa& dwa,
                           const Motion& next, double clearance, bool is_stuck);

  [[nodiscard]] bool is_inside_clearance() const { return inside_.has_value(); }

 private:
  struct Inside {
    double had;
    double given_up;
  };

  double keep_from_fixed(double nearest, double clearance, bool is_stuck);

  Footprint hull_;
  double mover_clearance_;
  double spare_;  ///< For what is left of the noise in the ranges and in the pose.
  double view_cosine_;
  bool started_ = false;
  std::optional<Inside> inside_;
};

}  // namespace wayfield
