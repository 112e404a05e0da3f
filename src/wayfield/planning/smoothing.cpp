#include "wayfield/planning/smoothing.hpp"

#include "wayfield/core/error.hpp"
#include "wayfield/core/polyline.hpp"
#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/spline.hpp"

namespace wayfield {
namespace {

/// Beyond this, a pivot is quicker than a curve and needs less room.
constexpr double kWidestCurvedTurn = to_radians(100);
constexpr double kWidestTurnWithoutLead = to_radians(35);

/// Starts the line along `heading` if a curve has room to. Returns whether it has.
bool lead_out(const DistanceField& field, Polyline& line, Vec2 heading, const BandOptions& options) {
  const double turn = std::abs(angle_between(heading, line[1] - line[0]));
  if (turn <= kWidestTurnWithoutLead) return true;
  if (turn > kWidestCurvedTurn) return false;
  const Vec2 lead =
      line[0] + std::min(options.stiffness * turn / 2, 0.3 * distance(line[0], line[1])) * heading;
  if (!is_clear(field, {line[0], lead}, options.safe_radius) ||
      !is_clear(field, {lead, line[1]}, options.safe_radius)) {
    return false;
  }
  line.insert(line.begin() + 1, lead);
  return true;
}

Track fit_curve(const DistanceField& field, Polyline line, const EndHeadings& headings,
                const BandOptions& options) {
  EndDirections ends;
  if (headings.start && lead_out(field, line, direction(*headings.start), options)) {
    ends.start = direction(*headings.start);
  }
  if (headings.goal) {
    std::ranges::reverse(line);
    if (lead_out(field, line, -direction(*headings.goal), options)) ends.goal = direction(*headings.goal);
    std::ranges::reverse(line);
  }
  const bool straight = line.size() == 2 && !ends.start && !ends.goal &&
                        (options.preferred_radius == options.safe_radius ||
                         is_clear(field, {line[0], line[1]}, options.preferred_radius));
  if (straight) return track_with_pivots(line);
  return sample_spline(relax_band(field, line, ends, options), ends.start, ends.goal);
}

/// Keeps the line as it is round `place`, and smooths what comes before and after.
Track smooth_around(const PathChecker& checker, std::span<const Vec2> points, Vec2 place,
                    const EndHeadings& headings, const BandOptions& options) {
  const MeasuredPolyline line(points);
  const double middle = line.project(place);
  const double reach = std::max(options.safe_radius, 1.0);
  const double from = middle - reach < reach ? 0 : middle - reach;
  const double to = middle + reach > line.length() - reach ? line.length() : middle + reach;
  const Track kept = track_with_pivots(line.part(from, to));
  WAYFIELD_ASSERT(!checker.find_fault(kept));

  Track track;
  if (from > 0) track = smooth(checker, line.part(0, from), {headings.start, kept.front().heading}, options);
  append(track, kept);
  if (to < line.length()) {
    append(track,
           smooth(checker, line.part(to, line.length()), {kept.back().heading, headings.goal}, options));
  }
  return track;
}

}  // namespace

Track smooth(const PathChecker& checker, std::span<const Vec2> line, const EndHeadings& headings,
             const BandOptions& options) {
  if (line.size() < 2) {
    const auto heading = headings.start ? headings.start : headings.goal;
    return heading ? with_end_pivots({{line.front(), *heading}}, {}, headings.goal) : Track{};
  }
  Track curve;
  std::optional<std::size_t> fault;
  const auto succeeds = [&](const EndHeadings& clamped, const BandOptions& tried) {
    curve = fit_curve(checker.field(), {line.begin(), line.end()}, clamped, tried);
    fault = checker.find_fault(curve);
    return !fault;
  };
  // A band that has far to move can tangle, so it asks for less room until it does not.
  BandOptions modest = options;
  while (!succeeds(headings, modest) && modest.preferred_radius > 1.5 * modest.safe_radius + 1) {
    modest.preferred_radius = (modest.preferred_radius + modest.safe_radius) / 2;
  }
  if (fault && (headings.start || headings.goal)) succeeds({}, options);
  if (fault) curve = smooth_around(checker, line, curve[*fault].position, headings, options);
  return with_end_pivots(curve, headings.start, headings.goal);
}

}  // namespace wayfield
