#pragma once

#include <deque>
#include <optional>

#include "wayfield/core/flight_path.hpp"

namespace wayfield {

/// Where the aircraft has lately been, so that a late scan is placed where it was taken.
class AirTrail {
 public:
  struct Place {
    Pose2 pose;
    Vec2 velocity;  ///< m/s over the ground
  };

  /// `onward` is the turn that it is flying at `time`. Times must not fall.
  void add(double time, const Manoeuvre& onward);
  /// Nothing for a time that is too long ago, or far from every one that was added.
  [[nodiscard]] std::optional<Place> at(double time) const;

 private:
  struct Mark {
    double time;
    Manoeuvre onward;
  };

  std::deque<Mark> marks_;
};

}  // namespace wayfield
