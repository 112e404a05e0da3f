#pragma once

#include "cli/flags.hpp"
#include "wayfield/io/gis/local_frame.hpp"
#include "wayfield/survey/survey.hpp"

namespace wayfield::cli {

struct CompassWind {
  double from_deg = 0;  ///< Clockwise from north.
  double speed = 0;     ///< m/s
};

struct Touchdown {
  LatLon place;
  std::optional<double> bearing_deg{};  ///< That the aircraft lands towards, clockwise from true north.
};

struct ImageSize {
  int width = 0;
  int height = 0;
};

// These are as those in flag_values.hpp.

LatLon parse_place(std::string_view flag, std::string_view text);
Touchdown parse_touchdown(std::string_view flag, std::string_view text);
CompassWind parse_wind(std::string_view flag, std::string_view text);
ImageSize parse_image_size(std::string_view flag, std::string_view text);
/// Gives a share.
double parse_percent(std::string_view flag, std::string_view text);
/// Seconds, or minutes as in "40min". Gives seconds.
double parse_duration(std::string_view flag, std::string_view text);
Pattern parse_pattern(std::string_view flag, std::string_view text);
TurnStyle parse_turns(std::string_view flag, std::string_view text);
Autopilot parse_autopilot(std::string_view flag, std::string_view text);

std::string_view name_of(Pattern pattern);
std::string_view name_of(TurnStyle turns);
std::string_view name_of(Autopilot autopilot);

/// --pattern and --turns, which a survey and a simulated flight share.
void add_line_flags(Flags& flags, auto& pattern, auto& turns, TurnStyle usual_turns) {
  flags.value("--pattern", "quickest|least-width", pattern, parse_pattern,
              "Least flight time, or adjacent lines (default: quickest)");
  flags.value("--turns", "shortest|augmented", turns, parse_turns,
              "Dubins's six kinds of turn, or ten (default: " + std::string(name_of(usual_turns)) + ")");
}

}  // namespace wayfield::cli
