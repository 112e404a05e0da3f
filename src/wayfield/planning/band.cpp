#include "wayfield/planning/band.hpp"

#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/bending.hpp"
#include "wayfield/planning/cross_section.hpp"

namespace wayfield {
namespace {

constexpr int kMaxRounds = 10;
constexpr double kLeastSpacing = 0.5;
constexpr double kSpacingPerRadius = 0.6;
constexpr double kMostTurnPerKnot = 0.5;  // rad
/// How fast the route draws away from a wall that it starts or ends beside.
constexpr double kDepartureSlope = 0.35;

/// 2 sin(angle / 2), which is near the angle and needs no trigonometry.
double turn_between(Vec2 from, Vec2 to) { return std::copysign(distance(from, to), cross(from, to)); }

class Band {
 public:
  Band(const DistanceField& field, std::span<const Vec2> line, const EndDirections& ends,
       const BandOptions& options)
      : field_(field),
        ends_(ends),
        options_(options),
        // The spare covers the spline's bulge and the error of a cross-section.
        spare_(0.1 + 0.01 * options.preferred_radius),
        start_clearance_(rough_clearance(line.front())),
        goal_clearance_(rough_clearance(line.back())),
        knots_(line.begin(), line.end()) {}

  Polyline relax() && {
    bool uneven = true;
    for (int round = 0; round < kMaxRounds; ++round) {
      if (uneven) respace();
      if (knots_.size() < 3) break;
      measure();
      solver_.solve(nodes_, options_.stiffness, {ends_.start.has_value(), ends_.goal.has_value()});
      const auto [largest_move, largest_stretch] = move();
      if (largest_move < 0.25) break;
      uneven = largest_stretch > 0.3;
    }
    return std::move(knots_);
  }

 private:
  [[nodiscard]] double rough_clearance(Vec2 point) const {
    if (!field_.holds(point)) return 0;
    return distance(point, square_of(field_.nearest_blocked(cell_at(point))).closest_to(point));
  }

  /// Knots are dense where an obstacle could poke between them, and near an end whose heading is given.
  [[nodiscard]] double spacing_at(Vec2 point) const {
    const double clearance = rough_clearance(point);
    const double radius = options_.preferred_radius;
    double spacing = kSpacingPerRadius * std::min(clearance, radius);
    if (clearance > radius)
      spacing = std::max(spacing, 0.7 * std::sqrt(squared(clearance) - squared(radius)));
    const auto near = [&](Vec2 end) { return 0.3 * options_.stiffness + 0.4 * distance(point, end); };
    if (ends_.start) spacing = std::min(spacing, near(knots_.front()));
    if (ends_.goal) spacing = std::min(spacing, near(knots_.back()));
    return std::max(spacing, kLeastSpacing);
  }

  void respace() {
    Polyline spaced{knots_.front()};
    spaced.reserve(knots_.size() + 64);
    double spacing = spacing_at(knots_.front());
    double to_go = spacing;
    double turned = 0;
    Vec2 heading;
    for (std::size_t i = 1; i < knots_.size(); ++i) {
      const double length = distance(knots_[i - 1], knots_[i]);
      if (length == 0) continue;
      const Vec2 along = (knots_[i] - knots_[i - 1]) / length;
      if (i > 1) turned += distance(heading, along);
      heading = along;
      if (turned > kMostTurnPerKnot && to_go < spacing / 2) to_go = 0;
      for (; to_go < length; to_go += spacing) {
        spaced.push_back(knots_[i - 1] + to_go * along);
        spacing = std::min(spacing_at(spaced.back()), 2 * spacing);
        turned = 0;
      }
      to_go -= length;
    }
    if (spaced.size() > 1 && to_go > spacing / 2) spaced.pop_back();
    spaced.push_back(knots_.back());
    knots_ = std::move(spaced);
    nodes_.assign(knots_.size(), {});
    normals_.resize(knots_.size());
  }

  /// The offsets at which a knot's two chords keep the clearance that can be had there.
  [[nodiscard]] CrossSection::Interval room_for(std::size_t i, double from_start, double to_goal) const {
    const double ramp = std::min(start_clearance_ + kDepartureSlope * from_start,
                                 goal_clearance_ + kDepartureSlope * to_goal);
    const double wanted = std::max(std::min(options_.preferred_radius, ramp), options_.safe_radius) + spare_;
    const double half_chord = std::max(nodes_[i - 1].to_next, nodes_[i].to_next) / 2;
    const double radius = std::sqrt(squared(wanted) + squared(half_chord));
    const CrossSection section(field_, knots_[i], normals_[i], radius);
    const double best = section.best_clearance();
    if (best == kInfinity) return section.offsets_keeping(radius);
    // Some play about the middle of a passage, or the route would trace every step of its walls.
    const double extra =
        std::max(best - std::sqrt(squared(options_.safe_radius + spare_) + squared(half_chord)), 0.0);
    return section.offsets_keeping(std::min(radius, best - std::min(0.4 * extra, 0.3 + 0.05 * extra)));
  }

  void measure() {
    const std::size_t last = knots_.size() - 1;
    double length = 0;
    Vec2 before;
    for (std::size_t i = 0; i < last; ++i) {
      BendingNode& node = nodes_[i];
      node.to_next = std::max(distance(knots_[i], knots_[i + 1]), 1e-6);
      length += node.to_next;
      const Vec2 after = (knots_[i + 1] - knots_[i]) / node.to_next;
      if (i == 0) before = ends_.start.value_or(after);
      node.turn = turn_between(before, after);
      normals_[i] = left_of(before + after) / std::max(norm(before + after), 1e-6);
      before = after;
    }
    nodes_[last].turn = turn_between(before, ends_.goal.value_or(before));

    double along = 0;
    for (std::size_t i = 1; i < last; ++i) {
      along += nodes_[i - 1].to_next;
      const auto [low, high] = room_for(i, along, length - along);
      nodes_[i].low = low;
      nodes_[i].high = high;
    }
  }

  /// Returns the largest move of a knot and the largest change of a chord, as shares of the chord.
  std::pair<double, double> move() {
    double largest_move = 0;
    double largest_stretch = 0;
    for (std::size_t i = 1; i < knots_.size(); ++i) {
      const double chord = nodes_[i - 1].to_next;
      knots_[i] = knots_[i] + nodes_[i].offset * normals_[i];
      largest_move = std::max(largest_move, std::abs(nodes_[i].offset) / chord);
      largest_stretch = std::max(largest_stretch, std::abs(distance(knots_[i - 1], knots_[i]) / chord - 1));
    }
    return {largest_move, largest_stretch};
  }

  const DistanceField& field_;
  EndDirections ends_;
  BandOptions options_;
  double spare_;
  double start_clearance_;
  double goal_clearance_;
  Polyline knots_;
  std::vector<Vec2> normals_;
  std::vector<BendingNode> nodes_;
  BendingSolver solver_;
};

}  // namespace

Polyline relax_band(const DistanceField& field, std::span<const Vec2> line, const EndDirections& ends,
                    const BandOptions& options) {
  return Band(field, line, ends, options).relax();
}

}  // namespace wayfield
