#pragma once

#include <array>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// The inverse of a pose's covariance: a symmetric matrix over x, y and the heading h.
struct Information {
  double xx = 0, xy = 0, yy = 0, xh = 0, yh = 0, hh = 0;

  /// From standard deviations.
  static Information of(double position, double heading) {
    return {.xx = 1 / squared(position), .yy = 1 / squared(position), .hh = 1 / squared(heading)};
  }

  friend Information operator+(const Information& a, const Information& b) {
    return {a.xx + b.xx, a.xy + b.xy, a.yy + b.yy, a.xh + b.xh, a.yh + b.yh, a.hh + b.hh};
  }
  friend Information operator*(double factor, const Information& a) {
    return {factor * a.xx, factor * a.xy, factor * a.yy, factor * a.xh, factor * a.yh, factor * a.hh};
  }

  /// Steps in a pose are given as a Pose2 too.
  [[nodiscard]] Pose2 times(const Pose2& step) const {
    const auto [x, y] = step.position;
    return {{xx * x + xy * y + xh * step.heading, xy * x + yy * y + yh * step.heading},
            xh * x + yh * y + hh * step.heading};
  }
  /// The square of a step's length, in standard deviations.
  [[nodiscard]] double weigh(const Pose2& step) const {
    const Pose2 pull = times(step);
    return dot(pull.position, step.position) + pull.heading * step.heading;
  }
  /// The same, for axes turned anticlockwise by `angle`.
  [[nodiscard]] Information in_axes_at(double angle) const;
  /// With a further, independent error that `other` describes.
  [[nodiscard]] Information blurred_by(const Information& other) const;
  /// The variance of the position along its worst direction, whatever the heading is.
  [[nodiscard]] double worst_variance() const;
};

/// The upper triangular root R of an information matrix, which is RᵀR. The matrix must be positive definite.
class InformationRoot {
 public:
  explicit InformationRoot(const Information& information);

  /// By rows.
  [[nodiscard]] std::array<double, 9> matrix() const { return {xx_, xy_, xh_, 0, yy_, yh_, 0, 0, hh_}; }
  /// The step that the information turns into `pull`.
  [[nodiscard]] Pose2 solve(const Pose2& pull) const;
  /// Turns three standard normal numbers into a draw with the covariance.
  [[nodiscard]] Pose2 colour(const Pose2& white) const;

 private:
  double xx_, xy_, xh_, yy_, yh_, hh_;
};

/// From one pose to another, along the axes that both are given in.
inline Pose2 step_between(const Pose2& from, const Pose2& to) {
  return {to.position - from.position, wrapped(to.heading - from.heading)};
}
inline Pose2 stepped(const Pose2& pose, const Pose2& step) {
  return {pose.position + step.position, wrapped(pose.heading + step.heading)};
}

}  // namespace wayfield
