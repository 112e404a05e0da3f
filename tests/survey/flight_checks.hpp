#pragma once

#include "wayfield/survey/survey.hpp"

namespace wayfield {

/// The track with rows under 5 m apart, and the true ground under each.
std::vector<FlightPoint> rows_of(const SurveyJob& job, const Survey& survey, const Sortie& sortie);

/// Of any planned survey: each track is continuous and within the aircraft's limits, the airspace and the
/// ceiling, and each mission keeps the autopilots' rules.
void expect_sound(const SurveyJob& job, const Survey& survey);

/// Plans the job, which must succeed and be sound. Its tracks have all their rows.
Survey sound_survey(const SurveyJob& job);

}  // namespace wayfield
