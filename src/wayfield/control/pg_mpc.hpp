#pragma once

#include <functional>
#include <optional>

#include "wayfield/control/mpc_solver.hpp"
#include "wayfield/control/policy.hpp"

namespace wayfield {

struct Steering {
  MpcSolution plan{};
  bool is_escape = false;  ///< No optimised plan passed the check, so this is a fixed manoeuvre.
};

/// What the policy sees: the mover or wall that the plan comes nearest to, and the aircraft's own state.
Policy::Features features_of(const MpcProblem& problem, const AirStates& plan);

/// The controls that an action of the policy stands for.
AirControls manoeuvre_for(const MpcProblem& problem, int action);

/// The same plan, `time` seconds on.
AirControls shifted(const AirControls& controls, double time);

/// The plan if it passes the check, or else whichever of it and the best escape has more margin.
Steering checked(const MpcProblem& problem, const MpcSolution& plan);

/// MPC from the last plan and, near obstacles, from a manoeuvre that the policy chooses. Where that leaves
/// little room it tries the other manoeuvres, so safety never rests on what was learned.
class PgMpc {
 public:
  using Solve = std::function<MpcSolution(const MpcProblem&, const AirControls& guess, int most_iterations)>;

  /// Without a policy, the manoeuvres are tried only where there is little room.
  PgMpc(const std::optional<Policy>& policy, std::uint64_t seed, Solve solve = solve_mpc)
      : policy_(policy), random_(seed), solve_(std::move(solve)) {}

  Steering steer(const MpcProblem& problem, const AirControls& last_plan);

  [[nodiscard]] const std::optional<Policy>& policy() const { return policy_; }

 private:
  struct Choice {
    Policy::Features state;
    int action;
    double cost = 0;
  };

  void learn_from_last_choice(const Policy::Features& now);

  std::optional<Policy> policy_;
  Random random_;
  Solve solve_;
  std::optional<Choice> last_choice_;
};

}  // namespace wayfield
