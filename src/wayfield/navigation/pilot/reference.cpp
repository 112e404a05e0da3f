#include "wayfield/navigation/pilot/reference.hpp"

namespace wayfield {

std::vector<Reference::Sample>::const_iterator Reference::sample_after(double time) const {
  return std::ranges::upper_bound(samples_, time, {}, &Sample::time);
}

ReferencePoint Reference::at(double time) const {
  const auto next = sample_after(time);
  if (next == samples_.begin()) return next->point;
  const Sample& last = *(next - 1);
  if (next == samples_.end()) {
    return {last.point.position + (time - last.time) * last.speed * last.point.along, last.point.along};
  }
  const double share = (time - last.time) / (next->time - last.time);
  return {between(last.point.position, next->point.position, share),
          unit(between(last.point.along, next->point.along, share)), next->point.bank};
}

double Reference::distance_from(Vec2 point) const {
  if (empty()) return 0;
  const ReferencePoint here = at(progress_);
  return std::abs(cross(here.along, point - here.position));
}

double Reference::first_conflict(const Airspace& airspace, double clearance) const {
  if (empty() || airspace.is_open()) return kInfinity;
  Vec2 checked = at(progress_).position;
  double room = 0;
  for (auto sample = sample_after(progress_); sample != samples_.end(); ++sample) {
    if (distance(sample->point.position, checked) < room) continue;
    checked = sample->point.position;
    room = airspace.clearance_at(checked) - clearance;
    if (room < 0) return sample->time;
  }
  return kInfinity;
}

void Reference::clear() {
  samples_.clear();
  progress_ = 0;
}

void Reference::append(const FlightPath& path, const FlightModel& model) {
  constexpr double kStep = 5;  // m
  if (!empty()) samples_.erase(samples_.begin(), std::max(sample_after(progress_) - 1, samples_.cbegin()));
  for (const Manoeuvre& piece : path) {
    const double start = duration();
    const int steps = piece.steps_of(kStep);
    for (int i = empty() ? 0 : 1; i <= steps; ++i) {
      const double time = piece.duration * i / steps;
      const Vec2 velocity = piece.velocity_at(time);
      samples_.push_back(
          {start + time,
           {piece.at(time).position, unit(velocity), model.bank_for(piece.turn_rate, piece.airspeed)},
           norm(velocity)});
    }
  }
}

void Reference::cut_at(double time) {
  const auto next = sample_after(time);
  if (next == samples_.end()) return;
  const Sample end{time, at(time), next->speed};
  samples_.erase(next, samples_.end());
  if (empty() || samples_.back().time < time) samples_.push_back(end);
}

void Reference::follow(Vec2 position) {
  if (empty()) return;
  for (int round = 0; round < 3; ++round) {
    const ReferencePoint here = at(progress_);
    const auto next = std::min(sample_after(progress_), samples_.cend() - 1);
    progress_ += std::clamp(dot(position - here.position, here.along) / next->speed, 0.0, 1.0) *
                 (round == 0 ? 0.9 : 1);
  }
}

}  // namespace wayfield
