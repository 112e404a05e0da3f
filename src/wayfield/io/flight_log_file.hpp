#pragma once

#include <filesystem>

#include "wayfield/estimation/flight_log.hpp"
#include "wayfield/io/log_columns.hpp"

namespace wayfield {

struct LogOptions {
  double vehicle_mass = 0;           ///< kg; it tells a payload in grams from one in kilograms
  std::vector<LogColumn> columns{};  ///< Those that the user named.
  int z_up = 0;                      ///< 1 or -1 for columns whose headings do not say; 0 if unknown.
};

/// The rows of one flight in one file. It may lack the motion or the power.
struct FlightPart {
  LoggedFlight flight;
  std::optional<double> number;
  double start = 0;  ///< s
  double end = 0;    ///< s
};

struct FlightLogFile {
  std::filesystem::path path;
  LogColumns columns;  ///< With the units that were taken.
  std::vector<FlightPart> parts{};
  std::vector<std::string> warnings{};
};

/// Reads a table that has a time, and motion or power or both. docs/formats.md lists its forms.
/// Throws a FileError.
FlightLogFile read_flight_log(const std::filesystem::path& path, const LogOptions& options);

}  // namespace wayfield
