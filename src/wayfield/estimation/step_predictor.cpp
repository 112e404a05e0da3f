#include "wayfield/estimation/step_predictor.hpp"

#include <utility>

namespace wayfield {
namespace {

/// Odometry that jumps further has been reset, unless the robot had time to drive there.
constexpr double kLongestStep = 20;   // m
constexpr double kLongestLeap = 500;  // m
constexpr double kBriskPace = 5;      // m/s
/// These are shares of a scan's points.
constexpr double kSurprise = 0.06;
constexpr double kSecondChoice = 0.03;
constexpr double kSlowestLearning = 0.002;
/// With no wheels to say otherwise, a sudden change of pace is little surprise.
constexpr double kWithoutOdometry = 0.3;
constexpr double kErrorPerQuartile = 1.5;

Pose2 scaled(const Pose2& step, double factor) { return {factor * step.position, factor * step.heading}; }

/// With heavy tails, as wheels do slip.
double surprise(const Guess& guess, const Pose2& step) {
  return kSurprise * std::log1p(guess.information().weigh(step_between(guess.pose, step)) / 2);
}

}  // namespace

Guess StepPredictor::Record::guess_at(const Pose2& step) const {
  return {step, kErrorPerQuartile * position + 0.05 * norm(step.position),
          kErrorPerQuartile * heading + 0.01 * norm(step.position) + 0.1 * std::abs(step.heading)};
}

void StepPredictor::Record::note(const Pose2& predicted, const Pose2& step) {
  // Ever more slowly, so that a stretch of bad matches does not loosen the hold on them.
  const double rate = std::max(0.5 / (10 + steps), kSlowestLearning);
  steps = std::min(steps + 1, 1000);
  const auto follow = [&](double& quartile, double error, double least) {
    quartile = std::max(quartile * (error > quartile ? 1 + 3 * rate : 1 - rate), least);
  };
  const Pose2 error = step_between(predicted, step);
  follow(position, norm(error.position), 0.005);
  follow(heading, std::abs(error.heading), 0.002);
}

Pose2 StepPredictor::Calibration::corrected(const Pose2& raw) const {
  const double determinant = length_length * turn_turn - squared(length_turn);
  const double veer = (turn_turn * length_underturn - length_turn * turn_underturn) / determinant;
  const double underturn = (length_length * turn_underturn - length_turn * length_underturn) / determinant;
  return {(1 + length_shortfall / length_length) * raw.position,
          (1 + underturn) * raw.heading + veer * raw.position.x};
}

void StepPredictor::Calibration::note(const Pose2& raw, const Pose2& step) {
  const Pose2 error = step_between(raw, step);
  const double length = raw.position.x;
  length_length += squared(length);
  length_turn += length * raw.heading;
  turn_turn += squared(raw.heading);
  length_shortfall += length * error.position.x;
  length_underturn += length * error.heading;
  turn_underturn += raw.heading * error.heading;
}

void StepPredictor::expect(const Sweep& sweep) {
  const double period = sweep.time - last_time_.value_or(sweep.time);
  // Stamps jitter and step back, so only a clear gap counts as one.
  const bool gap = usual_period_ > 0 && period > 1.6 * usual_period_;
  periods_ = gap ? std::min(period / usual_period_, kMostPeriodsCoasted) : 1;
  if (period > 1e-4 && period < 2) usual_period_ += (usual_period_ > 0 ? 0.05 : 1) * (period - usual_period_);
  coasting_ = coasting_record_.guess_at(scaled(last_step_, periods_));
  coasting_.position_error *= periods_;
  coasting_.heading_error *= periods_;

  odometry_.reset();
  if (sweep.odometry && last_odometry_) {
    raw_step_ = relative_to(*last_odometry_, *sweep.odometry);
    stalled_ = raw_step_.position == Vec2{} && raw_step_.heading == 0;
    // Odometry that is slower than the lidar catches up on what has been tracked already.
    if (!stalled_) raw_step_ = relative_to(std::exchange(moved_while_stalled_, {}), raw_step_);
    const double longest = gap ? std::clamp(kBriskPace * period, kLongestStep, kLongestLeap) : kLongestStep;
    if (norm(raw_step_.position) < longest && std::isfinite(raw_step_.heading))
      odometry_ = odometry_record_.guess_at(calibration_.corrected(raw_step_));
  }
  last_odometry_ = sweep.odometry;
  last_time_ = sweep.time;
}

Pose2 StepPredictor::velocity() const {
  return usual_period_ > 0 ? scaled(last_step_, 1 / usual_period_) : Pose2{};
}

double StepPredictor::surprise_at(const Pose2& step) const {
  if (!odometry_) return kWithoutOdometry * surprise(coasting_, step);
  // Odometry that does not change at all may have stalled.
  if (stalled_) return std::min(surprise(*odometry_, step), kWithoutOdometry * surprise(coasting_, step));
  // Some bases count the wheels' turns but not their sense.
  Guess reversed = *odometry_;
  reversed.pose.position = -reversed.pose.position;
  return std::min({surprise(*odometry_, step), kSecondChoice + surprise(coasting_, step),
                   2 * kSecondChoice + surprise(reversed, step)});
}

void StepPredictor::settle(const Pose2& step, bool measured) {
  if (leaps()) {
    last_step_ = {};
    return;
  }
  if (odometry_ && stalled_) moved_while_stalled_ = composed(moved_while_stalled_, step);
  // A robot that stands shows nothing of how well its moves are foreseen.
  if (measured && !(is_near(step, {}, 0.01, 0.005) && is_near(likeliest().pose, {}, 0.01, 0.005))) {
    coasting_record_.note(coasting_.pose, step);
    if (odometry_) odometry_record_.note(odometry_->pose, step);
    if (odometry_ &&
        is_near(odometry_->pose, step, 3 * odometry_->position_error, 3 * odometry_->heading_error))
      calibration_.note(raw_step_, step);
  }
  // With nothing to go by, it does not coast for ever.
  last_step_ = scaled(step, (measured || odometry_ ? 1 : 0.8) / periods_);
  // The way over a long gap says nothing of the pace at its end.
  if (odometry_ && follows_long_gap()) last_step_ = {};
}

}  // namespace wayfield
