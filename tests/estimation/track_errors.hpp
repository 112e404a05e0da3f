#pragma once

#include <filesystem>
#include <span>

#include "wayfield/estimation/mapper.hpp"

namespace wayfield::test {

BuiltMap mapped(std::span<const Sweep> sweeps, const MappingOptions& options = {});

/// The rigid motion that lays the trajectory best on the truth, by least squares.
Pose2 truth_from_map(std::span<const TracePoint> trajectory, std::span<const Pose2> truth);

/// Means over the relations of Kümmerle et al. (2009), each of which is the true step between two scans.
struct RelationErrors {
  int count = 0;
  double metres = 0;
  double degrees = 0;
};

/// Throws InputError if a relation names a time at which there is no pose.
RelationErrors relation_errors(std::span<const TracePoint> trajectory, const std::filesystem::path& file);

/// How a drive fares when it is localised in its own map, with no start given.
struct Retracing {
  static constexpr double kClose = 0.1;  ///< m

  std::size_t first_found = 0;  ///< The number of sweeps before it, which is all of them if it never was.
  double close_share = 0;       ///< Of the poses from then on, those within kClose of the mapping run's.
};

Retracing retraced(std::span<const Sweep> sweeps, const BuiltMap& built);

}  // namespace wayfield::test
