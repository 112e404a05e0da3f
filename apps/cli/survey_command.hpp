#pragma once

#include "cli/command.hpp"
#include "cli/survey_request.hpp"

namespace wayfield::cli {

struct SurveyResult {
  SurveyJob job;
  Survey survey;
  LocalFrame frame;
};

ExitCode run_survey(const SurveyRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
