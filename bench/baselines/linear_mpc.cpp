#include "bench/baselines/linear_mpc.hpp"

#include <Eigen/Cholesky>

namespace wayfield::bench {
namespace {

constexpr int kInputs = 2 * kMpcSteps;  // Each step's acceleration, across and then along.
/// Constraints are penalties, steep enough to hold within centimetres.
constexpr double kStiffness = 100;

using Inputs = Eigen::Matrix<double, kInputs, 1>;
using Curvature = Eigen::Matrix<double, kInputs, kInputs>;
using Response = Eigen::Matrix<double, 2, kInputs>;

/// A sum of weighted squares, with its gradient and its Gauss-Newton Hessian, both halved.
struct Squares {
  double value = 0;
  Inputs slope = Inputs::Zero();
  Curvature curvature = Curvature::Zero();

  void add(double weight, double error, const Inputs& growth) {
    value += weight * error * error;
    slope += weight * error * growth;
    // A node depends on the earlier inputs alone, so most columns can be passed over.
    for (int i = 0; i < kInputs; ++i) {
      if (growth[i] != 0) curvature.col(i) += weight * growth[i] * growth;
    }
  }
  void hold(double quantity, double low, double high, const Inputs& growth) {
    if (quantity < low || quantity > high)
      add(kStiffness, quantity - std::clamp(quantity, low, high), growth);
  }
};

Vec2 applied(const Response& response, const Inputs& inputs) {
  return {response.row(0).dot(inputs), response.row(1).dot(inputs)};
}

Inputs projected(const Response& response, Vec2 axis) {
  return (axis.x * response.row(0) + axis.y * response.row(1)).transpose();
}

class LinearProblem {
 public:
  LinearProblem(const MpcProblem& problem, const AirStates& last_states)
      : problem_(problem), last_states_(last_states) {
    Response position = Response::Zero();
    Response velocity = Response::Zero();
    for (int k = 0; k < kMpcSteps; ++k) {
      const Vec2 nose = direction((last_states[k].pose.heading + last_states[k + 1].pose.heading) / 2);
      Response push = Response::Zero();
      push.middleCols<2>(2 * k) << -nose.y, nose.x, nose.x, nose.y;
      positions_[k] = position += kMpcStep * (velocity + kMpcStep / 2 * push);
      velocities_[k] = velocity += kMpcStep * push;
    }
  }

  /// m/s^2 across the path.
  [[nodiscard]] double pull_of(double bank) const { return problem_.model.turn_rate(bank, 1); }

  [[nodiscard]] Squares cost_of(const Inputs& inputs) const {
    const Aircraft& aircraft = problem_.model.aircraft;
    const Vec2 drift = problem_.model.ground_velocity(problem_.start);
    Squares cost;
    const auto add_effort = [&](int input, double wanted, double limit) {
      cost.add(kMpcWeights.effort / squared(limit), inputs[input] - wanted, Inputs::Unit(input));
      cost.hold(inputs[input], -limit, limit, Inputs::Unit(input));
    };
    for (int k = 0; k < kMpcSteps; ++k) {
      add_effort(2 * k, pull_of(problem_.reference[k].bank), pull_of(aircraft.max_bank));
      add_effort(2 * k + 1, 0, aircraft.max_acceleration);
      const Vec2 nose = direction(last_states_[k + 1].pose.heading);
      cost.hold(dot(nose, drift - problem_.model.wind + applied(velocities_[k], inputs)),
                aircraft.min_airspeed, aircraft.max_airspeed, projected(velocities_[k], nose));
      add_place(k, problem_.start.pose.position + (k + 1) * kMpcStep * drift + applied(positions_[k], inputs),
                cost);
    }
    return cost;
  }

