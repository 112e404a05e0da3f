#pragma once

#include "wayfield/survey/survey_setting.hpp"

namespace wayfield {

/// What the pilot must know of a planned survey, a sentence or two each.
std::vector<std::string> warnings_for(const SurveySetting& setting, const Survey& survey);

}  // namespace wayfield
