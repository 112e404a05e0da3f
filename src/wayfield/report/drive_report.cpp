#include "wayfield/report/drive_report.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/campaign_data.hpp"
#include "wayfield/report/drive_facts.hpp"
#include "wayfield/report/lines_data.hpp"
#include "wayfield/report/map_data.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/replay_data.hpp"
#include "wayfield/report/true_scene.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

json scene_data(const Scenario& scenario, const TrueScene& scene) {
  std::vector<Polygon> loops(scenario.movers.size());
  std::ranges::transform(scenario.movers, loops.begin(), &LoopingMover::loop);
  const GroundVehicle& vehicle = scenario.vehicle;
  return {{"isPlane", !scenario.world},
          {"unmapped", lines_data(scene.unmapped)},
          {"absent", lines_data(scene.absent)},
          {"loops", lines_data(loops)},
          {"start", scenario.mission.start.position},
          {"goals", scenario.mission.goals},
          {"footprint", footprint_data(vehicle.footprint)},
          {"requiredClearance", vehicle.clearance},
          {"lidarRange", vehicle.lidar.value_or(Lidar{}).range}};
}

}  // namespace

std::string drive_report_html(const DriveReport& report) {
  const Run& run = report.run;
  const TrueScene scene = true_scene_of(report.scenario, run);
  return page_html(
      {.body = "replay.html",
       .cards = "drive.html",
       .styles = {"map_view.css", "plot.css", "player.css", "drive.css"},
       .scripts = {"surface.js", "gestures.js", "grid_layer.js", "map_painter.js", "map_view.js", "plot.js",
                   "states.js", "replay.js", "campaign.js", "player.js", "drive_layer.js", "drive.js"}},
      {{"title", report.title},
       {"facts", report.facts},
       {"settings", report.settings},
       {"succeeded", run.succeeded()},
       {"outcome", headline_of(run.outcome)},
       {"reason", run.reason},
       {"scores", score_facts(report.scenario, run)},
       {"energy", energy_facts(report.scenario.energy, run.scores)},
       {"energyMethod", kEnergyMethod},
       {"campaign", campaign_data(report.campaign, &Scores::static_clearance, &Scores::duration)},
       {"map", map_data(scene.grid, scene.places)},
       {"scene", scene_data(report.scenario, scene)},
       {"replay", replay_data(run)}});
}

}  // namespace wayfield
