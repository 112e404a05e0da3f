#include "cli/map_command.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/cpu_timer.hpp"
#include "cli/track_run.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/ros_map_writer.hpp"

namespace wayfield::cli {
namespace {

constexpr const char* kMapFile = "map.yaml";
constexpr const char* kMapImageFile = "map.png";

std::string_view method_of(const MappingOptions& options) {
  if (options.particles == 0) return "pose_graph";
  return options.particles == 1 ? "one_hypothesis" : "particle_filter";
}

Settings map_settings(const RecordingInput& input, const MappingOptions& options,
                      const CommonOptions& common) {
  Settings settings;
  input.add_to(settings);
  settings.add_text("method", method_of(options));
  settings.add("particles", options.particles > 0 ? Json(options.particles) : Json());
  settings.add("resolution_m", options.resolution);
  add_common(settings, common);
  return settings;
}

Json map_summary(const BuiltMap& built) {
  Json summary = Json::object();
  summary.add("status", "ok").add("map_cells", Json::list({built.map.width(), built.map.height()}));
  summary.add("keyframes", built.keyframes).add("unmatched", built.unmatched);
  return summary.add("loop_closures", built.loops.size());
}

std::vector<std::string> doubts_about(const BuiltMap& built) {
  constexpr double kLongBlindWay = 5;  // m
  std::vector<std::string> doubts;
  if (5 * built.unmatched > built.trajectory.size()) {
    doubts.push_back(fmt::format("{} of {} scans showed too little to match, so the map may be bent",
                                 built.unmatched, built.trajectory.size()));
  }
  if (!built.breaks.empty()) {
    doubts.push_back(
        fmt::format("the view changed wholly at once {} time{}, first {:.1f} s in; if the robot was carried, "
                    "the map is torn there",
                    built.breaks.size(), built.breaks.size() == 1 ? "" : "s",
                    built.breaks.front() - built.trajectory.front().time));
  }
  if (built.blind_length > kLongBlindWay) {
    doubts.push_back(
        fmt::format("for about {:.0f} m there was no odometry and the scans did not fix the pose, so lengths "
                    "may be wrong",
                    built.blind_length));
  }
  return doubts;
}

std::vector<Fact> map_facts(const BuiltMap& built, const MappingOptions& options) {
  const Vec2 size = options.resolution * corner_of(built.map.cells().high);
  std::vector<Fact> facts{{"Keyframes", std::to_string(built.keyframes)},
                          {"Unmatched scans", std::to_string(built.unmatched)}};
  if (options.particles == 0) facts.push_back({"Loop closures", std::to_string(built.loops.size())});
  facts.push_back({"Map", fmt::format("{:.1f} × {:.1f} m, {} × {} cells", size.x, size.y, built.map.width(),
                                      built.map.height())});
  return facts;
}

}  // namespace

ExitCode run_map(const MapRequest& request, const CommonOptions& common) {
  const std::filesystem::path& log = request.recording.log;
  const RecordingInput input(request.recording);
  StatusLine status;
  MappingOptions options = request.options;
  options.seed = common.seed;
  options.keep_particles = common.writes_report();
  options.on_progress = [&](double share) { status.show_share("Finishing the map", share); };
  CpuTimer compute;
  Mapper mapper = compute.time([&] { return Mapper(options); });
  RunOutput output(common, {kMapImageFile, kMapFile, kTrajectoryFile, kTrackPictureFile}, input.files());

  Recording recording = input.read("Mapping", [&](std::span<const Sweep> sweeps) {
    compute.time([&] {
      for (const Sweep& sweep : sweeps) mapper.add(sweep);
    });
  });
  const BuiltMap built = at_place({log}, [&] { return compute.time([&] { return mapper.finish(); }); });
  status.hide();
  for (std::string& doubt : doubts_about(built)) {
    print_error(("warning: " + doubt).c_str());
    recording.facts.warnings.push_back(std::move(doubt));
  }

  output.write(kMapImageFile, [&] { return ros_map_png(built.map); });
  output.write(kMapFile, [&] { return ros_map_yaml(built.map.frame(), kMapImageFile); });
  const std::vector<Snapshot> snapshots = snapshots_of(built.particles);
  const Settings settings = map_settings(input, options, common);
  const TrackRun run{common, recording, settings, compute.seconds(), output};
  return run.finish(map_summary(built), {.title = log.string(),
                                         .map = built.map,
                                         .trajectory = built.trajectory,
                                         .odometry = recording.odometry,
                                         .loops = built.loops,
                                         .snapshots = snapshots,
                                         .outcome = "Mapped",
                                         .results = map_facts(built, options)});
}

}  // namespace wayfield::cli
