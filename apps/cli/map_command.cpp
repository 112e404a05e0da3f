#include "cli/map_command.hpp"

#include <fmt/core.h>

#include "cli/caller.hpp"
#include "cli/console.hpp"
#include "cli/cpu_timer.hpp"
#include "cli/map_output.hpp"
#include "cli/track_run.hpp"
#include "wayfield/io/file_error.hpp"

namespace wayfield::cli {
namespace {

std::string shell_word(std::string text) {
  if (text.starts_with('-')) text.insert(0, "./");  // Or the path would be read as a flag.
  const auto is_plain = [](unsigned char each) {
    return std::isalnum(each) != 0 ||
           std::string_view("_-./").find(static_cast<char>(each)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char each : text) word += each == '\'' ? "'\\''" : std::string(1, each);
  return word + "'";
}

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
                    "or drove on while no scans came, the map may be torn there",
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

/// The robot has been at both ends, so they have room for it.
std::string trial_drive(const MapRequest& request, const std::filesystem::path& folder,
                        const std::vector<TracePoint>& trajectory) {
  const Vec2 start = trajectory.front().pose.position;
  const Vec2 goal = std::ranges::max(trajectory, {}, [&](const TracePoint& at) {
                      return squared_norm(at.pose.position - start);
                    }).pose.position;
  const auto typed = [](Vec2 place) {  // Adding 0 takes the sign off -0.
    return fmt::format("{},{}", std::round(100 * place.x) / 100 + 0.0, std::round(100 * place.y) / 100 + 0.0);
  };
  return fmt::format("To drive in it: wayfield simulate {} --from {} --to {} --vehicle {}\n",
                     shell_word((folder / kMapFile).string()), typed(start), typed(goal),
                     shell_word(request.recording.vehicle.value_or("jackal")));
}

}  // namespace

ExitCode run_map(const MapRequest& request, const CommonOptions& common) {
  const std::filesystem::path& log = request.recording.log;
  const RecordingInput input(request.recording);
  std::optional<Progress> finishing;
  MappingOptions options = request.options;
  options.seed = common.seed;
  options.keep_particles = may_need_report(common);
  options.on_progress = [&](double share) {
    if (finishing) finishing->show_share(share);
  };
  CpuTimer compute;
  Mapper mapper = compute.time([&] { return Mapper(options); });
  RunOutput output(common, {{kMapImageFile, kMapFile, kTrajectoryFile, kTrackPictureFile}, input.files()});

  Recording recording = input.read(
      "Mapping", [&](std::span<const Sweep> sweeps) { compute.time([&] { mapper.add(sweeps); }); });
  finishing.emplace("Finishing the map");
  BuiltMap built = at_place({log}, [&] { return compute.time([&] { return mapper.finish(); }); });
  const std::vector<std::string> doubts = doubts_about(built);
  print_warnings(doubts);
  std::ranges::copy(doubts, std::back_inserter(recording.facts.warnings));

  Ending ending{map_summary(built)};
  if (common.output) ending.text = trial_drive(request, *common.output, built.trajectory);
  std::vector<Fact> facts = map_facts(built, options);
  const auto track = std::make_shared<const Track>(Track{.map = std::move(built.map),
                                                         .trajectory = std::move(built.trajectory),
                                                         .recording = std::move(recording),
                                                         .snapshots = snapshots_of(built.particles),
                                                         .loops = std::move(built.loops),
                                                         .compute_seconds = compute.seconds()});
  ending.write_files = [track](RunOutput& files) { write_map(files, track->map, kMapFile, kMapImageFile); };
  TrackReport report = track->report(log);
  report.outcome = "Mapped";
  report.results = std::move(facts);
  return finish_track(output, track, std::move(report), map_settings(input, options, common),
                      std::move(ending));
}

}  // namespace wayfield::cli
