#pragma once

#include "wayfield/io/json.hpp"
#include "wayfield/report/survey_report.hpp"

namespace wayfield::cli {

/// The summary, without the time taken and the settings.
Json survey_json(const SurveyReport& report);

/// For the console, of a survey that can be flown.
std::string survey_text(const SurveyReport& report);

}  // namespace wayfield::cli
