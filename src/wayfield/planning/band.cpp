#include "wayfield/planning/band.hpp"

#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/bending.hpp"
#include "wayfield/planning/cross_section.hpp"

namespace wayfield {
namespace {

constexpr int kMaxRounds = 24;
constexpr double kLeastSpacing = 0.5;
constexpr double kSpacingPerRadius = 0.85;
constexpr double kMostSag = 0.35;         // Of a chord between knots, round an obstacle.
constexpr double kMostTurnPerKnot = 0.5;  // rad
constexpr double kClearanceSlope = 0.15;
constexpr double kPlay = 0.3;
constexpr double kPlayPerRoom = 0.05;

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
        start_clearance_(clearance_leaving(line.front(), ends.start.value_or(Vec2{}))),
        goal_clearance_(clearance_leaving(line.back(), -ends.goal.value_or(Vec2{}))),
        knots_(line.begin(), line.end()) {}

  Polyline relax() && {
    bool uneven = true;
    for (int round = 0; round < kMaxRounds; ++round) {
      if (uneven) respace();
      if (knots_.size() < 3) break;
      measure_turns();
      bound_offsets();
      solver_.solve(nodes_, options_.stiffness, {ends_.start.has_value(), ends_.goal.has_value()});
      const auto [largest_move, largest_stretch] = move();
      if (largest_move < 0.35) break;
      uneven = largest_stretch > 0.3;
    }
    return std::move(knots_);
  }

 private:
  /// A route that must leave toward an obstacle needs some of its clearance to turn in.
  [[nodiscard]] double clearance_leaving(Vec2 end, Vec2 heading) const {
    return std::min(rough_clearance(field_, end),
                    rough_clearance(field_, end + 0.5 * options_.stiffness * heading));
  }

  /// Knots are dense where an obstacle could poke between them, and near an end whose heading is given.
  [[nodiscard]] double spacing_at(Vec2 point) const {
    const double clearance = rough_clearance(field_, point);
    const double radius = options_.preferred_radius;
    const double bend = std::min(clearance, radius);
    double spacing = std::min(kSpacingPerRadius * bend, std::sqrt(8 * kMostSag * bend));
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

  /// How far a knot must be from an obstacle for both its chords to keep `clearance`.
  [[nodiscard]] double knot_radius(std::size_t i, double clearance) const {
    return std::sqrt(squared(clearance) + squared(std::max(nodes_[i - 1].to_next, nodes_[i].to_next) / 2));
  }

  /// A squeeze counts for a way to either side, so that a row of posts reads as a wall.
  void lower_aims_near(std::size_t knot, double aim) {
    const auto is_near = [&](std::size_t i) {
      return squared_norm(knots_[i] - knots_[knot]) <= squared(1.2 * aim);
    };
    for (std::size_t i = knot; i > 0 && is_near(i); --i) aims_[i] = std::min(aims_[i], aim);
    for (std::size_t i = knot; i < knots_.size() && is_near(i); ++i) aims_[i] = std::min(aims_[i], aim);
  }

  /// Each knot aims for the preferred clearance, but gains on that of a nearby squeeze or end only slowly.
  /// Taking all the room between two squeezes would trace the ridge, with its sharp corners, for no gain.
  void bound_offsets() {
    const std::size_t last = knots_.size() - 1;
    const double least = options_.safe_radius + spare_;
    const double most = options_.preferred_radius + spare_;
    sections_.clear();
    aims_.assign(knots_.size(), most);
    aims_.front() = start_clearance_ + spare_;
    aims_.back() = goal_clearance_ + spare_;
    // Some play about the middle of a passage, or the route would trace every step of its walls. A single
    // door that has the preferred room needs none.
    const auto with_play = [&](double best, bool passage) {
      const double play = kPlay + kPlayPerRoom * (best - least);
      if (best == kInfinity) return best;
      return best - (passage ? play : std::min(play, std::max(most - best, 0.0) + spare_));
    };
    double squeezed_for = 0;
    double free_for = kInfinity;
    for (std::size_t i = 1; i < last; ++i) {
      const double best =
          sections_.emplace_back(field_, knots_[i], normals_[i], knot_radius(i, most)).best_clearance();
      free_for += nodes_[i - 1].to_next;
      squeezed_for = free_for > 2 * most ? 0 : squeezed_for + nodes_[i - 1].to_next;
      if (with_play(best, true) < most) {
        lower_aims_near(i, with_play(best, squeezed_for > 1.2 * most));
        free_for = 0;
      }
      aims_[i] = std::min(aims_[i], aims_[i - 1] + kClearanceSlope * nodes_[i - 1].to_next);
    }
    for (std::size_t i = last - 1; i > 0; --i) {
      aims_[i] = std::min(aims_[i], aims_[i + 1] + kClearanceSlope * nodes_[i].to_next);
      const CrossSection& section = sections_[i - 1];
      const double roomy = std::min(knot_radius(i, aims_[i]), with_play(section.best_clearance(), false));
      const auto [low, high] = section.offsets_keeping(std::max(roomy, knot_radius(i, least)));
      nodes_[i].low = low;
      nodes_[i].high = high;
    }
  }

  void measure_turns() {
    const std::size_t last = knots_.size() - 1;
    Vec2 before;
    for (std::size_t i = 0; i < last; ++i) {
      BendingNode& node = nodes_[i];
      node.to_next = std::max(distance(knots_[i], knots_[i + 1]), 1e-6);
      const Vec2 after = (knots_[i + 1] - knots_[i]) / node.to_next;
      if (i == 0) before = ends_.start.value_or(after);
      node.turn = turn_between(before, after);
      normals_[i] = left_of(before + after) / std::max(norm(before + after), 1e-6);
      before = after;
    }
    nodes_[last].turn = turn_between(before, ends_.goal.value_or(before));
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
  std::vector<CrossSection> sections_;
  std::vector<double> aims_;
  BendingSolver solver_;
};

}  // namespace

Polyline relax_band(const DistanceField& field, std::span<const Vec2> line, const EndDirections& ends,
                    const BandOptions& options) {
  return Band(field, line, ends, options).relax();
}

}  // namespace wayfield
