#include "cli/place_advice.hpp"

#include <fmt/format.h>

#include <functional>

#include "wayfield/planning/refusal_words.hpp"

namespace wayfield::cli {
namespace {

/// A map as a vehicle finds it. In 2D, z is 0.
struct Room {
  int dimensions;
  double resolution;
  Box3 bounds;
  std::function<bool(Vec3)> is_refused;
  std::function<bool(Vec3)> is_unknown;
  std::function<bool(Vec3)> is_roomy;
  std::function<bool(Vec3, Vec3)> are_joined;
};

/// A spiral that spreads them evenly.
Vec3 direction_at(int index, int count, int dimensions) {
  constexpr double kGoldenAngle = 2.399963;
  const double z = dimensions == 2 ? 0 : 1 - (2 * index + 1.0) / count;
  const double level = std::sqrt(1 - z * z);
  return {level * std::cos(kGoldenAngle * index), level * std::sin(kGoldenAngle * index), z};
}

/// As short to type as the map allows. It passes over a few that have no route to the `anchor`.
std::optional<Vec3> roomy_place_near(const Room& room, Vec3 place, std::optional<Vec3> anchor) {
  int tries_left = 32;
  std::optional<Vec3> nearest;
  const double steps_in_one = std::pow(10, std::max(1.0, std::ceil(-std::log10(2 * room.resolution))));
  const int directions = room.dimensions == 2 ? 64 : 256;
  for (int axis = 0; axis < 3; ++axis)
    place[axis] = std::clamp(place[axis], room.bounds.low[axis], room.bounds.high[axis]);
  const double diagonal = distance(room.bounds.low, room.bounds.high);
  for (int ring = 0;; ++ring) {
    const double reach = room.resolution * std::pow(1.2, ring);
    if (reach > diagonal || tries_left <= 0) return nearest;
    int tries_in_ring = 8;
    for (int index = 0; index < directions && tries_in_ring > 0; ++index) {
      Vec3 other = place + reach * direction_at(index, directions, room.dimensions);
      for (int axis = 0; axis < 3; ++axis)
        other[axis] = std::round(other[axis] * steps_in_one) / steps_in_one + 0.0;
      if (!room.bounds.holds(other) || !room.is_roomy(other)) continue;
      if (!anchor || room.are_joined(*anchor, other)) return other;
      nearest = nearest.value_or(other);
      --tries_left;
      --tries_in_ring;
    }
  }
}

PlaceAdvice advice_in(const Room& room, std::span<const Vec3> places) {
  PlaceAdvice advice;
  std::optional<Vec3> anchor;
  if (const auto good = std::ranges::find_if_not(places, room.is_refused); good != places.end())
    anchor = *good;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!room.is_refused(places[i])) continue;
    const std::string name = waypoint_name(i, places.size());
    if (room.bounds.holds(places[i]) && room.is_unknown(places[i]))
      advice.text +=
          fmt::format("The map is unknown at {}; --allow-unknown takes such space as free\n", name);
    const std::optional<Vec3> other = roomy_place_near(room, places[i], anchor);
    if (!other) continue;
    anchor = anchor.value_or(*other);
    const std::array numbers{other->x, other->y, other->z};
    const Fact& fact = advice.facts.emplace_back(
        Fact{"Room near " + name, fmt::to_string(fmt::join(std::span(numbers).first(room.dimensions), ","))});
    advice.text += fmt::format("{}: {}\n", fact.name, fact.value);
  }
  return advice;
}

}  // namespace

PlaceAdvice advice_on(const OccupancyGrid& map, const Planner& planner, std::span<const Waypoint> waypoints) {
  const GridFrame& frame = map.frame();
  const Vec2 size = corner_of(map.cells().high);
  const auto [low, high] = bounds_of(frame.all_in_map({{}, {size.x, 0}, {0, size.y}, size}));
  const Box3 bounds{{low.x, low.y, 0}, {high.x, high.y, 0}};
  const auto occupancy_at = [&](Vec3 at) {
    const Vec2 point = frame.grid_from_map({at.x, at.y});
    const bool is_on_map = point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y;
    return is_on_map ? map[cell_at(point)] : Occupancy::kOccupied;
  };
  const Footprint& hull = planner.vehicle().footprint;
  const double room_to_turn = planner.vehicle().clearance + hull.enclosing_radius() -
                              hull.inscribed_radius() + frame.resolution() / 4;
  std::vector<Vec3> places(waypoints.size());
  std::ranges::transform(waypoints, places.begin(), [](const Waypoint& at) { return Vec3{at.x, at.y, 0}; });
  return advice_in(
      {2, frame.resolution(), bounds,
       [&](Vec3 at) {
         return is_about_a_place(planner.plan({at.x, at.y}, {at.x, at.y}).status);
       },
       [&](Vec3 at) { return occupancy_at(at) == Occupancy::kUnknown && !planner.options().allow_unknown; },
       [&](Vec3 at) {
         return occupancy_at(at) < Occupancy::kOccupied &&
                planner.clearance_at({{at.x, at.y}, 0}, 2 * room_to_turn) > room_to_turn;
       },
       [&](Vec3 from, Vec3 to) {
         return planner.plan({from.x, from.y}, {to.x, to.y}).ok();
       }},
      places);
}

PlaceAdvice advice_on(const VoxelGrid& map, const Planner3d& planner, std::span<const Vec3> waypoints) {
  const Solids& solids = planner.solids();
  const Multirotor& vehicle = planner.vehicle();
  const double contact = vehicle.radius + solids.skin();
  const double room = contact + vehicle.clearance + 4 * vehicle.drift.spread;
  const auto is_unknown = [&](Vec3 at) {
    return !planner.options().allow_unknown && map[map.voxels_in({at, at}).low] == Occupancy::kUnknown;
  };
  return advice_in({3, solids.resolution(), solids.bounds(),
                    [&](Vec3 at) { return !solids.bounds().holds(at) || !solids.is_clear(at, contact); },
                    is_unknown, [&](Vec3 at) { return solids.is_clear(at, room); },
                    [&](Vec3 from, Vec3 to) { return planner.plan(from, to).ok(); }},
                   waypoints);
}

}  // namespace wayfield::cli
