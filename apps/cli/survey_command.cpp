#include "cli/survey_command.hpp"

#include "cli/caller.hpp"
#include "cli/console.hpp"
#include "cli/stopwatch.hpp"
#include "cli/survey_job.hpp"
#include "cli/survey_output.hpp"
#include "cli/survey_own_ends.hpp"
#include "cli/survey_results.hpp"
#include "cli/survey_settings.hpp"
#include "wayfield/io/gis/terrain_file.hpp"

namespace wayfield::cli {
namespace {

std::vector<std::filesystem::path> inputs_of(const SurveyRequest& request) {
  std::vector<std::filesystem::path> inputs = request.no_fly;
  inputs.push_back(request.area);
  for (const auto& file : {request.fence, request.own_plan, request.terrain}) {
    if (file) inputs.push_back(*file);
  }
  inputs.insert(inputs.end(), {request.vehicle.value_or(""), request.camera.name.value_or("")});
  return inputs;
}

std::string title_of(const SurveyRequest& request) {
  return request.area.string() + (request.feature ? ", feature " + std::to_string(*request.feature) : "");
}

}  // namespace

ExitCode run_survey(const SurveyRequest& request, const CommonOptions& common) {
  require_complete(request);
  show_stage("Reading");
  SurveyJob job = job_for(request, common);
  const Site site = load_site(request.area, request.feature);
  const Placement placement = place_job(job, request, site);
  const TerrainFile terrain = request.terrain ? load_terrain(*request.terrain, site.frame) : TerrainFile();
  job.terrain = terrain.terrain;
  RunOutput output(common, {survey_file_names(), inputs_of(request)});

  show_stage("Planning");
  const Stopwatch planning;
  Survey planned = plan_with_own_ends(job, request, placement);
  const double planning_ms = planning.milliseconds();
  std::ranges::copy(placement.notes, std::back_inserter(planned.warnings));
  std::ranges::copy(terrain.notes, std::back_inserter(planned.warnings));
  print_warnings(planned.warnings);

  const auto result =
      std::make_shared<const SurveyResult>(SurveyResult{std::move(job), std::move(planned), site.frame});
  const Survey& survey = result->survey;
  const PlacedSurvey placed{result->job, survey, result->frame};
  const Settings settings = survey_settings(request, common, placed);
  const SurveyReport report{.title = title_of(request),
                            .job = result->job,
                            .survey = survey,
                            .world_from_local = std::bind_front(&LocalFrame::world_from_local, site.frame),
                            .datum = terrain.datum,
                            .settings = settings.facts()};
  const auto write_files = [result, placed, report](RunOutput& files) {
    write_survey(files, placed);
    files.write_report([&] { return survey_report_html(report); });
  };
  hand_over(result);
  return output.finish({.summary = survey_json(report).add("planning_ms", planning_ms),
                        .settings = settings.json(),
                        .warnings = survey.warnings,
                        .failure = survey.failure,
                        .text = survey.ok() ? survey_text(report) : "",
                        .write_files = write_files,
                        .can_be_kept = true});
}

}  // namespace wayfield::cli
