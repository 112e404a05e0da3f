#pragma once

#include "wayfield/report/facts.hpp"
#include "wayfield/report/ground_data.hpp"
#include "wayfield/survey/survey.hpp"

namespace wayfield {

/// A survey, or the reason why there is none.
struct SurveyReport {
  std::string title;
  const SurveyJob& job;
  const Survey& survey;
  WorldFromLocal world_from_local{};
  std::string datum{};  ///< The terrain's vertical datum; empty without terrain.
  std::vector<Fact> settings{};
};

std::string survey_report_html(const SurveyReport& report);

}  // namespace wayfield
