#include "wayfield/estimation/information.hpp"

namespace wayfield {

Information Information::in_axes_at(double angle) const {
  const Vec2 x = direction(angle);
  const Vec2 y = left_of(x);
  const Pose2 pull_x = times({x});
  const Pose2 pull_y = times({y});
  return {dot(pull_x.position, x), dot(pull_x.position, y), dot(pull_y.position, y),
          pull_x.heading,          pull_y.heading,          hh};
}

Information Information::blurred_by(const Information& other) const {
  // (A⁻¹ + B⁻¹)⁻¹ = A (A + B)⁻¹ B, which needs no inverse of A.
  const InformationRoot both(*this + other);
  const auto column = [&](const Pose2& axis) { return times(both.solve(other.times(axis))); };
  const Pose2 x = column({{1, 0}});
  const Pose2 y = column({{0, 1}});
  return {x.position.x, x.position.y, y.position.y, x.heading, y.heading, column({{}, 1}).heading};
}

double Information::worst_variance() const {
  if (hh <= 0) return kInfinity;
  const double a = xx - xh * xh / hh;
  const double b = xy - xh * yh / hh;
  const double c = yy - yh * yh / hh;
  const double least = (a + c) / 2 - std::sqrt(squared((a - c) / 2) + b * b);
  return least > 0 ? 1 / least : kInfinity;
}

InformationRoot::InformationRoot(const Information& information) {
  // Round-off in a sum of floats can leave a pivot just under 0.
  const auto root = [](double pivot, double diagonal) { return std::sqrt(std::max(pivot, 1e-6 * diagonal)); };
  xx_ = std::sqrt(information.xx);
  xy_ = information.xy / xx_;
  xh_ = information.xh / xx_;
  yy_ = root(information.yy - xy_ * xy_, information.yy);
  yh_ = (information.yh - xy_ * xh_) / yy_;
  hh_ = root(information.hh - xh_ * xh_ - yh_ * yh_, information.hh);
}

Pose2 InformationRoot::solve(const Pose2& pull) const {
  const double x = pull.position.x / xx_;
  const double y = (pull.position.y - xy_ * x) / yy_;
  return colour({{x, y}, (pull.heading - xh_ * x - yh_ * y) / hh_});
}

Pose2 InformationRoot::colour(const Pose2& white) const {
  const double heading = white.heading / hh_;
  const double y = (white.position.y - yh_ * heading) / yy_;
  return {{(white.position.x - xy_ * y - xh_ * heading) / xx_, y}, heading};
}

}  // namespace wayfield
