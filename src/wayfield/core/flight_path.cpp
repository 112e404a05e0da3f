#include "wayfield/core/flight_path.hpp"

#include "wayfield/core/polyline.hpp"

namespace wayfield {

Pose2 Manoeuvre::at(double time) const {
  const double half_turn = turn_rate * time / 2;
  const double chord = airspeed * time * (std::abs(half_turn) < 1e-9 ? 1 : std::sin(half_turn) / half_turn);
  return {start.position + chord * direction(start.heading + half_turn) + time * wind,
          wrapped(start.heading + 2 * half_turn)};
}

int Manoeuvre::steps_of(double step) const {
  const double fastest = turn_rate == 0 ? norm(velocity_at(0)) : airspeed + norm(wind);
  return std::max(1, static_cast<int>(std::ceil(duration * fastest / step)));
}

double Manoeuvre::length() const {
  if (turn_rate == 0 || wind == Vec2{}) return duration * norm(velocity_at(0));
  // Simpson's rule, as a trochoid's length has no elementary form.
  const int steps = 1 + static_cast<int>(8 * std::abs(turn_rate) * duration);
  const double step = duration / steps;
  double sum = 0;
  for (int i = 0; i < steps; ++i) {
    sum += norm(velocity_at(i * step)) + 4 * norm(velocity_at((i + 0.5) * step)) +
           norm(velocity_at((i + 1) * step));
  }
  return sum * step / 6;
}

double duration_of(const FlightPath& path) {
  double duration = 0;
  for (const Manoeuvre& piece : path) duration += piece.duration;
  return duration;
}

double length_of(const FlightPath& path) {
  double length = 0;
  for (const Manoeuvre& piece : path) length += piece.length();
  return length;
}

Polyline ground_track(const FlightPath& path, double step) {
  Polyline track;
  for (const Manoeuvre& piece : path) {
    const int steps = piece.steps_of(step);
    for (int i = track.empty() ? 0 : 1; i <= steps; ++i)
      extend(track, piece.at(piece.duration * i / steps).position);
  }
  return track;
}

}  // namespace wayfield
