#include "wayfield/report/survey_facts.hpp"

#include <fmt/core.h>

#include "wayfield/report/ground_data.hpp"

namespace wayfield {
namespace {

std::string length_text(double metres) {
  return metres < 1000 ? fmt::format("{:.0f} m", metres) : fmt::format("{:.2f} km", metres / 1000);
}

std::string duration_text(double duration) {
  const long seconds = std::lround(duration);
  if (seconds < 60) return fmt::format("{} s", seconds);
  if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  const long minutes = std::lround(duration / 60);
  return fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string hectares_text(const Area& area) { return fmt::format("{:.2f} ha", size_of(area) / 1e4); }

std::vector<Fact> facts_of(const FlightTotals& totals) {
  std::vector<Fact> facts{{"Time", duration_text(totals.duration)},
                          {"Length", length_text(totals.length)},
                          {"Lines", std::to_string(totals.lines)}};
  if (totals.photos > 0) facts.push_back({"Photos", std::to_string(totals.photos)});
  return facts;
}

}  // namespace

FlightTotals totals_of(std::span<const Sortie> sorties) {
  FlightTotals totals;
  for (const Sortie& sortie : sorties) {
    totals.length += sortie.length;
    totals.duration += sortie.duration;
    totals.lines += sortie.lines.size();
    totals.photos += sortie.photos.size();
  }
  return totals;
}

std::string digest_of(const FlightTotals& totals) {
  return length_text(totals.length) + " in " + duration_text(totals.duration);
}

std::string coverage_text(double share) {
  constexpr double kRoundingError = 1e-2;
  return fmt::format("{:g}%", std::floor(share * 1e4 + kRoundingError) / 100);
}

std::string mission_name(std::size_t sortie) {
  return sortie == 0 ? "mission" : fmt::format("mission-{}", sortie + 1);
}

std::vector<Fact> survey_facts(const SurveyJob& job, const Survey& survey) {
  std::vector<Fact> facts = survey.ok() ? facts_of(totals_of(survey.sorties)) : std::vector<Fact>();
  facts.push_back({"Area", hectares_text(job.area)});
  if (survey.ok()) facts.push_back({"Coverage", coverage_text(survey.coverage)});
  if (!survey.missed.empty()) facts.push_back({"Missed", hectares_text(survey.missed)});
  facts.push_back({"Wind", wind_text(job.wind)});
  if (survey.buffer > 0 && !(job.no_fly.empty() && job.fence.empty())) {
    facts.push_back({"Buffer to zones and fence", length_text(survey.buffer)});
  }
  return facts;
}

std::vector<Fact> photo_facts(const SurveyJob& job, const Survey& survey) {
  const double height = job.altitude;
  std::vector<Fact> facts{{"Height above ground", fmt::format("{:.1f} m", height)}};
  if (const auto& camera = job.camera) {
    facts.push_back({"Resolution", fmt::format("{:.2f} cm a pixel", 100 * camera->resolution_at(height))});
    facts.push_back(
        {"Footprint", fmt::format("{:.1f} × {:.1f} m", camera->width_at(height), camera->length_at(height))});
  }
  if (survey.spacing > 0) facts.push_back({"Line spacing", fmt::format("{:.1f} m", survey.spacing)});
  if (survey.trigger_distance > 0)
    facts.push_back({"Trigger distance", fmt::format("{:.1f} m", survey.trigger_distance)});
  return facts;
}

std::vector<Fact> sortie_facts(const Survey& survey, std::size_t index) {
  const Sortie& sortie = survey.sorties[index];
  std::vector<Fact> facts = facts_of(totals_of({&sortie, 1}));
  facts.push_back({"Mission items", std::to_string(sortie.items.size())});
  facts.push_back({"File", mission_name(index) + ".plan"});
  return facts;
}

std::string heights_text(const SurveyJob& job, const Survey& survey, std::string_view datum) {
  if (datum.empty()) return "Flat ground is assumed, level with home. Heights are above home.";
  const std::string elevation =
      survey.home_elevation ? fmt::format(", which lies at {:.1f} m", *survey.home_elevation) : "";
  return fmt::format("The route follows the terrain. Its heights are above {}{}. Vertical datum: {}.",
                     has_home(job) ? "home" : "the ground where it starts", elevation, datum);
}

}  // namespace wayfield
