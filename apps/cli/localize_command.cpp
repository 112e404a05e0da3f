#include "cli/localize_command.hpp"

#include "cli/console.hpp"
#include "cli/cpu_timer.hpp"
#include "cli/localize_verdict.hpp"
#include "cli/map_input.hpp"
#include "cli/track_run.hpp"
#include "wayfield/io/locations_csv.hpp"

namespace wayfield::cli {
namespace {

constexpr const char* kLocationsFile = "locations.csv";

/// Runs a Localizer, and keeps what the files and the report need of it.
class Tracking {
 public:
  Tracking(const OccupancyGrid& map, const LocalizerOptions& options, bool keeps_snapshots)
      : localizer_(compute_.time([&] { return Localizer(map, options); })),
        keeps_snapshots_(keeps_snapshots) {}

  void add(std::span<const Sweep> sweeps) {
    compute_.time([&] {
      for (const Sweep& sweep : sweeps) add(sweep);
    });
  }

  Track finished(OccupancyGrid map, Recording recording) && {
    std::vector<Snapshot> snapshots = snapshots_.ending_with(snapshot_after(recording.last_sweep));
    return {.map = std::move(map),
            .trajectory = std::move(trajectory_),
            .recording = std::move(recording),
            .snapshots = std::move(snapshots),
            .locations = std::move(locations_),
            .compute_seconds = compute_.seconds()};
  }

 private:
  void add(const Sweep& sweep) {
    const Location& location = locations_.emplace_back(localizer_.update(sweep));
    trajectory_.push_back({sweep.time, location.pose});
    if (!keeps_snapshots_) return;
    snapshots_.offer(location.certainty,
                     [&] { return compute_.leave_out([&] { return snapshot_after(sweep); }); });
  }

  [[nodiscard]] Snapshot snapshot_after(const Sweep& latest) const {
    return snapshot_of(locations_.size() - 1, localizer_.particles(LocalizerOptions::kMaxParticles),
                       latest.beams);
  }

  CpuTimer compute_;
  Localizer localizer_;
  bool keeps_snapshots_;
  std::vector<TracePoint> trajectory_;
  std::vector<Location> locations_;
  SnapshotLog snapshots_;
};

Settings localize_settings(const LocalizeRequest& request, const RecordingInput& input,
                           const CommonOptions& common) {
  const LocalizerOptions& options = request.options;
  Settings settings;
  settings.add_text("map", request.map.string());
  input.add_to(settings);
  settings.add("start", options.start ? pose_json(*options.start) : Json());
  settings.add("particles", options.particles);
  settings.add("beams", options.beams);
  add_common(settings, common);
  return settings;
}

}  // namespace

ExitCode run_localize(const LocalizeRequest& request, const CommonOptions& common) {
  show_stage("Reading");
  const RecordingInput input(request.recording);
  OccupancyGrid map = input_map(request.map);
  LocalizerOptions options = request.options;
  options.seed = common.seed;
  Tracking tracking(map, options, may_need_report(common));
  std::vector<std::filesystem::path> inputs = input.files();
  std::ranges::copy(files_of_input_map(request.map), std::back_inserter(inputs));
  RunOutput output(common, {{kTrajectoryFile, kLocationsFile, kTrackPictureFile}, inputs});

  Recording recording =
      input.read("Localising", [&](std::span<const Sweep> sweeps) { tracking.add(sweeps); });

  const auto track =
      std::make_shared<const Track>(std::move(tracking).finished(std::move(map), std::move(recording)));
  const Verdict verdict(track->trajectory, track->locations);
  TrackReport report = track->report(request.recording.log);
  report.outcome = verdict.headline();
  report.failure = verdict.failure();
  report.results = verdict.facts();
  report.stretches = verdict.stretch_facts();
  const auto write_locations = [track](RunOutput& files) {
    files.write(kLocationsFile, locations_csv(track->trajectory, track->locations));
  };
  return finish_track(output, track, std::move(report), localize_settings(request, input, common),
                      {.summary = verdict.summary(), .write_files = write_locations});
}

}  // namespace wayfield::cli
