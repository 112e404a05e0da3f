#include "wayfield/planning/spline.hpp"

namespace wayfield {
namespace {

struct Knot {
  double chord = 0;  ///< To the next knot.
  Vec2 along;        ///< Unit vector to the next knot.
  Vec2 tangent;
  double coupling = 0;  ///< To the next tangent, after elimination.
};

/// The tangents that make the second derivative continuous, by the Thomas algorithm.
std::vector<Knot> fit(std::span<const Vec2> points, std::optional<Vec2> start, std::optional<Vec2> goal) {
  const std::size_t last = points.size() - 1;
  std::vector<Knot> knots(points.size());
  for (std::size_t i = 0; i < last; ++i) {
    knots[i].chord = distance(points[i], points[i + 1]);
    knots[i].along = (points[i + 1] - points[i]) / knots[i].chord;
  }
  knots[0].tangent = start.value_or(1.5 * knots[0].along);
  knots[0].coupling = start ? 0 : 0.5;
  for (std::size_t i = 1; i < last; ++i) {
    const Knot& before = knots[i - 1];
    Knot& knot = knots[i];
    const double inverse = 1 / (2 * (before.chord + knot.chord) - knot.chord * before.coupling);
    knot.coupling = before.chord * inverse;
    knot.tangent =
        inverse * (3 * (knot.chord * before.along + before.chord * knot.along) - knot.chord * before.tangent);
  }
  const Knot& before = knots[last - 1];
  knots[last].tangent = goal.value_or((3 * before.along - before.tangent) / (2 - before.coupling));
  for (std::size_t i = last; i-- > 0;)
    knots[i].tangent = knots[i].tangent - knots[i].coupling * knots[i + 1].tangent;
  return knots;
}

}  // namespace

Track sample_spline(std::span<const Vec2> points, std::optional<Vec2> start_direction,
                    std::optional<Vec2> goal_direction) {
  // A curve far smaller than a cell needs few samples to stay within a hair of its chords.
  constexpr double kFineTurn = to_radians(5);
  constexpr double kCoarseTurn = to_radians(15);
  constexpr double kSag = 0.006;
  constexpr double kMostSamples = 100;
  const std::vector<Knot> knots = fit(points, start_direction, goal_direction);
  Track track;
  track.reserve(2 * points.size());
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Knot& knot = knots[i];
    const Vec2 square = 3 * knot.along - 2 * knot.tangent - knots[i + 1].tangent;
    const Vec2 cube = knot.tangent + knots[i + 1].tangent - 2 * knot.along;
    // The second derivative is linear, so the span turns fastest at one of its ends.
    const double turn =
        2 * std::max(std::abs(cross(knot.along, square)), std::abs(cross(knot.along, square + 3 * cube)));
    const double for_sag = std::sqrt(turn * knot.chord / (8 * kSag));
    const int samples = 1 + static_cast<int>(std::min(
                                kMostSamples, std::clamp(for_sag, turn / kCoarseTurn, turn / kFineTurn)));
    for (int sample = 0; sample < samples; ++sample) {
      const double t = static_cast<double>(sample) / samples;
      track.push_back({points[i] + knot.chord * t * (knot.tangent + t * (square + t * cube)),
                       heading_of(knot.tangent + t * (2 * square + 3 * t * cube))});
    }
  }
  track.push_back({points.back(), heading_of(knots.back().tangent)});
  return track;
}

}  // namespace wayfield
