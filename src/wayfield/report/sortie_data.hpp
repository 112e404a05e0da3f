#pragma once

#include <nlohmann/json_fwd.hpp>

#include "wayfield/survey/survey.hpp"

namespace wayfield {

/// For each sortie, what web/sortie_layer.js draws, its height profile and its facts.
nlohmann::json sorties_data(const Survey& survey);

}  // namespace wayfield
