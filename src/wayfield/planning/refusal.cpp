#include "wayfield/planning/refusal.hpp"

#include <fmt/core.h>

#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/refusal_words.hpp"

namespace wayfield {

std::string Refusals::name_of(std::size_t index) const {
  // As typed, but a vehicle's own pose has digits that tell nothing.
  const auto to_the_millimetre = [](double metres) {
    return std::abs(metres) < 1e12 ? std::round(1000 * metres) / 1000 : metres;
  };
  return fmt::format("{} ({}, {})", waypoint_name(index, waypoints_.size()),
                     to_the_millimetre(waypoints_[index].x), to_the_millimetre(waypoints_[index].y));
}

std::string Refusals::place_of(Vec2 point) const {
  const Vec2 place = frame_.map_from_grid(point);
  return fmt::format("({:.3f}, {:.3f})", place.x, place.y);
}

std::string_view Refusals::what_blocks() const {
  return allow_unknown_ ? "a wall or a keep-out zone" : "a wall, a keep-out zone or unknown space";
}

std::optional<Plan> Refusals::of_waypoint(std::size_t index, const Terminal& terminal) const {
  const DistanceField& field = checker_.field();
  const Vec2 position = terminal.position;
  if (!field.holds(position)) {
    const Vec2 size = corner_of(field.cells().high);
    return Plan{PlanStatus::kOffMap, fmt::format("{} is off the map, whose opposite corners are {} and {}",
                                                 name_of(index), place_of({}), place_of(size))};
  }
  if (is_clear(field, position, checker_.safe_radius())) return std::nullopt;
  if (!field.free_cells()[cell_at(position)]) {
    return Plan{PlanStatus::kInObstacle, fmt::format("{} is inside {}", name_of(index), what_blocks())};
  }
  if (!checker_.collides(clearance_at(checker_, terminal))) return std::nullopt;
  const Vec2 obstacle = nearest_blocked_point(field, position);
  return Plan{
      PlanStatus::kInObstacle,
      fmt::format("at {} the vehicle's hull is inside {}: the nearest is {:.3f} m from its centre, at {}",
                  name_of(index), what_blocks(), distance(obstacle, position) * frame_.resolution(),
                  place_of(obstacle))};
}

Plan Refusals::of_leg(std::size_t index, const Leg& leg) const {
  const Route& route = leg.route;
  const double metres = frame_.resolution();
  const double hull_radius = checker_.hull().enclosing_radius();
  const Bottleneck tightest{frame_.map_from_grid(route.tightest), 2 * route.radius * metres,
                            (route.radius - hull_radius) * metres};
  const bool fits = route.radius >= checker_.least_radius() - kDistanceTolerance;
  std::string cause = fmt::format("the tightest place on the widest way is {:.3f} m wide, at {}",
                                  rounded_down(tightest.width), place_of(route.tightest));
  if (route.radius == 0) {
    cause = fmt::format("{} parts them with no opening, as at {}", what_blocks(), place_of(route.tightest));
  } else if (leg.trapped) {
    cause = fmt::format(
        "no manoeuvre was found between {} and a place where the vehicle can turn with its clearance",
        name_of(leg.trapped->is_goal ? index + 1 : index));
  } else if (!fits) {
    cause += fmt::format(", and the vehicle needs {:.3f} m with no clearance at all",
                         rounded_up(2 * checker_.least_radius() * metres));
  }
  if (fits) {
    cause += fmt::format("; a clearance of {:.3f} m would pass, but {:.3f} m is required",
                         rounded_down(tightest.clearance), rounded_up(checker_.clearance() * metres));
  }
  return {.status = PlanStatus::kUnreachable,
          .reason = fmt::format("no route from {} to {}: {}", name_of(index), name_of(index + 1), cause),
          .tightest = tightest,
          .expanded_nodes = route.expanded_nodes};
}

}  // namespace wayfield
