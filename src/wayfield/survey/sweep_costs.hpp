#pragma once

#include <array>

#include "wayfield/survey/bands.hpp"
#include "wayfield/survey/coverage.hpp"

namespace wayfield {

/// m between lines along the unit vector.
double spacing_along(const FlightRules& rules, const Swath& swath, Vec2 along);

/// Estimates the time to fly a set of bands without ordering them: the lines, and at each end of each, half
/// of the best turn to a line near it. The rules must outlive it.
class SweepCosts {
 public:
  SweepCosts(const FlightRules& rules, const Swath& swath);

  [[nodiscard]] double spacing_along(Vec2 along) const {
    return wayfield::spacing_along(rules_, swath_, along);
  }
  /// m; a shorter gap in a line is flown over, as no turn is quicker.
  [[nodiscard]] double bridged_gap() const { return bridged_gap_; }
  /// s for a usual turn between two lines.
  [[nodiscard]] double turn_time() const { return turn_time_; }

  /// s
  [[nodiscard]] double time_of(const std::vector<Span>& spans, Vec2 along) const;

 private:
  static constexpr int kStaggers = 24;
  static constexpr int kWindAngles = 12;

  /// Turns to the line `bands` away in still air, by how far the two ends are staggered.
  struct Turns {
    int bands;
    std::array<double, kStaggers + 1> times;
  };

  [[nodiscard]] double turn_time(const Turns& turns, double stagger) const;
  [[nodiscard]] double wind_delay(Vec2 along) const;

  const FlightRules& rules_;
  Swath swath_;
  double stagger_step_;
  double bridged_gap_;
  double turn_time_ = kInfinity;
  double lone_turn_time_;
  std::vector<Turns> turns_;
  std::array<double, kWindAngles + 1> wind_delays_{};  ///< s a turn, from along the wind to across it
};

}  // namespace wayfield
