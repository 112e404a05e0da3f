#include "cli/survey_own_ends.hpp"

#include <fmt/core.h>

#include "wayfield/io/file_error.hpp"

namespace wayfield::cli {
namespace {

struct OwnEnd {
  std::string_view name;
  std::string_view flag;
  std::vector<MissionItem> OwnEnds::*items;
  std::optional<std::filesystem::path> Placement::*file;
};

constexpr OwnEnd kLanding{"landing", "--landing LAT,LON,BEARING", &OwnEnds::landing,
                          &Placement::landing_file};
constexpr OwnEnd kTakeoff{"takeoff", "--home LAT,LON", &OwnEnds::takeoff, &Placement::takeoff_file};

/// The library knows no files, and calls the source of both ends "your plan".
const OwnEnd* end_blamed_by(std::string_view message, const SurveyJob& job) {
  const auto has = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  if (!has("your plan")) return nullptr;
  const OwnEnd& end = has("your plan's takeoff") || job.own_ends.landing.empty() ? kTakeoff : kLanding;
  return (job.own_ends.*end.items).empty() ? nullptr : &end;
}

std::string with_remedy(std::string_view message, const OwnEnd& end, const Placement& placement) {
  return fmt::format("{}: {}; {} replaces its {}", (placement.*end.file)->string(), message, end.flag,
                     end.name);
}

}  // namespace

Survey plan_with_own_ends(SurveyJob& job, const SurveyRequest& request, const Placement& placement) {
  try {
    Survey survey = plan_survey(job);
    if (const OwnEnd* end = end_blamed_by(survey.failure, job))
      survey.failure = with_remedy(survey.failure, *end, placement);
    return survey;
  } catch (const InputError& error) {
    const OwnEnd* end = end_blamed_by(error.what(), job);
    if (!end) throw;
    const std::string cause = with_remedy(error.what(), *end, placement);
    if (placement.*end->file == request.own_plan) throw InputError(cause);
    (job.own_ends.*end->items).clear();
    Survey survey = plan_with_own_ends(job, request, placement);
    survey.warnings.insert(survey.warnings.begin(),
                           fmt::format("The plan's own {} is left out. {}.", end->name, cause));
    return survey;
  }
}

}  // namespace wayfield::cli
