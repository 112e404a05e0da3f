#include "wayfield/report/track_frames.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/even_sample.hpp"
#include "wayfield/report/letters.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/track_scene.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

int nearest_code(double value) {
  return value > 0 ? floor_to_int(std::min<double>(value + 0.5, kLargestCode)) : 0;
}

/// [corner, unit, letters]: two codes for each point, on a lattice that just holds them all.
json cloud_data(std::span<const Vec2> points) {
  const auto [low, high] = points.empty() ? Box{} : bounds_of(points);
  const double unit = std::max({high.x - low.x, high.y - low.y, 1.0}) / kLargestCode;
  std::string letters;
  for (const Vec2 point : points) {
    append_code(letters, nearest_code((point.x - low.x) / unit));
    append_code(letters, nearest_code((point.y - low.y) / unit));
  }
  return json::array({rounded(low), unit, std::move(letters)});
}

void add_particles(json& frame, const Snapshot& snapshot) {
  std::vector<Vec2> positions;
  std::string headings;
  for (const Pose2& particle : snapshot.particles) {
    positions.push_back(particle.position);
    append_code(headings, nearest_code(kLargestCode * (0.5 + wrapped(particle.heading) / (2 * kPi))));
  }
  frame["particles"] = cloud_data(positions);
  frame["particleHeadings"] = std::move(headings);
  frame["particleCount"] = snapshot.particle_count;
}

void add_hits(json& frame, std::vector<Vec2> hits, const Pose2& robot) {
  const Vec2 forward = direction(robot.heading);
  for (Vec2& hit : hits) hit = robot.position + rotated(hit, forward);
  frame["hits"] = cloud_data(hits);
}

void add_location(json& frame, const Location& location) {
  frame["certainty"] = location.certainty;
  frame["fit"] = rounded(location.fit);
  frame["spread"] = rounded(location.spread);
  frame["places"] = location.places;
}

json pose_data(const Pose2& pose) { return json::array({rounded(pose.position), rounded(pose.heading)}); }

/// The report's snapshots, with empty ones where it has none at all or none at an end.
std::vector<Snapshot> stops_of(const TrackReport& report) {
  constexpr std::size_t kStopsWithoutSnapshots = 2000;
  std::vector<Snapshot> empty;
  for (const std::size_t scan :
       even_indices(report.trajectory.size(), report.snapshots.empty() ? kStopsWithoutSnapshots : 2)) {
    empty.push_back({scan});
  }
  std::vector<Snapshot> stops;
  std::ranges::set_union(report.snapshots, empty, std::back_inserter(stops), {}, &Snapshot::scan,
                         &Snapshot::scan);
  return stops;
}

}  // namespace

json track_frames(const TrackReport& report, std::span<const double> times) {
  // The slider tells frames apart by their time, which scans may share.
  constexpr double kLeastStep = 1e-3;  // s
  const AlignedOdometry odometry(report);
  json frames = json::array();
  double time = -kLeastStep;
  for (const Snapshot& stop : stops_of(report)) {
    const Pose2& pose = report.trajectory[stop.scan].pose;
    time = std::max(times[stop.scan], time + kLeastStep);
    json frame{{"scan", stop.scan}, {"time", rounded(time)}, {"pose", pose_data(pose)}};
    if (const auto believed = odometry.at(stop.scan)) frame["odometry"] = pose_data(*believed);
    if (!report.locations.empty()) add_location(frame, report.locations[stop.scan]);
    if (!stop.particles.empty()) add_particles(frame, stop);
    if (!stop.hits.empty()) add_hits(frame, stop.hits, pose);
    frames.push_back(std::move(frame));
  }
  return frames;
}

}  // namespace wayfield
