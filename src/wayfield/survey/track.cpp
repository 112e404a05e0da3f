#include "wayfield/survey/track.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kRowsOfLanding = 512;

std::vector<Segment> edges_of(const Airspace& limits) {
  std::vector<Segment> edges;
  const auto add = [&](const Polygon& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
  };
  for (const Area* area : {&limits.zones(), &limits.fence()}) {
    for (const Region& region : *area) {
      add(region.outline);
      std::ranges::for_each(region.holes, add);
    }
  }
  return edges;
}

}  // namespace

void add_flight(std::vector<FlightPoint>& track, const SurveySetting& setting,
                std::span<const Manoeuvre> path, std::span<const HeightMark> marks) {
  const double start = track.empty() ? 0 : track.back().time;
  std::size_t rows = track.size() + 1;
  for (const Manoeuvre& piece : path) rows += piece.steps_of(kRowStep);
  // With room for a landing, so that a long track is never copied.
  track.reserve(rows + kRowsOfLanding);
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
