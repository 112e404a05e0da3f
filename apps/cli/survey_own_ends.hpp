#pragma once

#include "cli/survey_site.hpp"

namespace wayfield::cli {

/// As plan_survey, but a refusal of a plan's own takeoff or landing names the file and the flag that replaces
/// it. An end that only came with the area, and does not suit the aircraft, is dropped with a warning.
Survey plan_with_own_ends(SurveyJob& job, const SurveyRequest& request, const Placement& placement);

}  // namespace wayfield::cli
