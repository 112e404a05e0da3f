#pragma once

#include "cli/run_output.hpp"
#include "wayfield/io/gis/survey_files.hpp"

namespace wayfield::cli {

/// This survey's files, and the missions of any earlier run in the folder, which must not stay to be flown.
std::vector<std::string> survey_file_names(const Survey& survey, const CommonOptions& common);

void write_survey(RunOutput& output, const PlacedSurvey& placed);

}  // namespace wayfield::cli
