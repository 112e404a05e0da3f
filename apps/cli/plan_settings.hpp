#pragma once

#include "cli/plan_command.hpp"
#include "cli/settings.hpp"

namespace wayfield::cli {

/// Everything that the run used, with each default filled in.
Settings plan_settings(const PlanRequest& request, const CommonOptions& common, const Planner& planner);

}  // namespace wayfield::cli
