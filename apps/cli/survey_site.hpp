#pragma once

#include "cli/survey_request.hpp"
#include "wayfield/io/gis/site_file.hpp"

namespace wayfield::cli {

/// Gives the job its zones, fence, home and ends. Flags come before --own-plan, and that before an area's own
/// plan; but every fence applies. Returns what the pilot should know of that.
std::vector<std::string> place_job(SurveyJob& job, const SurveyRequest& request, const Site& site);

}  // namespace wayfield::cli
