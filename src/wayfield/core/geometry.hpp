#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>
#include <vector>

namespace wayfield {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

constexpr double to_radians(double degrees) { return degrees * kPi / 180; }
constexpr double to_degrees(double radians) { return radians * 180 / kPi; }
constexpr double squared(double value) { return value * value; }

/// The same angle within [-pi, pi].
inline double wrapped(double angle) {
  return std::abs(angle) <= kPi ? angle : std::remainder(angle, 2 * kPi);
}

/// In radians, within half a turn of 0, from any number of degrees.
inline double heading_from(double degrees) { return to_radians(std::remainder(degrees, 360)); }

struct Vec2 {
  double x = 0;
  double y = 0;

  friend bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(double factor, Vec2 a) { return {factor * a.x, factor * a.y}; }
constexpr Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr double squared_norm(Vec2 a) { return dot(a, a); }
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
constexpr Vec2 between(Vec2 a, Vec2 b, double share) { return a + share * (b - a); }
inline double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return norm(a - b); }
inline Vec2 unit(Vec2 a) { return a / norm(a); }
inline Vec2 direction(double heading) { return {std::cos(heading), std::sin(heading)}; }
inline double heading_of(Vec2 a) { return std::atan2(a.y, a.x); }
inline double angle_between(Vec2 from, Vec2 to) { return std::atan2(cross(from, to), dot(from, to)); }

/// `a`, turned by the angle of the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) { return a.x * turn + a.y * left_of(turn); }

struct Pose2 {
  Vec2 position;
  double heading = 0;  ///< rad, anticlockwise from +x
};

/// Straight from one to the other, turning evenly the short way round.
inline Pose2 interpolated(const Pose2& from, const Pose2& to, double share) {
  return {between(from.position, to.position, share),
          wrapped(from.heading + share * wrapped(to.heading - from.heading))};
}

struct Segment {
  Vec2 from;
  Vec2 to;

  [[nodiscard]] Vec2 closest_to(Vec2 point) const {
    const Vec2 along = to - from;
    const double reach = dot(point - from, along);
    if (reach <= 0) return from;
    return reach >= dot(along, along) ? to : between(from, to, reach / dot(along, along));
  }
};

/// An axis-aligned rectangle.
struct Box {
  Vec2 low;
  Vec2 high;

  [[nodiscard]] Vec2 closest_to(Vec2 point) const {
    return {std::min(std::max(point.x, low.x), high.x), std::min(std::max(point.y, low.y), high.y)};
  }
};

using Polyline = std::vector<Vec2>;
using Polygon = std::vector<Vec2>;  ///< The last corner joins the first.

double length_of(std::span<const Vec2> polyline);
Box bounds_of(std::span<const Vec2> points);
bool contains(std::span<const Vec2> polygon, Vec2 point);
/// 0 inside the polygon.
double gap_to(std::span<const Vec2> polygon, Vec2 point);
/// Whether each passes through the other, and does not merely touch it.
bool crosses(Segment a, Segment b);

/// The closest pair of points, from the first shape to the box. They coincide where the two overlap.
Segment shortest_link(Segment segment, const Box& box);
Segment shortest_link(std::span<const Vec2> polygon, const Box& box);

}  // namespace wayfield
