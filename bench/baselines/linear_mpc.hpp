#pragma once

#include "wayfield/control/pg_mpc.hpp"

// The online stage as Khaneghaei et al. (2026) print it. Nothing checks its commands.
namespace wayfield::bench {

/// MPC for a point that accelerates, with no roll lag. The limits hold along and across the headings of the
/// last plan, and the bare margins hold at the nodes. The cost returned is Wayfield's for these controls.
MpcSolution solve_linear_mpc(const MpcProblem& problem, const AirControls& last_plan);

/// The policy draws one of its five actions, and that is what is flown. It sees what the linear MPC would do,
/// and an action costs its squared gap from that, which is far easier to learn from than the plan's cost.
class ActingPolicy {
 public:
  ActingPolicy(const Policy& policy, std::uint64_t seed) : policy_(policy), random_(seed) {}

  /// One that follows the linear MPC from the start, as nearly as five actions can.
  static Policy primed();

  Steering operator()(const MpcProblem& problem, const AirControls& last_plan);

 private:
  Policy policy_;
  Random random_;
  std::optional<Policy::Features> last_state_;
  int last_action_ = 0;
  double last_cost_ = 0;
};

}  // namespace wayfield::bench
