#pragma once

#include "cli/run_output.hpp"
#include "wayfield/io/gis/survey_files.hpp"

namespace wayfield::cli {

std::vector<std::string> survey_file_names();

void write_survey(RunOutput& output, const PlacedSurvey& placed);

}  // namespace wayfield::cli
