#include "wayfield/simulation/true_aircraft.hpp"

namespace wayfield {
namespace {

constexpr double kGustTime = 10;        // s over which a gust is forgotten
constexpr double kSpeedLoopTime = 0.8;  // s
constexpr double kLongestStep = 0.03;   // s

Vec2 normal_vector(Random& random) { return {random.normal(), random.normal()}; }

}  // namespace

TrueAircraft::TrueAircraft(const FlightScenario& scenario, std::uint64_t seed)
    : scenario_(scenario),
      air_(seed, 11),
      sensors_(seed, 12),
      turn_gain_(1 + scenario.faults.turn_rate_error * (2 * air_.uniform() - 1)),
      gust_(scenario.gust * normal_vector(air_)),
      state_{scenario.mission.start, 0, scenario.aircraft.airspeed} {}

void TrueAircraft::fly(const AirCommand& command, double duration) {
  const Aircraft& aircraft = scenario_.aircraft;
  const double bank = std::clamp(command.bank, -aircraft.max_bank, aircraft.max_bank);
  const double airspeed = std::clamp(command.airspeed, aircraft.min_airspeed, aircraft.max_airspeed);
  const int steps = static_cast<int>(std::ceil(duration / kLongestStep));
  const double step = duration / steps;
  const double rolled = 1 - std::exp(-step / std::max(aircraft.roll_time_constant, 1e-6));
  for (int i = 0; i < steps; ++i) {
    state_.bank += rolled * (bank - state_.bank);
    state_.airspeed += step * std::clamp((airspeed - state_.airspeed) / kSpeedLoopTime,
                                         -aircraft.max_acceleration, aircraft.max_acceleration);
    const double turn = step * turn_gain_ * kGravity * std::tan(state_.bank) / state_.airspeed;
    state_.pose = {
        state_.pose.position + step * (state_.airspeed * direction(state_.pose.heading + turn / 2) + wind()),
        wrapped(state_.pose.heading + turn)};
  }
  const double kept = std::exp(-duration / kGustTime);
  gust_ = kept * gust_ + scenario_.gust * std::sqrt(1 - squared(kept)) * normal_vector(air_);
}

AirData TrueAircraft::measure() {
  const FlightFaults& faults = scenario_.faults;
  return {{state_.pose.position + faults.pose_noise.position * normal_vector(sensors_),
           wrapped(state_.pose.heading + faults.pose_noise.heading * sensors_.normal())},
          state_.bank + faults.bank_noise * sensors_.normal(),
          state_.airspeed + faults.airspeed_noise * sensors_.normal()};
}

}  // namespace wayfield
