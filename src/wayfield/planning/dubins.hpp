#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "wayfield/core/flight_path.hpp"

// Paths of arcs and straights for an aircraft that cannot turn tighter than one radius, in a steady wind.
namespace wayfield {

/// Dubins's six, and the four of Khaneghaei et al. (Aerospace 13(8) 713), which gives no geometry for them:
/// - SLR and SRL hold the heading as far as a virtual waypoint, from which two arcs reach the goal.
/// - RLSLR and LRSRL swing out by one angle at each end, to two virtual waypoints that LSL or RSR joins. The
///   angle is the best multiple of 5 degrees, up to 90.
enum class DubinsWord : std::uint8_t { kLsl, kRsr, kLsr, kRsl, kRlr, kLrl, kSlr, kSrl, kRlslr, kLrsrl };

inline constexpr std::array kClassicWords{DubinsWord::kLsl, DubinsWord::kRsr, DubinsWord::kLsr,
                                          DubinsWord::kRsl, DubinsWord::kRlr, DubinsWord::kLrl};

/// Such as "LSL".
std::string_view to_string(DubinsWord word);

struct DubinsQuery {
  Pose2 from;  ///< Both are over the ground, with the heading of the nose.
  Pose2 to;
  double radius = 0;  ///< m through the air
  Vec2 drift{};       ///< The wind over the airspeed; shorter than 1.
};

struct DubinsPath {
  DubinsWord word = DubinsWord::kLsl;
  std::array<double, 5> lengths{};  ///< m through the air, for each letter

  [[nodiscard]] double length() const {
    return lengths[0] + lengths[1] + lengths[2] + lengths[3] + lengths[4];
  }
};

/// The quickest path of that word that is shorter than `limit`, if there is one.
std::optional<DubinsPath> dubins_path(DubinsWord word, const DubinsQuery& query, double limit = kInfinity);

/// The quickest of the classic six.
DubinsPath shortest_dubins(const DubinsQuery& query);

/// The shortest path, if it never reverses its bank. Otherwise SLR or SRL, which start late, or failing those
/// RLSLR or LRSRL, as long as the result is at most a fifth longer.
DubinsPath augmented_dubins(const DubinsQuery& query);

FlightPath flown(const DubinsPath& path, const DubinsQuery& query, double airspeed);

}  // namespace wayfield
