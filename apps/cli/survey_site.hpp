#pragma once

#include "cli/survey_request.hpp"
#include "wayfield/io/gis/site_file.hpp"

namespace wayfield::cli {

struct Placement {
  std::vector<std::string> notes{};  ///< What the pilot should know.
  /// The plans that the job's own ends are from.
  std::optional<std::filesystem::path> takeoff_file{};
  std::optional<std::filesystem::path> landing_file{};
};

/// Gives the job its zones, fence, home and ends. Flags come before --own-plan, and that before an area's own
/// plan; but every fence applies.
Placement place_job(SurveyJob& job, const SurveyRequest& request, const Site& site);

}  // namespace wayfield::cli
