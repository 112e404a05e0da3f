#pragma once

#include <string>

#include "wayfield/survey/flight_rules.hpp"

namespace wayfield {

enum class Pattern : std::uint8_t {
  kQuickest,    ///< Chooses parts, angles, offsets and the order for least flight time.
  kLeastWidth,  ///< The paper's: adjacent lines across the least width.
};

/// What the camera sees of the ground.
struct Swath {
  double spacing = 0;  ///< m; the width of the strip that each line must cover
  /// The picture turns with the nose, so in a crosswind the lines close up by the cosine of the crab angle.
  bool turns_with_nose = false;
  /// m that the camera runs past the area at each end of a line, so that the last picture reaches the edge.
  double overrun = 0;
  /// m; what a picture really spans, which is more than the spacing where pictures overlap. 0 is the spacing.
  double width = 0;
};

struct CoverageOptions {
  static constexpr int kMaxLines = 20'000;

  Swath swath{};
  Pattern pattern = Pattern::kQuickest;
  std::optional<double> angle{};  ///< rad anticlockwise from east; all lines run this way or back
  std::optional<Gate> start{};    ///< Without these, the route starts on its first line and ends on its last.
  std::optional<Gate> finish{};
  std::uint64_t seed = 0;
  /// Ground that is not counted as missed. The default is the airspace's zones.
  std::optional<Area> excused{};
};

struct Coverage {
  std::string failure{};         ///< Why nothing can be flown; empty if there is a route.
  std::vector<Segment> lines{};  ///< In the order and direction flown; the camera runs along each.
  /// One more than the lines: from the start to the first lead-in, from each line to the next lead-in, and to
  /// the finish. The first and the last are empty without a start or a finish.
  std::vector<FlightPath> links{};
  FlightPath path{};  ///< The whole: links, lead-ins and lines.
  int parts = 0;      ///< Groups of parallel lines.
  Area missed{};      ///< What lies outside the zones and is in no picture, as the airspace leaves no way.
  double share = 0;   ///< Of the area outside the zones, what is in a picture.

  [[nodiscard]] bool ok() const { return failure.empty(); }
};

/// Lines that cover the area, and the turns between them, all checked against the airspace.
/// Throws InputError on bad rules or options, an empty area, or more than kMaxLines lines.
Coverage plan_coverage(const Area& given, const FlightRules& rules, const CoverageOptions& options);

}  // namespace wayfield
