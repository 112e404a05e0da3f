#include "wayfield/survey/airspace.hpp"

#include "wayfield/core/error.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

/// Short runs of edges, each with its own bounds, let a query pass over most of a long outline.
constexpr std::size_t kEdgesInRun = 8;

bool is_in(const Area& area, Vec2 point) {
  return std::ranges::any_of(area, [&](const Region& region) { return contains(region, point); });
}

}  // namespace

Airspace::Airspace(const Area& zones, const Area& fence, double buffer)
    : zones_(united(zones)), fence_(united(fence)), buffer_(buffer) {
  require_within("the buffer", buffer, 0, 10'000);
  if (!fence.empty() && fence_.empty()) throw InputError("the fence has no area");
  const auto add = [&](const Polygon& ring) {
    for (std::size_t first = 0; first < ring.size(); first += kEdgesInRun) {
      Polyline corners;
      for (std::size_t i = first; i <= std::min(first + kEdgesInRun, ring.size()); ++i) {
        corners.push_back(ring[i % ring.size()]);
      }
      runs_.push_back({corners, bounds_of(corners)});
    }
  };
  for (const Area* area : {&zones_, &fence_}) {
    for (const Region& region : *area) {
      add(region.outline);
      std::ranges::for_each(region.holes, add);
    }
  }
}

bool Airspace::is_inside(Vec2 point) const {
  return !is_in(zones_, point) && (fence_.empty() || is_in(fence_, point));
}

template <typename Runs>
double Airspace::room_among(const Runs& runs, Vec2 point) const {
  double least = kInfinity;
  for (const EdgeRun& run : runs) least = std::min(least, squared_norm(point - run.corners[0]));
  for (const EdgeRun& run : runs) {
    if (squared_norm(point - run.bounds.closest_to(point)) >= least) continue;
    for (std::size_t i = 1; i < run.corners.size(); ++i) {
      least = std::min(least,
                       squared_norm(point - Segment{run.corners[i - 1], run.corners[i]}.closest_to(point)));
    }
  }
  return std::sqrt(least) - buffer_;
}

double Airspace::room_at(Vec2 point) const { return room_among(runs_, point); }

double Airspace::clearance_at(Vec2 point) const {
  return (room_at(point) + buffer_) * (is_inside(point) ? 1 : -1);
}

// Each step is as long as the room at its start, so nothing can lie between two samples.
bool Airspace::keeps_room(const Manoeuvre& manoeuvre) const {
  const double fastest = manoeuvre.airspeed + norm(manoeuvre.wind);
  // Only edges near the disc that holds the manoeuvre can be in its way.
  const Vec2 middle = manoeuvre.at(manoeuvre.duration / 2).position;
  const double reach = fastest * manoeuvre.duration / 2 + buffer_ + kSlack;
  if (!std::isfinite(middle.x + middle.y + reach)) return false;
  thread_local std::vector<std::reference_wrapper<const EdgeRun>> near;
  near.clear();
  for (const EdgeRun& run : runs_) {
    if (squared_norm(middle - run.bounds.closest_to(middle)) < squared(reach)) near.emplace_back(run);
  }
  if (near.empty()) return true;
  for (double time = 0;;) {
    const double room = room_among(near, manoeuvre.at(time).position);
    if (!(room >= kSlack)) return false;
    if (time >= manoeuvre.duration) return true;
    time = std::min(time + room / fastest, manoeuvre.duration);
  }
}

bool Airspace::allows(const Manoeuvre& manoeuvre) const {
  return is_open() || (keeps_room(manoeuvre) && is_inside(manoeuvre.start.position));
}

bool Airspace::allows(const FlightPath& path) const {
  return is_open() || path.empty() ||
         (std::ranges::all_of(path, [&](const Manoeuvre& piece) { return keeps_room(piece); }) &&
          is_inside(path[0].start.position));
}

bool Airspace::allows(Segment line) const {
  return allows(Manoeuvre{.start = {line.from, heading_of(line.to - line.from)},
                          .duration = distance(line.from, line.to),
                          .airspeed = 1});
}

std::vector<Segment> Airspace::allowed_parts(Segment line) const {
  if (is_open()) return {line};
  const double length = distance(line.from, line.to);
  std::vector<Segment> parts;
  bool open = false;
  for (double along = 0;;) {
    const Vec2 point = between(line.from, line.to, along / length);
    // With more slack than `allows` asks for, so that it passes every part.
    const double room = (open ? room_at(point) : clearance_at(point) - buffer_) - 2 * kSlack;
    if (room >= 0 && !open) parts.push_back({point, point});
    open = room >= 0;
    if (open) parts.back().to = point;
    if (along >= length) break;
    along = std::min(along + std::max(std::abs(room), kSlack), length);
  }
  std::erase_if(parts, [](Segment part) { return part.from == part.to; });
  return parts;
}

}  // namespace wayfield
