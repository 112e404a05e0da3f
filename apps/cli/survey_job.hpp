#pragma once

#include "cli/command.hpp"
#include "cli/survey_request.hpp"

namespace wayfield::cli {

/// The aircraft, the camera and the settings; all but what needs the area's frame.
SurveyJob job_for(const SurveyRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
