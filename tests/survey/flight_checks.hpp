#pragma once

#include "wayfield/survey/survey.hpp"

namespace wayfield {

/// Of any planned survey: each track is continuous and within the aircraft's limits, the airspace and the ceiling,
/// and each mission keeps the autopilots' rules.
void expect_sound(const SurveyJob& job, const Survey& survey);

/// Plans the job, which must succeed and be sound.
Survey sound_survey(const SurveyJob& job);

}  // namespace wayfield
