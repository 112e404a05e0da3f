#include "cli/simulate_runs.hpp"
#include "cli/simulate_settings.hpp"
#include "wayfield/io/policy_file.hpp"
#include "wayfield/report/flight_report.hpp"

namespace wayfield::cli {
namespace {

PilotOptions pilot_options(const SimulateRequest& request) {
  PilotOptions options;
  if (request.policy) options.policy = load_policy(*request.policy);
  if (request.no_policy) options.policy.reset();
  options.pattern = request.pattern.value_or(options.pattern);
  options.turns = request.turns.value_or(options.turns);
  options.threaded = request.threaded;
  return options;
}

RunFiles files_of_flight(const SimulateRequest& request, const FlightScenarioFile& file) {
  RunFiles files{{kTraceFile}, {request.scenario, request.policy.value_or("")}};
  // A run that learns nothing leaves what an earlier one learned alone.
  if (!request.no_policy) files.names.emplace_back(kPolicyFile);
  if (file.boundary) files.inputs.push_back(file.boundary->path);
  return files;
}

}  // namespace

ExitCode simulate_flight(const SimulateRequest& request, const CommonOptions& common) {
  const auto file =
      std::make_shared<const FlightScenarioFile>(held_or_loaded(request.scenario, load_flight_scenario));
  const PilotOptions pilot = pilot_options(request);
  const Settings settings = simulate_settings(request, common, *file, pilot);
  RunOutput output(common, files_of_flight(request, *file));
  const std::vector<std::string> warnings = file->boundary.value_or(Boundary()).notes;
  print_warnings(warnings);

  const auto results =
      results_of<Flight>(request, common, [file, pilot](std::uint64_t seed, const Keep& keep) {
        return simulate(file->scenario, {.seed = seed,
                                         .keep_trace = keep.files,
                                         .keep_frames = keep.replay,
                                         .pilot = pilot,
                                         .on_progress = keep.on_progress});
      });

  Ending ending = ending_of(*results, settings, run_text(results->shown));
  ending.warnings = warnings;
  if (file->boundary) {
    const LatLon origin = file->boundary->frame.origin();
    ending.summary.add("origin", Json::list({origin.latitude, origin.longitude}));
  }
  ending.write_files = [file, results, settings, warnings,
                        title = request.scenario.string()](RunOutput& files) {
    const auto page_of = [&](const Flight& flight) {
      return flight_report_html({.title = title,
                                 .scenario = file->scenario,
                                 .flight = flight,
                                 .campaign = results->batch,
                                 .warnings = warnings,
                                 .settings = settings.facts()});
    };
    files.write(kTraceFile, trace_csv(results->shown.trace));
    if (const auto& policy = results->shown.policy) files.write(kPolicyFile, policy_json(*policy));
    files.write_report([&] { return results->report(page_of); });
  };
  return output.finish(std::move(ending));
}

}  // namespace wayfield::cli
