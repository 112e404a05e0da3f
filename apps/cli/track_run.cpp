#include "cli/track_run.hpp"

#include <fmt/core.h>

#include "cli/caller.hpp"
#include "wayfield/io/trajectory_file.hpp"
#include "wayfield/report/timeline.hpp"

namespace wayfield::cli {

ExitCode finish_track(RunOutput& output, const std::shared_ptr<const Track>& track, TrackReport report,
                      const Settings& settings, Ending ending) {
  const std::size_t scans = report.trajectory.size();
  const double duration = elapsed_times(report.trajectory).back();
  const Settings details = recording_details(track->recording.facts);
  report.warnings = track->recording.facts.warnings;
  report.results.insert(report.results.begin(), {"Scans", fmt::format("{} in {:.1f} s", scans, duration)});
  report.results.push_back({"CPU time", fmt::format("{:.2f} s", track->compute_seconds)});
  report.recording = details.facts();
  report.settings = settings.facts();

  if (!report.failure.empty()) ending.summary.add("reason", report.failure);
  ending.summary.add("scans", scans).add("duration_s", duration).add("compute_s", track->compute_seconds);
  ending.summary.add("recording", details.json());
  ending.settings = settings.json();
  ending.warnings = report.warnings;
  ending.failure = report.failure;
  ending.text = facts_text(report.results) + ending.text;
  ending.write_files = [track, report, write_own = ending.write_files](RunOutput& files) {
    write_own(files);
    files.write(kTrajectoryFile, trajectory_tum(track->trajectory));
    files.write(kTrackPictureFile, track_picture_png(report));
    files.write_report([&] { return track_report_html(report); });
  };
  ending.can_be_kept = true;
  hand_over(track);
  return output.finish(std::move(ending));
}

}  // namespace wayfield::cli
