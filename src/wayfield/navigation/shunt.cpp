#include "wayfield/navigation/shunt.hpp"

namespace wayfield {
namespace {

constexpr double kTurnStep = to_radians(3);
constexpr int kTurnSteps = 60;
constexpr double kStride = 0.1;  // Of the hull's radius.
constexpr int kStrides = 30;

bool has_room(const Footprint& hull, std::span<const Hazard> hazards, Vec2 place) {
  return std::ranges::all_of(hazards, [&](const Hazard& hazard) {
    return squared_norm(hazard.position - place) >=
           squared((1 + kStride) * hull.enclosing_radius() + hazard.keep);
  });
}

bool is_clear(const Footprint& hull, std::span<const Hazard> hazards, const Pose2& pose) {
  return std::ranges::all_of(hazards, [&](const Hazard& hazard) {
    return squared_norm(hazard.position - pose.position) >= squared(hull.enclosing_radius() + hazard.keep) ||
           hull.distance_to(relative_to(pose, {hazard.position}).position) >= hazard.keep;
  });
}

}  // namespace

std::optional<Shunt> shunt_to_room(const Footprint& hull, std::span<const Hazard> hazards) {
  if (hull.is_round() || has_room(hull, hazards, {})) return std::nullopt;
  const double radius = hull.enclosing_radius();
  std::optional<Shunt> best;
  double least = kInfinity;
  const auto try_straight = [&](double turn, double gear) {
    for (int strides = 1; strides <= kStrides; ++strides) {
      const Shunt shunt{turn, gear * strides * kStride * radius};
      const double cost = std::abs(shunt.length) + radius * std::abs(turn) / 2;
      const Vec2 place = shunt.length * direction(turn);
      if (cost >= least || !is_clear(hull, hazards, {place, turn})) return;
      if (!has_room(hull, hazards, place)) continue;
      least = cost;
      best = shunt;
    }
  };
  for (const double side : {1, -1}) {
    for (int steps = 0; steps <= kTurnSteps; ++steps) {
      const double turn = side * steps * kTurnStep;
      if (!is_clear(hull, hazards, {{}, turn})) break;
      try_straight(turn, 1);
      try_straight(turn, -1);
    }
  }
  return best;
}

}  // namespace wayfield
