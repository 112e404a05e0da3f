#include "wayfield/planning/flow_field.hpp"

#include "wayfield/core/polyline.hpp"
#include "wayfield/planning/flow.hpp"

namespace wayfield {
namespace {

bool stays_on(const FlowMesh& mesh, Vec2 from, Vec2 to) {
  const int steps = 1 + static_cast<int>(2 * distance(from, to));
  for (int step = 1; step < steps; ++step) {
    if (mesh.leaf_at(cell_at(between(from, to, static_cast<double>(step) / steps))) < 0) return false;
  }
  return true;
}

/// From a point to the middle of the flow that crosses the line from `point - across` to `point + across`.
/// Bare streamlines keep to a wall once they are near one, and spread a small error out where the stream
/// widens.
Vec2 lift_at(const Flow& flow, Vec2 point, Vec2 across) {
  constexpr int kProbes = 6;
  Vec2 moment;
  double total = 0;
  for (const double side : {-1.0, 1.0}) {
    for (int probe = 0; probe < kProbes; ++probe) {
      const double share = (probe + 0.5) / kProbes;
      const Vec2 offset = side * share * across;
      const int leaf = flow.mesh().leaf_at(cell_at(point + offset));
      if (leaf < 0 || !flow.reaches(leaf)) break;
      const double weight = (1 - squared(share)) * std::max(cross(flow.velocity(leaf), across), 0.0);
      moment = moment + weight * offset;
      total += weight;
    }
  }
  return total > 0 ? moment / total : Vec2{};
}

/// The streamline's point `lookahead` on, or a nearer one if a corner hides that, lifted toward the stream's
/// middle.
std::optional<Vec2> aim_from(const Flow& flow, Vec2 point, double lookahead) {
  const Polyline points = flow.streamline(point, lookahead);
  if (points.size() < 2) return points.empty() ? std::nullopt : std::optional(point);
  const MeasuredPolyline line(points);
  // From outside the mesh, it is the view from where the streamline enters that counts.
  const bool outside = flow.mesh().leaf_at(cell_at(point)) < 0;
  const double entry = outside ? line.distance_to_vertex(1) : 0;
  while (lookahead > 1 &&
         !stays_on(flow.mesh(), line.at(entry), line.at(std::min(entry + lookahead, line.length()))))
    lookahead /= 2;
  const Vec2 aim = line.at(std::min(entry + lookahead, line.length()));
  if (entry + lookahead >= line.length()) return aim;
  const Vec2 lifted = aim + lift_at(flow, aim, left_of(aim - line.at(entry)));
  return stays_on(flow.mesh(), line.at(entry), lifted) ? lifted : aim;
}

}  // namespace

FlowField::FlowField(std::shared_ptr<const Flow> flow, const GridFrame& frame, double lookahead)
    : flow_(std::move(flow)), frame_(frame), lookahead_(std::max(lookahead / frame.resolution(), 1.0)) {}

Vec2 FlowField::goal() const { return frame_.map_from_grid(flow_->goal()); }

std::optional<double> FlowField::pressure_at(Vec2 position) const {
  const int leaf = flow_->leaf_near(frame_.grid_from_map(position));
  return leaf < 0 ? std::nullopt : std::optional(flow_->pressure(leaf));
}

std::optional<Vec2> FlowField::direction_at(Vec2 position) const {
  const Vec2 point = frame_.grid_from_map(position);
  const std::optional<Vec2> aim = aim_from(*flow_, point, lookahead_);
  if (!aim) return std::nullopt;
  return distance(*aim, point) < 1e-6 ? Vec2{} : unit(frame_.map_from_grid(*aim) - position);
}

Polyline FlowField::course_from(Vec2 position, double longest) const {
  constexpr double kStepsPerLookahead = 5;
  /// Chords could in principle go round for ever, where the streamline cannot.
  constexpr int kMostStepsAtOnePressure = 2000;
  Polyline course{frame_.grid_from_map(position)};
  double lowest = kInfinity;
  int steps_since = 0;
  for (double length = 0; length * frame_.resolution() < longest;) {
    const Vec2 at = course.back();
    const std::optional<Vec2> aim = aim_from(*flow_, at, lookahead_);
    if (!aim) return {};
    const double gap = distance(*aim, at);
    const double step = std::min(lookahead_ / kStepsPerLookahead, gap / 2);
    const double pressure = flow_->pressure(flow_->leaf_near(at));
    steps_since = pressure < lowest ? 0 : steps_since + 1;
    lowest = std::min(lowest, pressure);
    if (distance(at, flow_->goal()) <= lookahead_ / kStepsPerLookahead) {
      extend(course, flow_->goal());
      break;
    }
    if (step == 0 || steps_since > kMostStepsAtOnePressure) {
      extend(course, flow_->streamline(at));
      break;
    }
    course.push_back(between(at, *aim, step / gap));
    length += step;
  }
  return frame_.all_in_map(std::move(course));
}

Polyline FlowField::streamline_from(Vec2 position) const {
  return frame_.all_in_map(flow_->streamline(frame_.grid_from_map(position)));
}

}  // namespace wayfield
