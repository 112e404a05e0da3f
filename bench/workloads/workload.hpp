#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield::bench {

inline constexpr double kRobotRadius = 0.18;  ///< m, to the edges of blocked cells
inline constexpr double kWideBerth = 0.5;     ///< m; the preferred clearance of a cautious route

struct Trip {
  Vec2 start;                                ///< m
  Vec2 goal;                                 ///< m
  std::optional<double> reference_length{};  ///< m
};

struct Workload {
  std::string name;
  OccupancyGrid map;
  std::vector<Trip> trips;  ///< A robot of kRobotRadius can make each.
};

/// $WAYFIELD_DATA, if it is set.
std::optional<std::filesystem::path> real_data_folder();

/// The real maps under $WAYFIELD_DATA, then the generated ones. Without the variable it prints that the real
/// ones were skipped.
std::vector<Workload> load_workloads();

}  // namespace wayfield::bench
