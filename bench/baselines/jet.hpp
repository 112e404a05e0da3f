#pragma once

#include <Eigen/Core>
#include <cmath>

namespace wayfield::bench {

/// A value with its first and second derivatives by the seven variables of one step of a flight.
struct Jet {
  using Slope = Eigen::Matrix<double, 7, 1>;
  using Curvature = Eigen::Matrix<double, 7, 7>;

  double value = 0;
  Slope slope = Slope::Zero();
  Curvature curvature = Curvature::Zero();

  /// The chain rule, given a function's value and derivatives here.
  [[nodiscard]] Jet through(double result, double first, double second) const {
    return {result, first * slope, first * curvature + second * slope * slope.transpose()};
  }
};

inline double value_of(const Jet& a) { return a.value; }

inline Jet operator+(const Jet& a, const Jet& b) {
  return {a.value + b.value, a.slope + b.slope, a.curvature + b.curvature};
}
inline Jet operator*(double a, const Jet& b) { return {a * b.value, a * b.slope, a * b.curvature}; }
inline Jet operator*(const Jet& a, const Jet& b) {
  const Jet::Curvature mixed = a.slope * b.slope.transpose();
  return {a.value * b.value, a.value * b.slope + b.value * a.slope,
          a.value * b.curvature + b.value * a.curvature + mixed + mixed.transpose()};
}
inline Jet operator+(const Jet& a, double b) { return {a.value + b, a.slope, a.curvature}; }
inline Jet operator-(const Jet& a, double b) { return a + -b; }
inline Jet operator-(const Jet& a, const Jet& b) { return a + -1.0 * b; }
inline Jet operator/(const Jet& a, const Jet& b) {
  const double inverse = 1 / b.value;
  return a * b.through(inverse, -inverse * inverse, 2 * inverse * inverse * inverse);
}

inline Jet sin(const Jet& a) { return a.through(std::sin(a.value), std::cos(a.value), -std::sin(a.value)); }
inline Jet cos(const Jet& a) { return a.through(std::cos(a.value), -std::sin(a.value), -std::cos(a.value)); }
inline Jet tan(const Jet& a) {
  const double result = std::tan(a.value);
  return a.through(result, 1 + result * result, 2 * result * (1 + result * result));
}
inline Jet sqrt(const Jet& a) {
  const double root = std::sqrt(a.value);
  return a.through(root, 0.5 / root, -0.25 / (root * a.value));
}

}  // namespace wayfield::bench
