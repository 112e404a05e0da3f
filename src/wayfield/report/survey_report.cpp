#include "wayfield/report/survey_report.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/overlap_data.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/palette.hpp"
#include "wayfield/report/sortie_data.hpp"
#include "wayfield/report/survey_facts.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

/// Zones and fences are left out, as they may be far larger than the job.
Box bounds_of_flights(const SurveyJob& job, const Survey& survey) {
  Box bounds = bounds_of(job.area);
  const auto show = [&](Vec2 place) { bounds = bounds_of(std::array{bounds.low, bounds.high, place}); };
  if (has_home(job)) show(survey.home);
  for (const Sortie& sortie : survey.sorties) {
    for (const FlightPoint& point : sortie.track) show(point.position);
    for (const MissionItem& item : sortie.items) show(item.position.value_or(bounds.low));
  }
  return bounds;
}

json site_data(const SurveyJob& job, const Survey& survey) {
  return {{"area", area_data(job.area)},
          {"zones", area_data(job.no_fly)},
          {"fence", area_data(job.fence)},
          {"missed", area_data(survey.missed)},
          {"home", has_home(job) ? json(rounded(survey.home)) : json()},
          {"wind", wind_data(job.wind)}};
}

}  // namespace

std::string survey_report_html(const SurveyReport& report) {
  const SurveyJob& job = report.job;
  const Survey& survey = report.survey;
  return page_html(
      {.body = "survey.html",
       .styles = {"map_view.css", "plot.css", "survey.css"},
       .scripts = {"surface.js", "gestures.js", "ground_layer.js", "map_painter.js", "map_view.js", "plot.js",
                   "route_plots.js", "site_layer.js", "photo_layer.js", "sortie_layer.js", "survey.js"}},
      {{"title", report.title},
       {"failure", survey.failure},
       {"surveyOnly", survey.ok() && survey.survey_only},
       {"warnings", survey.warnings},
       {"facts", survey_facts(job, survey)},
       {"photoFacts", photo_facts(job, survey)},
       {"settings", report.settings},
       {"heights", heights_text(job, survey, report.datum)},
       {"ceiling", job.ceiling},
       {"spacing", survey.spacing},
       {"ground", ground_data(bounds_of_flights(job, survey), report.world_from_local)},
       {"site", site_data(job, survey)},
       {"photos", overlap_data(job, survey)},
       {"sortieColours", palette::kSorties.size()},
       {"sorties", sorties_data(survey)}});
}

}  // namespace wayfield