 private:
  void add_place(int step, Vec2 place, Squares& cost) const {
    const Aircraft& aircraft = problem_.model.aircraft;
    const Response& response = positions_[step];
    const auto& [aim, along, bank] = problem_.reference[step];
    cost.add(kMpcWeights.distance, dot(place - aim, along), projected(response, along));
    cost.add(kMpcWeights.distance + kMpcWeights.cross_track, cross(along, place - aim),
             projected(response, left_of(along)));

    const auto keep_off = [&](Vec2 offset, double margin) {
      if (norm(offset) > 0) cost.hold(norm(offset), margin, kInfinity, projected(response, unit(offset)));
    };
    Vec2 nearest{aircraft.clearance, 0};
    problem_.fixed.for_each_near(place, aircraft.clearance, [&](Vec2 offset, double gap) {
      if (gap < norm(nearest)) nearest = offset;
    });
    keep_off(nearest, aircraft.clearance);
    for (const MoverForecast& mover : problem_.movers)
      keep_off(place - mover.centres[step + 1], mover.radius + aircraft.separation);
  }

  const MpcProblem& problem_;
  const AirStates& last_states_;
  std::array<Response, kMpcSteps> positions_;
  std::array<Response, kMpcSteps> velocities_;
};

/// Gauss-Newton, with solve_mpc's test. Returns whether it converged.
bool minimise(const LinearProblem& linear, Inputs& inputs) {
  Squares cost = linear.cost_of(inputs);
  for (int iteration = 0; iteration < 60; ++iteration) {
    const Inputs step = -cost.curvature.llt().solve(cost.slope);
    if (-step.dot(cost.slope) < 1e-4 * (1 + cost.value)) return true;
    for (double share = 1;; share /= 2) {
      if (share < 1e-5) return false;
      const Squares trial = linear.cost_of(inputs + share * step);
      if (trial.value >= cost.value) continue;
      inputs += share * step;
      cost = trial;
      break;
    }
  }
  return false;
}

enum Feature : std::uint8_t { kConstant, kWantedBank, kWantedAcceleration };

}  // namespace

MpcSolution solve_linear_mpc(const MpcProblem& problem, const AirControls& last_plan) {
  const MpcSolution last = rolled_out(problem, last_plan);
  const LinearProblem linear(problem, last.states);
  Inputs inputs;
  for (int k = 0; k < kMpcSteps; ++k)
    inputs.segment<2>(2 * k) << linear.pull_of(last_plan[k].bank), last_plan[k].acceleration;
  const bool converged = minimise(linear, inputs);
  AirControls controls;
  for (int k = 0; k < kMpcSteps; ++k)
    controls[k] = {problem.model.bank_for(inputs[2 * k], 1), inputs[2 * k + 1]};
  MpcSolution plan = rolled_out(problem, controls);
  plan.converged = converged;
  return plan;
}

Policy ActingPolicy::primed() {
  constexpr double kFirmness = 20;
  // Each action's score is its nearness to the MPC's control, less what all five share.
  constexpr std::array<Vec2, Policy::kActions> kControls{{{1, 0}, {0, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  Policy policy;
  for (int action = 0; action < Policy::kActions; ++action) {
    policy.actor[action][kConstant] = -kFirmness * squared_norm(kControls[action]) / 2;
    policy.actor[action][kWantedBank] = kFirmness * kControls[action].x;
    policy.actor[action][kWantedAcceleration] = kFirmness * kControls[action].y;
  }
  return policy;
}

Steering ActingPolicy::operator()(const MpcProblem& problem, const AirControls& last_plan) {
  const Aircraft& aircraft = problem.model.aircraft;
  MpcSolution plan = solve_linear_mpc(problem, last_plan);
  const AirControl wanted = plan.controls[0];
  Policy::Features state = features_of(problem, plan.states);
  state[kConstant] = 1;
  state[kWantedBank] = wanted.bank / aircraft.max_bank;
  state[kWantedAcceleration] = wanted.acceleration / aircraft.max_acceleration;
  if (last_state_) policy_.learn(*last_state_, last_action_, last_cost_, state);

  last_state_ = state;
  last_action_ = policy_.choose(state, random_);
  const AirControl flown = plan.controls[0] = manoeuvre_for(problem, last_action_)[0];
  last_cost_ = squared((flown.bank - wanted.bank) / aircraft.max_bank) +
               squared((flown.acceleration - wanted.acceleration) / aircraft.max_acceleration);
  return {plan};
}

}  // namespace wayfield::bench
