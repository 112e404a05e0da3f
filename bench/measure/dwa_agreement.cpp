#include "bench/measure/dwa_agreement.hpp"

#include "bench/baselines/scalar_dwa.hpp"

namespace wayfield::bench {

DwaAgreement agreement_on(const GroundVehicle& vehicle, std::span<const DwaScene> scenes) {
  const Dwa dwa = dwa_for(vehicle);
  const ScalarDwa oracle(vehicle, ScalarDwa::Effort::kEveryHazard);
  DwaAgreement agreement;
  // Unlike std::max, this lets no NaN pass for agreement.
  const auto raise = [](double& worst, double gap) {
    worst = std::isnan(gap) ? kInfinity : std::max(worst, gap);
  };
  for (const DwaScene& scene : scenes) {
    const auto& [current, wanted, hazards] = scene;
    const std::vector<StoppingPath> paths = stopping_paths(dwa, current, dwa.candidates(current, wanted));
    const int intervals = dwa.intervals_for(paths);
    const std::vector<float> margins = dwa.margins(paths, hazards);
    agreement.candidates += paths.size();
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const double expected = oracle.margin_of(paths[i], intervals, hazards);
      if (expected < 0) ++agreement.ruled_out;
      raise(agreement.worst_margin_gap, std::abs(margins[i] - expected));
    }

    const DwaChoice chosen = dwa.choose(current, wanted, hazards);
    const DwaChoice best = oracle.choose(scene);
    if (chosen.admissible != best.admissible) {
      agreement.worst_score_gap = kInfinity;
    } else if (chosen.command == best.command) {
      ++agreement.same_choices;
    } else {
      const double margin =
          oracle.margin_of(dwa.stopping_path(current, chosen.command), intervals, scene.hazards);
      raise(agreement.worst_score_gap, std::abs(dwa.score(best.command, wanted, best.margin) -
                                                dwa.score(chosen.command, wanted, margin)));
    }
  }
  return agreement;
}

}  // namespace wayfield::bench
