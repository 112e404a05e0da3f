#include "wayfield/report/track_report.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/lines_data.hpp"
#include "wayfield/report/map_data.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/timeline.hpp"
#include "wayfield/report/track_frames.hpp"
#include "wayfield/report/track_scene.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

json track_data(const TrackScene& scene) {
  return {{"trajectory", lines_data(scene.trajectory)},
          {"unsure", points_data(scene.unsure)},
          {"lost", points_data(scene.lost)},
          {"odometry", lines_data({&scene.odometry, 1}).front()},
          {"loops", lines_data(scene.loops)}};
}

json timeline_marks(std::span<const Location> locations, std::span<const double> times) {
  constexpr std::size_t kMaxMarks = 500;
  json marks = json::array();
  for (const Stretch& stretch : longest_of(stretches_not_found(locations), kMaxMarks)) {
    marks.push_back({{"certainty", stretch.certainty},
                     {"from", rounded(times[stretch.first_scan])},
                     {"to", rounded(times[stretch.last_scan])}});
  }
  return marks;
}

}  // namespace

std::string track_report_html(const TrackReport& report) {
  const TrackScene scene = track_scene_of(report);
  const std::vector<double> times = elapsed_times(report.trajectory);
  return page_html({.body = "replay.html",
                    .cards = "track.html",
                    .styles = {"map_view.css", "plot.css", "player.css", "track.css"},
                    .scripts = {"surface.js", "gestures.js", "grid_layer.js", "map_painter.js", "map_view.js",
                                "plot.js", "player.js", "track_layer.js", "track.js"}},
                   {{"title", report.title},
                    {"outcome", report.outcome},
                    {"failure", report.failure},
                    {"warnings", report.warnings},
                    {"results", report.results},
                    {"stretches", report.stretches},
                    {"recording", report.recording},
                    {"settings", report.settings},
                    {"map", map_data(report.map, scene.places)},
                    {"track", track_data(scene)},
                    {"marks", timeline_marks(report.locations, times)},
                    {"frames", track_frames(report, times)}});
}

}  // namespace wayfield
