#pragma once

#include "bench/workloads/dwa_scenes.hpp"

namespace wayfield::bench {

/// DWA as it is usually written: a loop over candidates, over poses and over hazards, in doubles. It takes
/// the candidates, their stops and the score from Dwa, and does all the geometry of the hazards itself.
class ScalarDwa {
 public:
  enum class Effort : std::uint8_t {
    kEveryHazard,
    /// Skips a hazard that is too far from the enclosing disc to matter, as Dwa does, and drops a candidate
    /// at the first hazard that rules it out.
    kPruned,
  };

  ScalarDwa(const GroundVehicle& vehicle, Effort effort);

  [[nodiscard]] DwaChoice choose(const DwaScene& scene) const;
  /// If pruned, a negative margin may not be the least.
  [[nodiscard]] double margin_of(const StoppingPath& path, int intervals,
                                 std::span<const Hazard> hazards) const;

 private:
  Dwa dwa_;
  Footprint hull_;
  double period_;
  Effort effort_;
};

/// Of the commands that Dwa would try.
std::vector<StoppingPath> stopping_paths(const Dwa& dwa, Twist current, std::span<const Twist> commands);

}  // namespace wayfield::bench
