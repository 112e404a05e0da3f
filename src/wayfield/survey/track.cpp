#include "wayfield/survey/track.hpp"

#include "wayfield/survey/rings.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kRowsOfLanding = 512;

std::vector<Segment> edges_of(const Airspace& limits) {
  std::vector<Segment> edges;
  const auto add = [&](const Polygon& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
  };
  for_each_ring(limits.zones(), add);
  for_each_ring(limits.fence(), add);
  return edges;
}

bool lies_between(const FlightPoint& from, const FlightPoint& row, const FlightPoint& to) {
  // A line this long that is straight in degrees strays by a millimetre or so.
  constexpr double kLongestChord = 200;
  constexpr double kTolerance = 1e-6;
  // As only the last row is tried, the ground midway may be out by ten times as much.
  constexpr double kGroundTolerance = 0.03;
  const double share = (row.time - from.time) / (to.time - from.time);
  return row.camera == from.camera && row.camera == to.camera && row.heading == to.heading &&
         distance(from.position, to.position) <= kLongestChord &&
         distance(row.position, between(from.position, to.position, share)) < kTolerance &&
         std::abs(row.altitude - std::lerp(from.altitude, to.altitude, share)) < kTolerance &&
         std::abs(row.ground - std::lerp(from.ground, to.ground, share)) < kGroundTolerance;
}

}  // namespace

std::size_t rows_in(std::span<const Manoeuvre> path, double step) {
  std::size_t rows = 1;
  for (const Manoeuvre& piece : path) rows += piece.steps_of(step);
  return rows;
}

void add_flight(std::vector<FlightPoint>& track, const SurveySetting& setting,
                std::span<const Manoeuvre> path, std::span<const HeightMark> marks) {
  const double start = track.empty() ? 0 : track.back().time;

  // With room for a landing, so that a long track is never copied.
  track.reserve(track.size() + rows_in(path, kRowStep) + kRowsOfLanding);
  std::size_t next = 1;
  walk(path, kRowStep, [&](const Manoeuvre& piece, double within, double time, double progress) {
    // The row that ends one manoeuvre starts the next.
    if (piece.camera && !track.empty()) track.back().camera = true;
    if (!track.empty() && start + time < track.back().time + 1e-6) return;
    while (next + 1 < marks.size() && marks[next].progress < progress) ++next;
    const HeightMark& from = marks[next - 1];
    const HeightMark& to = marks[next];
    const double share =
        std::clamp((progress - from.progress) / std::max(to.progress - from.progress, 1e-9), 0.0, 1.0);
    const Pose2 pose = piece.at(within);
    track.push_back({start + time, pose.position, pose.heading, std::lerp(from.altitude, to.altitude, share),
                     setting.ground_at(pose.position), piece.camera});
  });
}

void add_rest_of(std::vector<FlightPoint>& track, std::span<const FlightPoint> more) {
  const double start = track.back().time;
  for (FlightPoint row : more.subspan(1)) {
    row.time += start;
    track.push_back(row);
  }
}

double vertical_time(const Aircraft& aircraft, double from, double to) {
  return to > from ? (to - from) / aircraft.max_climb_rate : (from - to) / aircraft.max_sink_rate;
}

void add_vertical(std::vector<FlightPoint>& track, const Aircraft& aircraft, double altitude) {
  const FlightPoint from = track.back();
  const int steps = static_cast<int>(std::ceil((std::abs(altitude - from.altitude) - 1e-6) / kRowStep));
  for (int i = 1; i <= steps; ++i) {
    const double reached = std::lerp(from.altitude, altitude, static_cast<double>(i) / steps);
    track.push_back({from.time + vertical_time(aircraft, from.altitude, reached), from.position, from.heading,
                     reached, from.ground});
  }
}

std::vector<FlightPoint> thinned(std::span<const FlightPoint> track) {
  std::vector<FlightPoint> kept;
  for (std::size_t i = 0; i < track.size(); ++i) {
    if (i == 0 || i + 1 == track.size() || !lies_between(kept.back(), track[i], track[i + 1]))
      kept.push_back(track[i]);
  }
  kept.shrink_to_fit();
  return kept;
}

std::vector<Polyline> unsafe_returns_of(std::span<const FlightPoint> track, Vec2 home,
                                        const Airspace& limits) {
  // Sorting the edges by their bearing from home leaves few to try for each row.
  constexpr std::size_t kSectors = 256;
  const auto sector_of = [&](Vec2 point) {
    return static_cast<std::size_t>((heading_of(point - home) + kPi) / (2 * kPi) * kSectors) % kSectors;
  };
  if (limits.is_open()) return {};
  std::vector<std::vector<Segment>> sectors(kSectors);
  for (Segment edge : edges_of(limits)) {
    if (cross(edge.from - home, edge.to - home) < 0) std::swap(edge.from, edge.to);
    const std::size_t first = sector_of(edge.from);
    const std::size_t span = (sector_of(edge.to) + kSectors - first) % kSectors;
    for (std::size_t i = 0; i <= span; ++i) sectors[(first + i) % kSectors].push_back(edge);
  }

  std::vector<Polyline> stretches;
  bool was_barred = false;
  for (const FlightPoint& row : track) {
    const bool barred = std::ranges::any_of(sectors[sector_of(row.position)], [&](Segment edge) {
      return crosses({row.position, home}, edge);
    });
    if (barred && !was_barred) stretches.emplace_back();
    if (barred) stretches.back().push_back(row.position);
    was_barred = barred;
  }
  std::erase_if(stretches, [](const Polyline& stretch) { return stretch.size() < 2; });
  return stretches;
}

}  // namespace wayfield
