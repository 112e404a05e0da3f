#pragma once

#include "cli/plan_command.hpp"

namespace wayfield::cli {

/// Throws InputError on a flag that the chosen planner would ignore.
PlannerOptions planner_options(const PlanRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli
