#pragma once

#include "cli/command.hpp"
#include "cli/survey_request.hpp"

namespace wayfield::cli {

ExitCode run_survey(const SurveyRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
