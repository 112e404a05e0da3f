#pragma once

#include "wayfield/control/mpc_problem.hpp"

// The one check that every command in the air passes. Nothing in it is learned.
namespace wayfield {

/// m by which a plan keeps more than its margins, between the nodes too. It must also leave a full turn free
/// of fixed obstacles. Below 0 it only ranks plans that fail, and one that would give up a fixed obstacle's
/// margin comes last, whatever the movers do. Below `floor` it is not exact.
double spare_margin(const MpcProblem& problem, const AirStates& states, double floor = -kInfinity);

/// Of a fixed set of hard turns at three speeds, the one with most margin to spare.
MpcSolution best_escape(const MpcProblem& problem);

/// A bank held for some steps and then released, while the airspeed goes toward `airspeed`.
AirControls manoeuvre(const MpcProblem& problem, double bank, int steps, double airspeed);

}  // namespace wayfield
