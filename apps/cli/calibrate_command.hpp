#pragma once

#include "cli/command.hpp"
#include "wayfield/io/log_columns.hpp"

namespace wayfield::cli {

/// The flags of `wayfield calibrate`.
struct CalibrateRequest {
  std::vector<std::string> logs;
  std::optional<std::string> vehicle;
  std::optional<double> mass;
  std::optional<double> rotor_diameter;
  std::optional<int> rotors;
  std::optional<double> radius;
  std::optional<double> battery_wh;
  std::vector<LogColumn> columns;
  int z_up = 0;
};

ExitCode run_calibrate(const CalibrateRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
