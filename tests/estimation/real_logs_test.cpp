#include <gmock/gmock.h>

#include <fstream>
#include <map>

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

  static BuiltMap mapped(std::span<const Sweep> sweeps, const MappingOptions& options = {}) {
    Mapper mapper(options);
    for (const Sweep& sweep : sweeps) mapper.add(sweep);
    return mapper.finish();
  }

  /// The mean errors against the relations of Kümmerle et al. (2009).
  void expect_relations_within(const std::string& name, const BuiltMap& built, double metres,
                               double degrees) const {
    std::map<double, Pose2> poses;
    for (const TracePoint& point : built.trajectory) poses[point.time] = point.pose;
    std::ifstream file(data("logs/carmen") / (name + ".relations"));
    double shift = 0;
    double turn = 0;
    int count = 0;
    for (std::array<double, 8> row{}; file >> row[0]; ++count) {
      for (std::size_t i = 1; i < row.size(); ++i) file >> row[i];
      const Pose2 step =
          relative_to(poses.lower_bound(row[0] - 1e-5)->second, poses.lower_bound(row[1] - 1e-5)->second);
      shift += distance(step.position, {row[2], row[3]});
      turn += std::abs(to_degrees(wrapped(step.heading - row[7])));
    }
    ASSERT_GT(count, 1000);
    EXPECT_LT(shift / count, metres) << name;
    EXPECT_LT(turn / count, degrees) << name;
  }

  static void expect_localised(std::span<const Sweep> sweeps, const BuiltMap& built) {
    Localizer localizer(built.map);
    double since_found = 0;
    double close = 0;
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
      const Location location = localizer.update(sweeps[i]);
      if (since_found == 0 && location.certainty != Certainty::kFound) continue;
      ++since_found;
      if (distance(location.pose.position, built.trajectory[i].pose.position) < 0.1) ++close;
    }
    EXPECT_GT(since_found, 0.9 * static_cast<double>(sweeps.size()));
    EXPECT_GT(close, 0.95 * since_found);
  }
};

TEST_F(RealLogs, IntelMeetsItsRelationsAndLocalises) {
  const std::vector<Sweep> sweeps = sweeps_of("intel");
  const BuiltMap built = mapped(sweeps);
  expect_relations_within("intel", built, 0.020, 0.40);
  expect_localised(sweeps, built);
}

TEST_F(RealLogs, Fr079MeetsItsRelationsWithEveryBackEnd) {
  const std::vector<Sweep> sweeps = sweeps_of("fr079");
  for (const int particles : {0, 1, 30}) {
    SCOPED_TRACE(particles);
    expect_relations_within("fr079", mapped(sweeps, {.particles = particles}), 0.036, 0.52);
  }
}

TEST_F(RealLogs, TheClinicsKilometreLoopCloses) {
  const std::vector<Sweep> sweeps = sweeps_of("fr-clinic_robotlaser");
  const BuiltMap built = mapped(sweeps);
  // The drive ends in the car park where it began. There it must fit a map of the first part alone.
  const BuiltMap first_part = mapped(std::span(sweeps).first(600));
  Localizer localizer(first_part.map, {.start = built.trajectory[sweeps.size() - 150].pose});
  Location end;
  for (const Sweep& sweep : std::span(sweeps).last(150)) end = localizer.update(sweep);
  EXPECT_GT(end.fit, 0.5);
  EXPECT_LT(distance(end.pose.position, built.trajectory.back().pose.position), 0.2);
}

}  // namespace
}  // namespace wayfield::test
