#pragma once

#include "bench/workloads/dwa_scenes.hpp"

namespace wayfield::bench {

/// How Dwa compares with the scalar DWA that tries every hazard.
struct DwaAgreement {
  std::size_t candidates = 0;
  std::size_t ruled_out = 0;    ///< By the scalar DWA.
  double worst_margin_gap = 0;  ///< m, over all candidates
  std::size_t same_choices = 0;
  /// Over the other scenes, how far the scalar DWA scores Dwa's choice below its own. It is infinite if only
  /// one of the two found a safe command.
  double worst_score_gap = 0;
};

DwaAgreement agreement_on(const GroundVehicle& vehicle, std::span<const DwaScene> scenes);

}  // namespace wayfield::bench
