#pragma once

#include <array>

#include "wayfield/survey/flight_rules.hpp"

namespace wayfield {

/// Tells where a line of one heading may end, for the turn off it or the turn on to it. The rules must
/// outlive it.
class TurningRoom {
 public:
  /// In radii: how far past its end a line may be flown before the turn.
  static constexpr std::array kRunOuts{0.0, 2.0, 6.0};

  /// `outward` is the unit vector from the line past that end.
  static TurningRoom to_leave(const FlightRules& rules, Vec2 outward);
  static TurningRoom to_enter(const FlightRules& rules, Vec2 outward);

  /// m of straight flight between the end and the turn.
  [[nodiscard]] double lead_in() const { return lead_in_; }
  /// 0 if a turn to either side fits. Otherwise none fits at any end that is nearer to this one than that.
  [[nodiscard]] double shortfall_at(Vec2 end) const;

 private:
  /// For an end at the origin.
  struct Turn {
    Manoeuvre whole;
    std::array<Vec2, 6> points;
  };

  TurningRoom(const FlightRules& rules, const Gate& gate, double lead_in, bool enters);

  const Airspace& airspace_;
  double lead_in_;
  std::vector<Turn> turns_;
};

/// Whether the line has room for its lead-in and for a turn at each end, in the way that it runs.
bool can_be_flown(const FlightRules& rules, Segment line);

}  // namespace wayfield
