#pragma once

#include "wayfield/survey/coverage.hpp"
#include "wayfield/survey/turning_room.hpp"

// Lines near zones and fences.
namespace wayfield {

/// Cuts lines of one heading to what can be flown: with room to turn in, for the lead-in, and to turn away.
/// The rules must outlive it.
class LineTrimmer {
 public:
  LineTrimmer(const FlightRules& rules, Vec2 along);

  /// What one clear stretch of a line leaves to fly.
  struct Parts {
    std::optional<Segment> either_way{};
    /// Each runs the way that it is flown, and may be longer, as only its start needs a lead-in. They are not
    /// looked for if the whole line can be flown either way.
    std::array<std::optional<Segment>, 2> one_way{};
  };

  [[nodiscard]] std::vector<Segment> two_way_parts(Segment line) const;
  [[nodiscard]] std::vector<Parts> all_parts(Segment line) const;

 private:
  /// The turns beyond one end of a line.
  struct End {
    TurningRoom leaving;
    TurningRoom entering;
  };

  [[nodiscard]] std::vector<Segment> lanes_along(Segment line) const;
  [[nodiscard]] std::optional<Segment> part_in(Segment lane, Segment line,
                                               std::span<const TurningRoom* const> at_start,
                                               std::span<const TurningRoom* const> at_end) const;
  [[nodiscard]] std::optional<Segment> two_way_part_in(Segment lane, Segment line) const;

  const FlightRules& rules_;
  Vec2 along_;
  End behind_;
  End ahead_;
};

/// With the camera's run past each end.
Segment with_overrun(const FlightRules& rules, const Swath& swath, Segment line);

/// Adds the stretches of each line, with its overrun, that can be flown either way. Throws InputError past
/// the limit of lines.
void add_flyable(const FlightRules& rules, const Swath& swath, std::span<const Segment> lines,
                 std::vector<Segment>& all);

/// Throws InputError past the limit.
void require_few_enough(std::span<const Segment> lines);

}  // namespace wayfield
