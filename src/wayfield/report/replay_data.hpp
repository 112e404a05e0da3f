#pragma once

#include <nlohmann/json_fwd.hpp>

#include "wayfield/simulation/run.hpp"

namespace wayfield {

/// What web/replay.js takes: a few megabytes, however long the run and however dense its scans.
nlohmann::json replay_data(const Run& run);

}  // namespace wayfield
