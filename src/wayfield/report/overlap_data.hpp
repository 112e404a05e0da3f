#pragma once

#include <nlohmann/json_fwd.hpp>

#include "wayfield/survey/survey.hpp"

namespace wayfield {

/// What web/photo_layer.js takes: the footprints, and how they overlap. Null if there are none.
nlohmann::json overlap_data(const SurveyJob& job, const Survey& survey);

}  // namespace wayfield
