#pragma once

#include "cli/settings.hpp"
#include "cli/survey_request.hpp"
#include "wayfield/io/gis/survey_files.hpp"

namespace wayfield::cli {

Settings survey_settings(const SurveyRequest& request, const CommonOptions& common,
                         const PlacedSurvey& placed);

}  // namespace wayfield::cli
