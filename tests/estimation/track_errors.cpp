#include "estimation/track_errors.hpp"

#include <fmt/core.h>

#include <array>
#include <fstream>
#include <map>

#include "wayfield/core/error.hpp"
#include "wayfield/estimation/localizer.hpp"

namespace wayfield::test {

BuiltMap mapped(std::span<const Sweep> sweeps, const MappingOptions& options) {
  Mapper mapper(options);
  mapper.add(sweeps);
  return mapper.finish();
}

Pose2 truth_from_map(std::span<const TracePoint> trajectory, std::span<const Pose2> truth) {
  if (trajectory.size() != truth.size()) throw InputError("the trajectory and the truth differ in length");
  const auto count = static_cast<double>(truth.size());
  Vec2 from;
  Vec2 to;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    from = from + trajectory[i].pose.position / count;
    to = to + truth[i].position / count;
  }
  Vec2 turn;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const Vec2 a = trajectory[i].pose.position - from;
    const Vec2 b = truth[i].position - to;
    turn = turn + Vec2{dot(a, b), cross(a, b)};
  }
  return {to - rotated(from, unit(turn)), heading_of(turn)};
}

RelationErrors relation_errors(std::span<const TracePoint> trajectory, const std::filesystem::path& file) {
  std::map<double, Pose2> poses;
  for (const TracePoint& point : trajectory) poses[point.time] = point.pose;
  const auto pose_at = [&](double time) {
    constexpr double kRounding = 1e-5;  // s
    const auto found = poses.lower_bound(time - kRounding);
    if (found == poses.end() || found->first > time + kRounding)
      throw InputError(fmt::format("{}: there is no pose at {} s", file.string(), time));
    return found->second;
  };
  std::ifstream rows(file);
  RelationErrors sums;
  // A row is two times, then x, y, z, roll, pitch and yaw.
  for (std::array<double, 8> row{}; rows >> row[0]; ++sums.count) {
    for (std::size_t i = 1; i < row.size(); ++i) rows >> row[i];
    const Pose2 step = relative_to(pose_at(row[0]), pose_at(row[1]));
    sums.metres += distance(step.position, {row[2], row[3]});
    sums.degrees += std::abs(to_degrees(wrapped(step.heading - row[7])));
  }
  return {sums.count, sums.metres / sums.count, sums.degrees / sums.count};
}

Retracing retraced(std::span<const Sweep> sweeps, const BuiltMap& built) {
  Localizer localizer(built.map);
  std::size_t since_found = 0;
  double close = 0;
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const Location location = localizer.update(sweeps[i]);
    if (since_found == 0 && location.certainty != Certainty::kFound) continue;
    ++since_found;
    if (distance(location.pose.position, built.trajectory[i].pose.position) < Retracing::kClose) ++close;
  }
  return {sweeps.size() - since_found, close / static_cast<double>(since_found)};
}

}  // namespace wayfield::test
