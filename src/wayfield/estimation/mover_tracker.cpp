#include "wayfield/estimation/mover_tracker.hpp"

#include <utility>

namespace wayfield {
namespace {

constexpr double kLargestRadius = 2;     // m; up to a tractor
constexpr double kSmallestRadius = 0.1;  // m
constexpr double kSlowest = 0.15;        // m/s
constexpr double kFastest = 4;           // m/s
constexpr double kWindow = 3;            // s of sightings that give a velocity, on a steady course
constexpr double kLookBack = 1;          // s, for signs of motion
constexpr double kOffCourse = 0.15;      // m
constexpr double kMoverMemory = 3;       // s out of sight
constexpr double kStillBeforeFixed = 2;  // s
constexpr double kScanInterval = 0.25;   // s between the earlier scans that are kept
constexpr int kSignsNeeded = 2;

}  // namespace

bool MoverTracker::Trace::moves() const {
  return !sightings.empty() && last_seen() - last_moved < kStillBeforeFixed;
}

std::vector<MoverTracker::Cluster> MoverTracker::clusters_of(const PlacedScan& scan,
                                                             std::span<const PlacedScan::Hit> hits) const {
  std::vector<Cluster> clusters;
  for (const auto& [point, range] : hits) {
    // Wide enough to bridge a pair of legs, or the shadow of a post.
    const double gap = 0.35 * scale_.length + 3 * scan.beam_gap(range);
    if (clusters.empty() || distance(point, clusters.back().points.back()) > gap) clusters.emplace_back();
    clusters.back().points.push_back(point);
  }
  for (Cluster& cluster : clusters) {
    Vec2 sum;
    for (const Vec2 point : cluster.points) sum = sum + point;
    const Vec2 mean = sum / static_cast<double>(cluster.points.size());
    const double range = distance(mean, scan.origin());
    double furthest = 0;
    for (const Vec2 point : cluster.points) furthest = std::max(furthest, distance(point, mean));
    const double half_width =
        (distance(cluster.points.front(), cluster.points.back()) + scan.beam_gap(range)) / 2;
    cluster.radius = std::max({half_width, 0.75 * furthest, scale_.length * kSmallestRadius});
    const Vec2 across = left_of(mean - scan.origin()) / std::max(range, 1e-6);
    for (const Vec2 end : {cluster.points.front(), cluster.points.back()}) {
      const Vec2 beside = end + std::copysign(2.5 * scan.beam_gap(range), dot(end - mean, across)) * across;
      if (scan.depth_beyond(beside, 0).value_or(0) < scale_.length * kSmallestRadius) cluster.whole = false;
    }
    // The near half of a disc has its mean this far in front of the centre.
    cluster.centre = mean + kPi / 4 * std::min(cluster.radius, 0.5 * scale_.length) / std::max(range, 1e-6) *
                                (mean - scan.origin());
  }
  return clusters;
}

MoverTracker::Trace& MoverTracker::trace_for(const Cluster& cluster, double time) {
  Trace* nearest = nullptr;
  double least = kInfinity;
  for (Trace& trace : traces_) {
    const double unseen = time - trace.last_seen();
    const double gate = 0.2 * scale_.length + trace.mover.radius +
                        (trace.moves() ? 2 * norm(trace.mover.velocity) * std::min(unseen, 1.0)
                                       : scale_.length * std::min(kFastest / scale_.time * unseen, 0.5));
    const double apart = distance(trace.position_at(time), cluster.centre);
    // A known mover has first claim, or a piece of it could take its place.
    const double rank = trace.moves() ? apart - gate : apart;
    if (apart > gate || rank >= least || (unseen == 0 && !trace.moves())) continue;
    least = rank;
    nearest = &trace;
  }
  return nearest != nullptr ? *nearest : traces_.emplace_back();
}

/// The centre of a thing that is partly hidden is far less sure.
double MoverTracker::Trace::weight_of(const Sighting& sighting) const {
  const double shown = std::min(sighting.radius / (0.9 * mover.radius), 1.0);
  return (sighting.whole ? 1 : 0.05) * squared(squared(squared(shown))) + 1e-4;
}

/// A straight line through the sightings, by weighted least squares.
Mover MoverTracker::Trace::fitted() const {
  double total = 0;
  double mean_time = 0;
  Vec2 mean;
  for (const Sighting& sighting : sightings) total += weight_of(sighting);
  for (const Sighting& sighting : sightings) {
    mean_time += weight_of(sighting) / total * (sighting.time - last_seen());
    mean = mean + weight_of(sighting) / total * sighting.centre;
  }
  double spread = 1e-9;
  Vec2 drift;
  for (const Sighting& sighting : sightings) {
    const double time = sighting.time - last_seen() - mean_time;
    spread += weight_of(sighting) * squared(time);
    drift = drift + weight_of(sighting) * time * (sighting.centre - mean);
  }
  return {mean - mean_time / spread * drift, drift / spread};
}

void MoverTracker::follow(Trace& trace, const Cluster& cluster, const PlacedScan& scan) const {
  const double now = scan.time();
  const Vec2 surface = cluster.points[cluster.points.size() / 2];
  const Sighting sighting{now, cluster.centre, cluster.radius, cluster.whole, surface};
  // Anything in front hides part of a thing, so its radius shrinks only when all of it is in view.
  trace.mover.radius = std::max(cluster.radius, (cluster.whole ? 0.98 : 1) * trace.mover.radius);
  const double allowed =
      scale_.length * kOffCourse + (trace.weight_of(sighting) > 0.5 ? 0 : trace.mover.radius);
  const bool off_course = trace.moves() && distance(trace.position_at(now), cluster.centre) > allowed;
  trace.times_off_course = off_course ? trace.times_off_course + 1 : 0;
  trace.sightings.push_back(sighting);
  trace.points = cluster.points;
  // What came before a turn says nothing of the new course.
  const double window = trace.times_off_course >= 2 ? 0 : trace.moves() ? kWindow : scale_.time * kLookBack;
  while (trace.sightings.size() > 3 && trace.sightings.front().time < now - window)
    trace.sightings.pop_front();
  const Mover fitted = trace.fitted();
  const Vec2 velocity = fitted.velocity;

  const auto was_empty = [&](const PlacedScan& earlier) { return earlier.saw_through(surface); };
  const bool sign =
      norm(velocity) > scale_.length / scale_.time * kSlowest &&
      (scan.saw_through(trace.sightings.front().surface) || std::ranges::any_of(earlier_scans_, was_empty));
  trace.signs_of_motion = sign ? trace.signs_of_motion + 1 : 0;
  if (trace.signs_of_motion >= kSignsNeeded && norm(velocity) < scale_.length / scale_.time * kFastest)
    trace.last_moved = now;
  if (trace.moves() && now - trace.sightings.front().time >= scale_.time * kLookBack / 2 &&
      norm(velocity) > scale_.length / scale_.time * kSlowest) {
    if (trace.first_course == Vec2{}) trace.first_course = velocity;
    trace.has_turned = trace.has_turned || dot(velocity, trace.first_course) < 0;
  }
  const double radius = trace.mover.radius;
  trace.mover = trace.moves() ? Mover{fitted.position, velocity, radius} : Mover{cluster.centre, {}, radius};
}

std::vector<Vec2> MoverTracker::update(const PlacedScan& scan, std::span<const PlacedScan::Hit> hits) {
  const double now = scan.time();
  // Only scans that came can have missed a thing, or lost ones would keep a mover from ever being found.
  const double last_look = std::exchange(last_look_, now);
  std::erase_if(traces_, [&](const Trace& trace) {
    return now - trace.last_seen() > kMoverMemory || (!trace.moves() && last_look - trace.last_seen() > 0.45);
  });

  std::vector<Vec2> fixed;
  for (const Cluster& cluster : clusters_of(scan, hits)) {
    if (cluster.radius <= scale_.group * scale_.length * kLargestRadius) {
      Trace& trace = trace_for(cluster, now);
      // A second piece of a mover belongs to it, but says nothing new.
      if (trace.sightings.empty() || trace.last_seen() < now) follow(trace, cluster, scan);
      if (trace.moves()) continue;
    }
    fixed.insert(fixed.end(), cluster.points.begin(), cluster.points.end());
  }

  std::erase_if(traces_, [&](const Trace& trace) {
    return now - trace.last_seen() > 0.5 &&
           scan.depth_beyond(trace.position_at(now), 2 * trace.mover.radius).value_or(0) >
               2 * trace.mover.radius;
  });

  if (earlier_scans_.empty() || now - earlier_scans_.back().time() >= scale_.time * kScanInterval)
    earlier_scans_.push_back(scan);
  while (now - earlier_scans_.front().time() > scale_.time * (kLookBack + kScanInterval))
    earlier_scans_.pop_front();
  return fixed;
}

std::vector<Mover> MoverTracker::undecided() const {
  std::vector<Mover> found;
  for (const Trace& trace : traces_) {
    if (!trace.moves() && trace.last_seen() == last_look_) found.push_back(trace.mover);
  }
  return found;
}

std::vector<MoverTracker::Found> MoverTracker::take_movers() {
  std::vector<Found> found;
  for (const Trace& trace : traces_) {
    if (trace.moves()) found.push_back({trace.mover, trace.points});
  }
  std::erase_if(traces_, [](const Trace& trace) { return trace.moves(); });
  return found;
}

std::vector<Mover> MoverTracker::movers_at(double time) const {
  std::vector<Mover> movers;
  for (const Trace& trace : traces_) {
    if (trace.moves())
      movers.push_back({trace.position_at(time), trace.mover.velocity, trace.mover.radius,
                        trace.last_seen() - trace.sightings.front().time, trace.has_turned});
  }
  return movers;
}

}  // namespace wayfield
