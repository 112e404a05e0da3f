#include "wayfield/estimation/air_filter.hpp"

#include "wayfield/core/vehicle.hpp"

namespace wayfield {
namespace {

// Standard deviations of a reading, and of what changes in a second.
constexpr double kPositionNoise = 1;  // m
constexpr double kHeadingNoise = to_radians(0.5);
constexpr double kPositionWander = 0.15;  // m
constexpr double kGustWander = 0.4;       // m/s
constexpr double kHeadingWander = to_radians(0.2);
constexpr double kGainWander = 0.001;
constexpr double kLongestGap = 1.5;   // s
constexpr double kMeanWindTime = 60;  // s

}  // namespace

std::pair<double, double> AirFilter::Doubt::advance(double lever, double value_noise, double cause_noise,
                                                    double reading_noise) {
  value += lever * (2 * shared + lever * cause) + value_noise;
  shared += lever * cause;
  cause += cause_noise;
  const double value_gain = value / (value + reading_noise);
  const double cause_gain = shared / (value + reading_noise);
  cause -= cause_gain * shared;
  shared *= 1 - value_gain;
  value *= 1 - value_gain;
  return {value_gain, cause_gain};
}

void AirFilter::update(double time, const AirData& data) {
  const double step = time - std::exchange(time_, time);
  const AirData before = std::exchange(last_, data);
  // Over a long gap the model says nothing of the pose, and would blame the wind and the turn rate.
  if (!(step < kLongestGap)) {
    pose_ = data.pose;
    heading_doubt_ = {squared(kHeadingNoise), 0, heading_doubt_.cause};
    position_doubt_ = {squared(kPositionNoise), 0, position_doubt_.cause + 1};
    return;
  }
  const double airspeed = (before.airspeed + data.airspeed) / 2;
  const double formula = step * kGravity * std::tan((before.bank + data.bank) / 2) / airspeed;
  const double heading = pose_.heading + turn_gain_ * formula;
  const double heading_error = wrapped(data.pose.heading - heading);
  const auto [to_heading, to_gain] = heading_doubt_.advance(
      formula, step * squared(kHeadingWander), step * squared(kGainWander), squared(kHeadingNoise));
  turn_gain_ = std::clamp(turn_gain_ + to_gain * heading_error, 0.7, 1.3);

  const Vec2 position = pose_.position + step * (airspeed * direction((pose_.heading + heading) / 2) + wind_);
  const Vec2 error = data.pose.position - position;
  const auto [to_position, to_wind] = position_doubt_.advance(
      step, step * squared(kPositionWander), step * squared(kGustWander), squared(kPositionNoise));
  pose_ = {position + to_position * error, wrapped(heading + to_heading * heading_error)};
  wind_ = wind_ + to_wind * error;
  age_ += step;
  mean_wind_ = between(mean_wind_, wind_, std::min(step / std::min(age_ / 2, kMeanWindTime), 1.0));
}

}  // namespace wayfield
