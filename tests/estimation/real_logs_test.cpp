#include <gmock/gmock.h>

#include "estimation/track_errors.hpp"
#include "support/real_data.hpp"
#include "wayfield/estimation/localizer.hpp"
#include "wayfield/estimation/mapper.hpp"
#include "wayfield/io/recording/recording.hpp"

namespace wayfield::test {
namespace {

class RealLogs : public RealDataTest {
 protected:
  [[nodiscard]] std::vector<Sweep> sweeps_of(const std::string& name) const {
    std::vector<Sweep> sweeps;
    read_recording(data("logs/carmen") / (name + ".clf.bz2"), {},
                   [&](const Sweep& sweep) { sweeps.push_back(sweep); });
    return sweeps;
  }

  void expect_relations_within(const std::string& name, const BuiltMap& built, double metres,
                               double degrees) const {
    const RelationErrors errors =
        relation_errors(built.trajectory, data("logs/carmen") / (name + ".relations"));
    ASSERT_GT(errors.count, 1000);
    EXPECT_LT(errors.metres, metres) << name;
    EXPECT_LT(errors.degrees, degrees) << name;
  }

  static void expect_localised(std::span<const Sweep> sweeps, const BuiltMap& built) {
    const Retracing retracing = retraced(sweeps, built);
    EXPECT_LT(retracing.first_found, sweeps.size() / 10);
    EXPECT_GT(retracing.close_share, 0.95);
  }
};

TEST_F(RealLogs, IntelMeetsItsRelationsAndLocalises) {
  const std::vector<Sweep> sweeps = sweeps_of("intel");
  const BuiltMap built = mapped(sweeps);
  expect_relations_within("intel", built, 0.020, 0.40);
  expect_localised(sweeps, built);
}

TEST_F(RealLogs, ParticlesMendTheTrackersWrongTurnInIntel) {
  const std::vector<Sweep> sweeps = sweeps_of("intel");
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    SCOPED_TRACE(seed);
    expect_relations_within("intel", mapped(sweeps, {.particles = 30, .seed = seed}), 0.025, 0.40);
  }
}

TEST_F(RealLogs, Fr079MeetsItsRelationsWithEveryBackEnd) {
  const std::vector<Sweep> sweeps = sweeps_of("fr079");
  for (const int particles : {0, 1, 30}) {
    SCOPED_TRACE(particles);
    expect_relations_within("fr079", mapped(sweeps, {.particles = particles}), 0.036, 0.52);
  }
}

TEST_F(RealLogs, ARobotIsNeverFoundInAnotherBuildingsCorridors) {
  Localizer localizer(mapped(sweeps_of("mit-csail")).map);
  const std::vector<Sweep> sweeps = sweeps_of("fr079");
  for (const Sweep& sweep : std::span(sweeps).first(1000))
    ASSERT_NE(localizer.update(sweep).certainty, Certainty::kFound) << sweep.time;
}

TEST_F(RealLogs, TheClinicsKilometreLoopCloses) {
  const std::vector<Sweep> sweeps = sweeps_of("fr-clinic_robotlaser");
  const BuiltMap built = mapped(sweeps);
  // The drive ends in the car park where it began. There it must be found in a map of the first part alone.
  const BuiltMap first_part = mapped(std::span(sweeps).first(600));
  Localizer localizer(first_part.map, {.start = built.trajectory[sweeps.size() - 150].pose});
  Location end;
  for (const Sweep& sweep : std::span(sweeps).last(150)) end = localizer.update(sweep);
  EXPECT_EQ(end.certainty, Certainty::kFound);
  EXPECT_LT(distance(end.pose.position, built.trajectory.back().pose.position), 0.2);
}

}  // namespace
}  // namespace wayfield::test
