#include "wayfield/navigation/pilot/air_trail.hpp"

namespace wayfield {
namespace {

constexpr double kMemory = 5;  // s
/// s for which one turn may stand for the flight. A roll changes the heading by a degree in that time.
constexpr double kSteadyTime = 0.4;

}  // namespace

void AirTrail::add(double time, const Manoeuvre& onward) {
  if (!marks_.empty() && marks_.back().time == time) marks_.pop_back();
  marks_.push_back({time, onward});
  while (time - marks_.front().time > kMemory) marks_.pop_front();
}

std::optional<AirTrail::Place> AirTrail::at(double time) const {
  const auto nearest =
      std::ranges::min_element(marks_, {}, [&](const Mark& mark) { return std::abs(mark.time - time); });
  if (nearest == marks_.end() || !(std::abs(time - nearest->time) <= kSteadyTime)) return std::nullopt;
  return Place{nearest->onward.at(time - nearest->time), nearest->onward.velocity_at(time - nearest->time)};
}

}  // namespace wayfield
