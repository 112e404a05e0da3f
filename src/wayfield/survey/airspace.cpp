#include "wayfield/survey/airspace.hpp"

#include "wayfield/core/error.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {

Airspace::Airspace(const Area& zones, const Area& fence, double buffer)
    : zones_(united(zones)),
      fence_(united(fence)),
      buffer_(buffer),
      zone_edges_(zones_),
      fence_edges_(fence_) {
  require_within("the buffer", buffer, 0, 10'000);
  if (!fence.empty() && fence_.empty()) throw InputError("the fence has no area");
}

bool Airspace::is_inside(Vec2 point) const {
  return !zone_edges_.contains(point) && (fence_.empty() || fence_edges_.contains(point));
}

double Airspace::clearance_at(Vec2 point) const {
  return gap_at(point, kInfinity) * (is_inside(point) ? 1 : -1);
}

double Airspace::depth_at(Vec2 point) const { return buffer_ - gap_at(point, buffer_); }

// Between two times, a turn stays within a known bow of its chord. It is halved until that settles the
// matter.
bool Airspace::keeps_room(const Manoeuvre& manoeuvre, Segment chord, double from, double to) const {
  const double bow = std::abs(manoeuvre.airspeed * manoeuvre.turn_rate) * squared(to - from) / 8;
  // The chord of more than a quarter turn seldom settles anything.
  if (std::abs(manoeuvre.turn_rate) * (to - from) < kPi / 2 || bow == 0) {
    const double room = gap_at(chord, buffer_ + bow + kSlack) - buffer_;
    if (room - bow >= kSlack / 2) return true;
    if (room + bow < kSlack) return false;
  }
  const double half = (from + to) / 2;
  const Vec2 middle = manoeuvre.at(half).position;
  return keeps_room(manoeuvre, {chord.from, middle}, from, half) &&
         keeps_room(manoeuvre, {middle, chord.to}, half, to);
}

bool Airspace::keeps_room(const Manoeuvre& manoeuvre) const {
  const Segment chord{manoeuvre.start.position, manoeuvre.at(manoeuvre.duration).position};
  return std::isfinite(chord.to.x + chord.to.y) && keeps_room(manoeuvre, chord, 0, manoeuvre.duration);
}

bool Airspace::allows(const Manoeuvre& manoeuvre) const {
  return is_open() || (keeps_room(manoeuvre) && is_inside(manoeuvre.start.position));
}

bool Airspace::allows(const FlightPath& path) const {
  if (is_open() || path.empty()) return true;
  // Straights are the quickest to check, and the likeliest to fail.
  const auto keep_room = [&](bool straights) {
    return std::ranges::all_of(path, [&](const Manoeuvre& piece) {
      return (piece.turn_rate == 0) != straights || keeps_room(piece);
    });
  };
  return keep_room(true) && keep_room(false) && is_inside(path[0].start.position);
}

bool Airspace::allows(Segment line) const {
  return allows(Manoeuvre{.start = {line.from, heading_of(line.to - line.from)},
                          .duration = distance(line.from, line.to),
                          .airspeed = 1});
}

std::vector<Segment> Airspace::allowed_parts(Segment line) const {
  if (is_open()) return {line};
  const double length = distance(line.from, line.to);
  if (length == 0) return {};
  std::vector<EdgeTree::Stretch> barred{{length, length}};
  // With more slack than `allows` asks for, so that it passes every part.
  for (const EdgeTree* edges : {&zone_edges_, &fence_edges_})
    edges->add_stretches_near(line, buffer_ + 2 * kSlack, barred);
  std::ranges::sort(barred, {}, &EdgeTree::Stretch::from);
  std::vector<Segment> parts;
  double reached = 0;
  for (const auto [from, to] : barred) {
    if (from > reached && from <= length) {
      const Segment part{between(line.from, line.to, reached / length),
                         between(line.from, line.to, from / length)};
      if (part.from != part.to && is_inside(part.from)) parts.push_back(part);
    }
    reached = std::max(reached, to);
  }
  return parts;
}

}  // namespace wayfield
