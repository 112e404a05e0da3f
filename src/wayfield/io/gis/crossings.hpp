#pragma once

#include "wayfield/core/area.hpp"

namespace wayfield {

/// Joining shapes takes time for each place where two edges cross, and a small file can have millions.
/// Throws an InputError if there are far more of those than corners.
void require_few_crossings(const Area& area);

}  // namespace wayfield
