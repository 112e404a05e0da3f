#include <gtest/gtest.h>
#include <hwy/highway.h>

#include "bench/baselines/scalar_dwa.hpp"
#include "bench/measure/dwa_agreement.hpp"

namespace wayfield::bench {
namespace {

constexpr int kScenes = 150;

std::vector<GroundVehicle> vehicles() {
  std::vector<GroundVehicle> all{built_in_vehicle("jackal")};
  all[0].name = "forked";
  all[0].footprint = Footprint::polygon({{0.6, 0.3}, {-0.2, 0.2}, {-0.2, -0.2}, {0.6, -0.3}, {0.2, 0}});
  for (const std::string& name : built_in_vehicle_names()) all.push_back(built_in_vehicle(name));
  return all;
}

TEST(DwaOracle, AgreesOnEveryInstructionSet) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const GroundVehicle& vehicle : vehicles()) {
      SCOPED_TRACE(vehicle.name + " on " + hwy::TargetName(target));
      const DwaAgreement agreement = agreement_on(vehicle, dwa_scenes(vehicle, kScenes, 2));
      EXPECT_LT(agreement.worst_margin_gap, 1e-5);
      EXPECT_LT(agreement.worst_score_gap, 1e-6);
      EXPECT_GT(agreement.ruled_out, agreement.candidates / 10) << "The scenes must test both verdicts.";
      EXPECT_LT(agreement.ruled_out, agreement.candidates * 9 / 10);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(DwaOracle, ChoosesTheSameWhenPruned) {
  for (const GroundVehicle& vehicle : vehicles()) {
    const ScalarDwa plain(vehicle, ScalarDwa::Effort::kEveryHazard);
    const ScalarDwa pruned(vehicle, ScalarDwa::Effort::kPruned);
    for (const DwaScene& scene : dwa_scenes(vehicle, kScenes, 3)) {
      ASSERT_EQ(pruned.choose(scene).command, plain.choose(scene).command) << vehicle.name;
    }
  }
}

}  // namespace
}  // namespace wayfield::bench
