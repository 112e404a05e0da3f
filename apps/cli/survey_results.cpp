#include "cli/survey_results.hpp"

#include <fmt/core.h>

#include "wayfield/report/survey_facts.hpp"

namespace wayfield::cli {
namespace {

Json& add_totals(Json& json, const FlightTotals& totals) {
  json.add("length_m", totals.length).add("time_s", totals.duration);
  return json.add("lines", totals.lines).add("photos", totals.photos);
}

Json sorties_json(const Survey& survey) {
  std::vector<Json> sorties;
  for (const Sortie& sortie : survey.sorties) {
    Json json = Json::object().add("mission", mission_name(sorties.size()));
    add_totals(json, totals_of({&sortie, 1})).add("items", sortie.items.size());
    sorties.push_back(json.add("unsafe_returns", sortie.unsafe_returns.size()));
  }
  return Json::list(sorties);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string sorties_text(const Survey& survey) {
  constexpr std::size_t kMostListed = 12;
  const std::size_t count = survey.sorties.size();
  std::string text = fmt::format("It takes {} sorties, each with its own mission. Fly them all:\n", count);
  for (std::size_t i = 0; i < std::min(count, kMostListed); ++i) {
    const FlightTotals totals = totals_of({&survey.sorties[i], 1});
    text += fmt::format("  {:<17}{}, {}\n", mission_name(i) + ".plan", digest_of(totals),
                        counted(totals.lines, "line"));
  }
  if (count > kMostListed) text += fmt::format("  and so on, to {}.plan\n", mission_name(count - 1));
  return text;
}

}  // namespace

Json survey_json(const SurveyReport& report) {
  const Survey& survey = report.survey;
  Json json = Json::object().add("status", survey.ok() ? "ok" : "failed");
  if (survey.ok()) {
    add_totals(json, totals_of(survey.sorties)).add("parts", survey.parts);
    json.add("coverage", survey.coverage).add("missed_m2", size_of(survey.missed));
    json.add("spacing_m", survey.spacing).add("trigger_distance_m", survey.trigger_distance);
    json.add("survey_only", survey.survey_only).add("sorties", sorties_json(survey));
    json.add("vertical_datum", report.datum.empty() ? Json() : Json(report.datum));
    json.add("home_elevation_m", survey.home_elevation ? Json(*survey.home_elevation) : Json());
  } else {
    json.add("reason", survey.failure);
  }
  return json.add("area_m2", size_of(report.job.area));
}

std::string survey_text(const SurveyReport& report) {
  const Survey& survey = report.survey;
  const FlightTotals totals = totals_of(survey.sorties);
  std::string text = fmt::format("{}: {}, covering {} of {:.2f} ha\n",
                                 survey.survey_only ? "Survey-only" : "Takeoff to landing", digest_of(totals),
                                 coverage_text(survey.coverage), size_of(report.job.area) / 1e4);
  text += fmt::format("{} {:.1f} m apart, {:.1f} m above the ground", counted(totals.lines, "line"),
                      survey.spacing, report.job.altitude);
  if (totals.photos > 0) {
    text += fmt::format("; {}, one every {:.1f} m", counted(totals.photos, "photo"), survey.trigger_distance);
  }
  text += '\n';
  // Flat ground is among the warnings.
  if (!report.datum.empty()) text += heights_text(report.job, survey, report.datum) + '\n';
  if (survey.sorties.size() > 1) text += sorties_text(survey);
  return text;
}

}  // namespace wayfield::cli
