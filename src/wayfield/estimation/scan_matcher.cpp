#include "wayfield/estimation/scan_matcher.hpp"

namespace wayfield {
namespace {

constexpr double kWidestTolerance = 0.3;    // m
constexpr double kClosestTolerance = 0.08;  // m
/// More than a lidar's noise, since the errors of neighbouring points go together.
constexpr double kPointError = 0.05;  // m
constexpr int kMostSteps = 20;
constexpr double kUsualRange = 5;   // m
constexpr double kSettled = 0.001;  // m

}  // namespace

Match match(const SurfaceMap& map, const SurfacePoints& points, const Guess& guess, Trust trust) {
  Match found{guess.pose};
  if (points.empty()) return found;
  const Information prior = squared(kPointError) * guess.information();
  double tolerance = std::clamp(1.5 * (guess.position_error + kUsualRange * guess.heading_error),
                                kClosestTolerance, kWidestTolerance);
  Pairing pairing(map, points, guess.pose.position);
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const MatchSums sums = match_sums(pairing, found.pose, tolerance, trust);
    const Pose2 back = prior.times(step_between(found.pose, guess.pose));
    const Pose2 step = InformationRoot(sums.information + prior)
                           .solve({sums.pull.position + back.position, sums.pull.heading + back.heading});
    found = {stepped(found.pose, step), sums.fit / static_cast<double>(points.size()),
             (1 / squared(kPointError)) * sums.information,
             sums.support / static_cast<double>(points.size())};
    const double moved = norm(step.position) + kUsualRange * std::abs(step.heading);
    if (tolerance == kClosestTolerance && moved < kSettled) break;
    if (moved < tolerance / 10) tolerance = std::max(tolerance / 2, kClosestTolerance);
  }
  return found;
}

}  // namespace wayfield
