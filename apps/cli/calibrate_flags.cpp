#include <fmt/format.h>

#include "cli/calibrate_command.hpp"
#include "cli/command_flags.hpp"
#include "cli/flag_text.hpp"
#include "wayfield/core/multirotor.hpp"

namespace wayfield::cli {
namespace {

/// 1 for "up", and -1 for "down".
int parse_z_axis(std::string_view flag, std::string_view text) {
  return parse_either<int>(
      1, -1, [](int up) -> std::string_view { return up > 0 ? "up" : "down"; }, flag, text);
}

}  // namespace

ExitCode calibrate_command(Flags& flags, const Ros2Support& /*ros2*/) {
  CalibrateRequest request;
  flags
      .values("LOG", "FILE", request.logs, parse_name,
              "CSV flight logs with time, velocity or position, and power")
      .required();
  flags.value("--vehicle", "NAME|FILE", request.vehicle, parse_name,
              fmt::format("The multirotor to start from: a YAML file, or one of {}",
                          fmt::join(built_in_multirotor_names(), ", ")));
  flags.value("--mass", "KG", request.mass, parse_positive, "With the battery, and without payload");
  flags.value("--rotor-diameter", "M", request.rotor_diameter, parse_positive, "From tip to tip");
  flags.value("--rotors", "N", request.rotors, parse_count, "How many there are (default: 4)");
  flags.value("--radius", "M", request.radius, parse_length, "From the centre to the tips of the rotors");
  flags.value("--battery", "WH", request.battery_wh, parse_positive,
              "A full battery: its volts times its amp-hours");
  flags.values("--column", "QUANTITY=HEADING[:UNIT]", request.columns, parse_log_column,
               "A column with an unusual heading or unit; may be repeated");
  flags.value("--z-axis", "up|down", request.z_up, parse_z_axis,
              "Which way z points, where no heading says (default: judged from the power)");
  const std::optional<CommonOptions> common = flags.parse();
  return common ? run_calibrate(request, *common) : ExitCode::kDone;
}

}  // namespace wayfield::cli
