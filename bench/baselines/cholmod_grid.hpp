#pragma once

#include <string>

#include "bench/baselines/cell_mask.hpp"

namespace wayfield::bench {

enum class Factorisation { kSimplicial, kSupernodal };

std::string cholmod_release();

/// The time that CHOLMOD takes on one thread to analyse and factorise the five-point Laplacian of the cells.
/// Building the matrix is not timed, and nothing is solved.
double cholmod_ms(const CellMask& cells, Factorisation factorisation);

}  // namespace wayfield::bench
