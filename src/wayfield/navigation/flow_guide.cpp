#include "wayfield/navigation/flow_guide.hpp"

#include "wayfield/control/flow_follower.hpp"
#include "wayfield/planning/speed_profile.hpp"

namespace wayfield {
namespace {

/// For each second of the period, so that a solve takes under a tenth of it.
constexpr double kSquaresASecond = 70'000;
constexpr double kCellsAlongASecond = 6000;
constexpr double kLongestDetour = 1.3;

}  // namespace

FlowGuide::FlowGuide(const GroundVehicle& vehicle, double period, double cell)
    : limits_(vehicle.limits),
      size_(vehicle.footprint.enclosing_radius() + vehicle.clearance),
      clearance_(vehicle.clearance),
      longest_stretch_(std::max(kCellsAlongASecond * period * cell, 20 * size_)),
      most_squares_(static_cast<int>(kSquaresASecond * period)) {}

std::optional<FlowGuide::Course> FlowGuide::course_for(const Planner& planner, Vec2 start,
                                                       const Path& shortest,
                                                       const std::optional<FlowField>& known) const {
  Polyline way;
  Track rest;
  double length = 0;
  for (std::size_t i = 0; i < shortest.size() && length < longest_stretch_; ++i) {
    const PathPoint& point = shortest[i];
    const double over = point.distance - longest_stretch_;
    way.push_back(over > 0 ? between(point.position, way.back(), over / (point.distance - length))
                           : point.position);
    length = std::min(point.distance, longest_stretch_);
  }
  for (const PathPoint& point : shortest) {
    if (point.distance > length) rest.push_back({point.position, point.heading});
  }
  const bool is_known = known && distance(known->goal(), way.back()) < 1e-6 && known->pressure_at(start);
  std::optional<FlowField> field =
      is_known ? known : planner.flow_to(way.back(), {start, {}, way, most_squares_});
  std::optional<Course> course = course_in(std::move(field), planner, start, std::move(way), std::move(rest));
  // The flow likes wide ways, and a coarse mesh may have no narrow door, but it is not followed far round.
  return course && course->length_by_flow < kLongestDetour * length + 20 * size_ ? course : std::nullopt;
}

/// A course that crosses ahead of a mover, or changes while the vehicle is in its way, would spoil the timing
/// of giving way.
std::optional<FlowGuide::Course> FlowGuide::bent_round(std::span<const Mover> movers, const Planner& planner,
                                                       const Course& old, Vec2 start) const {
  const auto is_in_a_way = [&](Vec2 point) {
    return std::ranges::any_of(movers, [&](const Mover& mover) {
      return distance(FlowScope::way_of(mover).closest_to(point), point) < 2 * (mover.radius + size_);
    });
  };
  const auto meets_them = [&](const Path& path) {
    return std::ranges::any_of(path, is_in_a_way, &PathPoint::position);
  };
  const auto is_steady = [](const Mover& mover) { return mover.course_age >= 1 && !mover.has_turned; };
  if (is_in_a_way(start) || !meets_them(old.path) || !std::ranges::all_of(movers, is_steady))
    return std::nullopt;
  std::optional<Course> course =
      course_in(planner.flow_to(old.field.goal(), {start, movers, old.way, most_squares_}), planner, start,
                old.way, old.rest);
  return course && !meets_them(course->path) ? course : std::nullopt;
}

std::optional<FlowGuide::Course> FlowGuide::course_in(std::optional<FlowField> field, const Planner& planner,
                                                      Vec2 start, Polyline way, Track rest) const {
  const Polyline line = field ? field->course_from(start) : Polyline{};
  if (!field || line.size() < 2) return std::nullopt;
  Path path = path_along(line, limits_);
  // The mesh knows a cell only as open or shut, so in a tight door the course can miss the middle.
  const double at_ends = std::min(planner.clearance_at({start}, clearance_ + size_),
                                  planner.clearance_at({line.back()}, clearance_ + size_));
  if (planner.min_clearance(path) < std::min(clearance_, at_ends) - 1e-6) return std::nullopt;
  const double length = path.back().distance;
  if (!rest.empty()) {
    Track track;
    for (const PathPoint& point : path) track.push_back({point.position, point.heading});
    append(track, rest);
    path = time_track(track, limits_);
  }
  return Course{std::move(path), *std::move(field), std::move(way), std::move(rest), length};
}

}  // namespace wayfield
