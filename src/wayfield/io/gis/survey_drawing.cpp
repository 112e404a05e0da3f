#include "wayfield/io/gis/survey_drawing.hpp"

namespace wayfield {
namespace {

void close(Polygon& ring, bool anticlockwise) {
  if ((signed_size_of(ring) > 0) != anticlockwise) std::ranges::reverse(ring);
  ring.push_back(ring.front());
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
