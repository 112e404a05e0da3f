#include "bench/baselines/ipopt_mpc.hpp"

#include <IpIpoptApplication.hpp>
#include <IpIpoptData.hpp>
#include <IpTNLP.hpp>

#include "bench/baselines/jet.hpp"
#include "bench/baselines/mpc_terms.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::bench {
namespace {

// The variables are each node's state and then its control. The first state and the last control are pinned.
constexpr int kStateSize = 5;
constexpr int kStageSize = 7;
constexpr int kVariables = kStageSize * (kMpcSteps + 1);
constexpr int kDefects = kStateSize * kMpcSteps;

class Shooting : public Ipopt::TNLP {
 public:
  Shooting(const MpcProblem& problem, const AirControls& guess, MpcSolution& result)
      : problem_(problem), guess_(rolled_out(problem, guess)), result_(result) {}

  bool get_nlp_info(int& variables, int& defects, int& in_jacobian, int& in_hessian,
                    IndexStyleEnum& style) override {
    variables = kVariables;
    defects = kDefects;
    in_jacobian = kDefects * (kStageSize + 1);
    in_hessian = kVariables * (kStageSize + 1) / 2;
    style = C_STYLE;
    return true;
  }

  bool get_bounds_info(int, double* low, double* high, int, double* low_defect,
                       double* high_defect) override {
    const Aircraft& aircraft = problem_.model.aircraft;
    std::fill_n(high, kVariables, kInfinity);
    for (int k = 0; k <= kMpcSteps; ++k) {
      high[kStageSize * k + kStateSize] = k < kMpcSteps ? problem_.bank_limit(k) : 0;
      high[kStageSize * k + kStateSize + 1] = k < kMpcSteps ? aircraft.max_acceleration : 0;
    }
    std::transform(high, high + kVariables, low, std::negate());
    for (double* bound : {low, high}) std::ranges::copy(node_of(problem_.start), bound);
    for (double* bound : {low_defect, high_defect}) std::fill_n(bound, kDefects, 0.0);
    return true;
  }

  bool get_starting_point(int, bool, double* x, bool, double*, double*, int, bool, double*) override {
    for (int k = 0; k <= kMpcSteps; ++k) {
      const AirControl control = k < kMpcSteps ? guess_.controls[k] : AirControl{};
      x = std::ranges::copy(node_of(guess_.states[k]), x).out;
      *x++ = control.bank;
      *x++ = control.acceleration;
    }
    return true;
  }

  bool eval_f(int, const double* x, bool is_new, double& cost) override {
    cost = 0;
    for (const Stage& stage : stages_at(x, is_new)) cost += stage.cost.value;
    return true;
  }

  bool eval_grad_f(int, const double* x, bool is_new, double* slope) override {
    for (const Stage& stage : stages_at(x, is_new))
      slope = std::copy_n(stage.cost.slope.data(), kStageSize, slope);
    return true;
  }

  bool eval_g(int, const double* x, bool is_new, int, double* defects) override {
    stages_at(x, is_new);
    for (int row = 0; row < kDefects; ++row) defects[row] = predicted(row).value - x[variable_for(row)];
    return true;
  }

  bool eval_jac_g(int, const double* x, bool is_new, int, int, int* rows, int* columns,
                  double* values) override {
    if (values) stages_at(x, is_new);
    for (int row = 0; row < kDefects; ++row) {
      if (values) {
        values = std::copy_n(predicted(row).slope.data(), kStageSize, values);
        *values++ = -1;
      } else {
        rows = std::fill_n(rows, kStageSize + 1, row);
        for (int i = 0; i < kStageSize; ++i) *columns++ = row / kStateSize * kStageSize + i;
        *columns++ = variable_for(row);
      }
    }
    return true;
  }

