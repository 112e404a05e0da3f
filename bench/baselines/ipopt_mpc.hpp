#pragma once

#include "wayfield/control/pg_mpc.hpp"

namespace wayfield::bench {

/// In place of solve_mpc: Ipopt on the same problem, by multiple shooting with exact sparse first and second
/// derivatives, from the states that the guess gives.
PgMpc::Solve ipopt_solver();

}  // namespace wayfield::bench
