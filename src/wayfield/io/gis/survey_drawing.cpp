#include "wayfield/io/gis/survey_drawing.hpp"

namespace wayfield {
namespace {

constexpr double kLongestChord = 500;  // m; a viewer's own straight line then strays by a centimetre or so
constexpr double kTolerance = 0.005;   // m

void close(Polygon& ring, bool anticlockwise) {
  if ((signed_size_of(ring) > 0) != anticlockwise) std::ranges::reverse(ring);
  ring.push_back(ring.front());
}

bool lies_between(const FlightPoint& from, const FlightPoint& point, const FlightPoint& to) {
  const double length = distance(from.position, to.position);
  if (length == 0 || length > kLongestChord) return false;
  const double share = std::min(distance(from.position, point.position) / length, 1.0);
  const double height = std::lerp(height_above_ground(from), height_above_ground(to), share);
  return distance(point.position, between(from.position, to.position, share)) < kTolerance &&
         std::abs(height_above_ground(point) - height) < kTolerance;
}

}  // namespace

std::vector<GroundLayer> ground_layers(const SurveyJob& job, const Survey& survey) {
  std::vector<GroundLayer> layers{{"area", "Area", "2ca02c", job.area},
                                  {"no_fly", "No-fly zones", "d62728", job.no_fly},
                                  {"fence", "Fence", "9467bd", job.fence},
                                  {"missed", "In no picture", "e377c2", survey.missed}};
  std::erase_if(layers, [](const GroundLayer& layer) { return layer.area.empty(); });
  for (GroundLayer& layer : layers) {
    for (Region& region : layer.area) {
      close(region.outline, true);
      for (Polygon& hole : region.holes) close(hole, false);
    }
  }
  return layers;
}

std::vector<FlightPoint> thinned(const std::vector<FlightPoint>& track) {
  std::vector<FlightPoint> kept;
  for (std::size_t i = 0; i < track.size(); ++i) {
    const bool is_corner = i == 0 || i + 1 == track.size() || track[i].camera != track[i - 1].camera ||
                           track[i].camera != track[i + 1].camera;
    if (is_corner || !lies_between(kept.back(), track[i], track[i + 1])) kept.push_back(track[i]);
  }
  return kept;
}

std::vector<std::vector<FlightPoint>> camera_runs(const std::vector<FlightPoint>& track) {
  std::vector<std::vector<FlightPoint>> runs;
  for (auto first = track.begin(); first != track.end();) {
    const auto last = std::ranges::find(first, track.end(), !first->camera, &FlightPoint::camera);
    if (first->camera && last - first > 1) runs.emplace_back(first, last);
    first = last;
  }
  return runs;
}

}  // namespace wayfield