  bool eval_h(int, const double* x, bool is_new, double cost_factor, int, const double* multipliers, bool,
              int, int* rows, int* columns, double* values) override {
    if (values) stages_at(x, is_new);
    for (int k = 0; k <= kMpcSteps; ++k) {
      Jet::Curvature block = cost_factor * stages_[k].cost.curvature;
      for (int i = 0; values && k < kMpcSteps && i < kStateSize; ++i)
        block += multipliers[kStateSize * k + i] * stages_[k].next[i].curvature;
      for (int i = 0; i < kStageSize; ++i) {
        for (int j = 0; j <= i; ++j) {
          if (values) {
            *values++ = block(i, j);
          } else {
            *rows++ = kStageSize * k + i;
            *columns++ = kStageSize * k + j;
          }
        }
      }
    }
    return true;
  }

  void finalize_solution(Ipopt::SolverReturn status, int, const double* x, const double*, const double*, int,
                         const double*, const double*, double, const Ipopt::IpoptData* data,
                         Ipopt::IpoptCalculatedQuantities*) override {
    AirControls controls;
    for (int k = 0; k < kMpcSteps; ++k)
      controls[k] = {x[kStageSize * k + kStateSize], x[kStageSize * k + kStateSize + 1]};
    result_ = rolled_out(problem_, controls);
    result_.iterations = data ? data->iter_count() : 0;
    result_.converged = status == Ipopt::SUCCESS || status == Ipopt::STOP_AT_ACCEPTABLE_POINT;
  }

 private:
  struct Stage {
    Jet cost;
    Node<Jet> next;
  };

  static int variable_for(int row) { return (row / kStateSize + 1) * kStageSize + row % kStateSize; }
  [[nodiscard]] const Jet& predicted(int row) const {
    return stages_[row / kStateSize].next[row % kStateSize];
  }

  const std::vector<Stage>& stages_at(const double* x, bool is_new) {
    for (int k = 0; is_new && k <= kMpcSteps; ++k) {
      const auto variable = [&](int i) { return Jet{x[kStageSize * k + i], Jet::Slope::Unit(i)}; };
      const Node<Jet> node{variable(0), variable(1), variable(2), variable(3), variable(4)};
      stages_[k].cost = k > 0 ? node_cost(problem_, k, node) : Jet{};
      if (k == kMpcSteps) break;
      stages_[k].cost = stages_[k].cost + effort_cost(problem_, k, node, variable(5), variable(6));
      stages_[k].next = node_after(problem_.model, node, variable(5), variable(6));
    }
    return stages_;
  }

  const MpcProblem& problem_;
  MpcSolution guess_;
  MpcSolution& result_;
  std::vector<Stage> stages_ = std::vector<Stage>(kMpcSteps + 1);
};

}  // namespace

PgMpc::Solve ipopt_solver() {
  const Ipopt::SmartPtr<Ipopt::IpoptApplication> ipopt = IpoptApplicationFactory();
  const Ipopt::SmartPtr<Ipopt::OptionsList> options = ipopt->Options();
  options->SetIntegerValue("print_level", 0);
  options->SetStringValue("sb", "yes");
  // A tolerance that leaves the cost about as near its minimum as solve_mpc's does.
  options->SetNumericValue("tol", 0.1);
  options->SetNumericValue("compl_inf_tol", 0.1);
  options->SetNumericValue("constr_viol_tol", 1e-3);
  // The defaults would push a warm start far from its bounds.
  options->SetNumericValue("mu_init", 1e-2);
  options->SetNumericValue("bound_push", 1e-3);
  options->SetNumericValue("bound_frac", 1e-3);
  // These save a third of the time on so small a problem.
  for (const char* name :
       {"min_refinement_steps", "mumps_pivot_order", "mumps_scaling", "mumps_permuting_scaling"})
    options->SetIntegerValue(name, 0);
  options->SetIntegerValue("mumps_mem_percent", 100);
  options->SetNumericValue("constr_mult_init_max", 0);
  const Ipopt::ApplicationReturnStatus status = ipopt->Initialize("");
  WAYFIELD_ASSERT(status == Ipopt::Solve_Succeeded);
  return [ipopt](const MpcProblem& problem, const AirControls& guess, int most_iterations) {
    MpcSolution result;
    ipopt->Options()->SetIntegerValue("max_iter", most_iterations);
    ipopt->OptimizeTNLP(new Shooting(problem, guess, result));  // Ipopt counts its references.
    return result;
  };
}

}  // namespace wayfield::bench
