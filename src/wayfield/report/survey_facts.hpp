#pragma once

#include "wayfield/report/facts.hpp"
#include "wayfield/survey/survey.hpp"

namespace wayfield {

struct FlightTotals {
  double length = 0;    ///< m
  double duration = 0;  ///< s
  std::size_t lines = 0;
  std::size_t photos = 0;
};

FlightTotals totals_of(std::span<const Sortie> sorties);

/// "12.3 km in 10 min 15 s"
std::string digest_of(const FlightTotals& totals);

/// Rounded down, so that "100%" means that nothing is missed.
std::string coverage_text(double share);

/// The name of a sortie's files without their extension: "mission", "mission-2" and so on.
std::string mission_name(std::size_t sortie);

/// A landing stands for home if none is given.
inline bool has_home(const SurveyJob& job) {
  return job.home || job.landing || !job.own_ends.landing.empty();
}

std::vector<Fact> survey_facts(const SurveyJob& job, const Survey& survey);
std::vector<Fact> photo_facts(const SurveyJob& job, const Survey& survey);
std::vector<Fact> sortie_facts(const Survey& survey, std::size_t index);

/// What the heights are measured from. `datum` is the terrain's, and is empty without terrain.
std::string heights_text(const SurveyJob& job, const Survey& survey, std::string_view datum);

}  // namespace wayfield
