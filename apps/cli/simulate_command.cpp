#include "cli/simulate_command.hpp"

#include "cli/console.hpp"
#include "cli/run_output.hpp"
#include "cli/simulate_settings.hpp"
#include "cli/simulate_text.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/ros_map_writer.hpp"
#include "wayfield/io/scenario_results.hpp"
#include "wayfield/report/drive_report.hpp"
#include "wayfield/simulation/batch.hpp"
#include "wayfield/simulation/simulate.hpp"

namespace wayfield::cli {
namespace {

constexpr const char* kTraceFile = "trace.csv";
constexpr const char* kDrivePictureFile = "drive.png";
constexpr const char* kBuiltMapFile = "built_map.yaml";
constexpr const char* kBuiltImageFile = "built_map.png";

struct Results {
  std::vector<Run> batch;  ///< Empty for a single run.
  Run shown;               ///< The first failure, or else the first run.
};

std::vector<Run> run_seeds(const Scenario& scenario, Batch batch) {
  Progress progress("runs", batch.runs);
  progress.show(0);
  batch.on_progress = [&](int done) { progress.show(done); };
  return run_batch(
      batch, [&](std::uint64_t seed) { return simulate(scenario, {.seed = seed, .keep_trace = false}); });
}

Results results_of(const Scenario& scenario, int runs, const CommonOptions& common) {
  // A run stays on one thread, as its step times are read from that thread's clock.
  const int threads = thread_limit();
  set_thread_limit(1);
  const bool writes_files = common.output.has_value();
  const auto recorded = [&](std::uint64_t seed) {
    return simulate(scenario, {.seed = seed,
                               .keep_trace = writes_files,
                               .keep_frames = writes_files && !common.no_report,
                               .keep_map = writes_files});
  };
  if (runs == 1) return {{}, recorded(common.seed)};

  std::vector<Run> batch = run_seeds(scenario, {.first_seed = common.seed, .runs = runs, .threads = threads});
  const auto failure = std::ranges::find(batch, false, &Run::succeeded);
  const Run& chosen = failure == batch.end() ? batch.front() : *failure;
  // Running one seed again costs less than recording them all.
  Run shown = writes_files ? recorded(chosen.seed) : chosen;
  shown.scores = chosen.scores;
  return {std::move(batch), std::move(shown)};
}

}  // namespace

ExitCode run_simulate(const SimulateRequest& request, const CommonOptions& common) {
  ScenarioFile file = load_scenario(request.scenario);
  Scenario& scenario = file.scenario;
  if (request.true_pose) scenario.faults.pose_noise = PoseNoise{0, 0};
  const Settings settings = simulate_settings(request, common, file);
  // A run with a map leaves an earlier run's built map alone, as that may be the one it was given.
  std::vector<std::string> files{kTraceFile, kDrivePictureFile};
  if (!file.map) files.insert(files.end(), {kBuiltImageFile, kBuiltMapFile});
  std::vector<std::filesystem::path> inputs{request.scenario};
  if (file.world) std::ranges::copy(files_of_map(*file.world), std::back_inserter(inputs));
  RunOutput output(common, files, inputs);

  const Results results =
      at_place({request.scenario}, [&] { return results_of(scenario, request.runs, common); });
  const Run& run = results.shown;

  Json summary = run_json(run);
  if (!results.batch.empty()) summary.add("runs", batch_json(results.batch));
  summary.add("settings", settings.json());
  output.write(kTraceFile, [&] { return trace_csv(run.trace); });
  if (run.built_map && !file.map) {
    output.write(kBuiltImageFile, [&] { return ros_map_png(*run.built_map); });
    output.write(kBuiltMapFile, [&] { return ros_map_yaml(run.built_map->frame(), kBuiltImageFile); });
  }
  const DriveReport report{.title = request.scenario.string(),
                           .scenario = scenario,
                           .run = run,
                           .campaign = results.batch,
                           .settings = settings.facts()};
  output.write(kDrivePictureFile, [&] { return drive_picture_png(report); });
  output.finish(summary, [&] { return drive_report_html(report); });

  if (!run.succeeded()) print_error(failure_text(run, results.batch).c_str());
  if (common.json) {
    print_line(summary.text());
  } else {
    print(results.batch.empty() ? run_text(run, scenario.mission.goals.size()) : batch_text(results.batch));
    print(output.directions());
  }
  return run.succeeded() ? ExitCode::kDone : ExitCode::kNoSolution;
}

}  // namespace wayfield::cli
