#include "wayfield/control/flight_check.hpp"

#include "wayfield/control/mpc_solver.hpp"

namespace wayfield {
namespace {

/// m added to each margin, for the errors of the pose, the marks and the model, and for the bow of an arc.
constexpr double kAllowance = 4;
constexpr double kCornerAllowance = 2;  // m that a building's corner may stand out from the mark for its cell
/// What a gust could add before the aircraft answers it, in m/s and at most in m.
constexpr double kGustDrift = 1.5;
constexpr double kMostDrift = 6;
/// m; more, so that a turn that has just ceased to be free can still be flown as an escape.
constexpr double kTurnDrift = 12;
/// m of those allowances that a plan may use to miss a mover. Each metre beyond weighs more than any mover
/// can.
constexpr double kFixedGive = 1;
constexpr double kTurnGive = kTurnDrift - kMostDrift;
constexpr double kWeightBeyondGive = 100;
/// m; more to spare than this makes no difference.
constexpr double kPlenty = 10;

double fixed_spare(const MpcProblem& problem, Vec2 from, Vec2 to, double drift) {
  const double margin = problem.model.aircraft.clearance + kAllowance + kCornerAllowance + drift;
  const Segment flown{{}, from - to};
  double least = squared(margin + kPlenty);
  problem.fixed.for_each_near(to, margin + kPlenty + distance(from, to), [&](Vec2 offset, double) {
    least = std::min(least, squared_norm(flown.closest_to(-offset) + offset));
  });
  return std::sqrt(least) - margin;
}

double mover_spare(const MpcProblem& problem, const AirStates& states, int step) {
  double least = kPlenty;
  for (const MoverForecast& mover : problem.movers) {
    if (mover.is_phantom) continue;
    const Segment relative{states[step].pose.position - mover.centres[step],
                           states[step + 1].pose.position - mover.centres[step + 1]};
    const double allowance = kAllowance + mover.doubts[step + 1] / 2;
    const double spare =
        norm(relative.closest_to({})) - mover.radius - problem.model.aircraft.separation - allowance;
    // A shortfall counts by the share of the allowance that it takes, so that mere doubt outweighs nothing
    // certain.
    least = std::min(least, spare < 0 ? spare * kPlenty / allowance : spare);
  }
  return least;
}

double acceleration_toward(const Aircraft& aircraft, double airspeed, double wanted, double duration) {
  return std::clamp((wanted - airspeed) / duration, -aircraft.max_acceleration, aircraft.max_acceleration);
}

/// For a whole circle at the steepest bank, slowing down, to the better side. A straight into the wind makes
/// up for the drift, so the aircraft could go on like this for ever.
double free_turn_spare(const MpcProblem& problem, const AirData& from, double floor) {
  constexpr double kStep = 1;  // s
  const FlightModel& model = problem.model;
  const Aircraft& aircraft = model.aircraft;
  const FlightStep step(model, kStep);
  const Vec2 drift = 2 * kPi / model.turn_rate(aircraft.max_bank, aircraft.min_airspeed) * model.wind;
  double best = -kInfinity;
  for (const double side : {1, -1}) {
    const double to_upwind = kPi + wrapped(side * (heading_of(model.wind) - from.pose.heading));
    double least = kPlenty;
    bool has_made_up = false;
    AirData state = from;
    const auto move_to = [&](const AirData& next) {
      least = std::min(least, fixed_spare(problem, state.pose.position, next.pose.position, kTurnDrift));
      state = next;
    };
    const auto turned = [&] { return side * (state.pose.heading - from.pose.heading); };
    for (int i = 0; i < 120 && turned() < 2 * kPi && least > std::max(best, floor); ++i) {
      if (!has_made_up && turned() > to_upwind - 0.3) {
        move_to({{state.pose.position - drift, state.pose.heading}, state.bank, state.airspeed});
        has_made_up = true;
      }
      move_to(step(state, {side * aircraft.max_bank,
                           acceleration_toward(aircraft, state.airspeed, aircraft.min_airspeed, kStep)}));
    }
    best = std::max(best, least);
    if (best >= 0) break;
  }
  return best;
}

}  // namespace

double spare_margin(const MpcProblem& problem, const AirStates& states, double floor) {
  double moving = kPlenty;
  double fixed = kPlenty;
  // Shortfalls add up, so that none hides another. A wall is certain, and counts most.
  const auto spare = [&] {
    return std::min(moving, fixed) >= 0 ? std::min(moving, fixed)
                                        : std::min(moving, 0.0) + 3 * std::min(fixed, 0.0);
  };
  std::array<double, kMpcSteps + 1> fixed_until{};
  for (int step = 0; step < kMpcSteps && spare() >= floor; ++step) {
    moving = std::min(moving, mover_spare(problem, states, step));
    fixed = std::min(fixed, fixed_spare(problem, states[step].pose.position, states[step + 1].pose.position,
                                        std::min(kGustDrift * step * kMpcStep, kMostDrift)));
    fixed_until[step + 1] = fixed;
  }
  if (spare() < floor || problem.fixed.all().empty()) return spare();
  double turn = -kInfinity;
  // The best way to keep from all that is fixed for ever: along the plan to a node, and then round and round.
  double way_on = -kInfinity;
  for (int node = kMpcSteps; node > 0 && (turn < 0 || way_on < 0); node -= 6) {
    const double from_node =
        free_turn_spare(problem, states[node], std::max(std::min(turn, way_on - kTurnGive), floor - 1));
    turn = std::max(turn, from_node);
    way_on = std::max(way_on, std::min(fixed_until[node] + kFixedGive, from_node + kTurnGive));
  }
  return (turn < 0 ? std::min(spare(), 0.0) + turn : spare()) + kWeightBeyondGive * std::min(way_on, 0.0);
}

AirControls manoeuvre(const MpcProblem& problem, double bank, int steps, double airspeed) {
  AirControls controls;
  double speed = problem.start.airspeed;
  for (int k = 0; k < kMpcSteps; ++k) {
    controls[k] = {k < steps ? bank : 0,
                   acceleration_toward(problem.model.aircraft, speed, airspeed, kMpcStep)};
    speed += controls[k].acceleration * kMpcStep;
  }
  return controls;
}

MpcSolution best_escape(const MpcProblem& problem) {
  const Aircraft& aircraft = problem.model.aircraft;
  MpcSolution best;
  std::pair<double, double> best_rank{-kInfinity, -kInfinity};
  for (const int steps : {0, 2, 5, 9, 14, kMpcSteps}) {
    for (const double side : {1, -1}) {
      for (const double airspeed : {aircraft.min_airspeed, problem.start.airspeed, aircraft.max_airspeed}) {
        const MpcSolution escape =
            rolled_out(problem, manoeuvre(problem, side * aircraft.max_bank, steps, airspeed));
        // Where the start itself is the tightest place, the quickest way out of reach decides.
        const std::pair rank{std::floor(2 * spare_margin(problem, escape.states, best_rank.first / 2)),
                             -escape.cost};
        if (rank <= best_rank) continue;
        best_rank = rank;
        best = escape;
      }
      if (steps == 0) break;
    }
  }
  return best;
}

}  // namespace wayfield
