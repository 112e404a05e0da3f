#pragma once

#include "wayfield/control/mpc_problem.hpp"

namespace wayfield {

/// The states and the cost that the controls give, with no optimising.
MpcSolution rolled_out(const MpcProblem& problem, const AirControls& controls);

/// Iterative LQR with bounded controls, from `guess` to the nearest minimum. It has converged when a full
/// Newton step promises less than a ten-thousandth of 1 + the cost.
MpcSolution solve_mpc(const MpcProblem& problem, const AirControls& guess, int most_iterations);

}  // namespace wayfield
