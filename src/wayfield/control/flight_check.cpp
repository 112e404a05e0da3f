#include "wayfield/control/flight_check.hpp"

#include "wayfield/control/mpc_solver.hpp"

namespace wayfield {
namespace {

/// m added to each margin, for the errors of the pose, the marks and the model, and for the bow of an arc.
constexpr double kAllowance = 4;
/// What a gust could add before the aircraft answers it, in m/s and at most in m.
constexpr double kGustDrift = 1.5;
constexpr double kMostDrift = 6;
/// m; more, so that a turn that has just ceased to be free can still be flown as an escape.
constexpr double kTurnDrift = 12;
constexpr double kWorseThanAnyMover = 1000;
/// m; more to spare than this makes no difference.
constexpr double kPlenty = 10;

double fixed_spare(const MpcProblem& problem, Vec2 from, Vec2 to, double drift) {
  const double margin = problem.model.aircraft.clearance + kAllowance + drift;
  const Segment flown{{}, from - to};
  double least = squared(margin + kPlenty);
  problem.fixed.for_each_near(to, margin + kPlenty + distance(from, to), [&](Vec2 offset, double) {
    least = std::min(least, squared_norm(flown.closest_to(-offset) + offset));
  });
  // A wall is certain and a forecast is not, so no escape trades the one for the other.
  const double spare = std::sqrt(least) - margin;
  return spare < 0 ? spare - kWorseThanAnyMover : spare;
}

double mover_spare(const MpcProblem& problem, const AirStates& states, int step) {
  double least = kPlenty;
  for (const MoverForecast& mover : problem.movers) {
    if (mover.is_phantom) continue;
    const Segment relative{states[step].pose.position - mover.centres[step],
                           states[step + 1].pose.position - mover.centres[step + 1]};
    const double margin =
        mover.radius + problem.model.aircraft.separation + kAllowance + mover.doubts[step + 1] * 0.5;
    least = std::min(least, norm(relative.closest_to({})) - margin);
  }
  return least;
}

double acceleration_toward(const Aircraft& aircraft, double airspeed, double wanted, double duration) {
  return std::clamp((wanted - airspeed) / duration, -aircraft.max_acceleration, aircraft.max_acceleration);
}

/// For a whole circle at the steepest bank, slowing down, to the better side.
double free_turn_spare(const MpcProblem& problem, const AirState& from, double floor) {
  constexpr double kStep = 1;  // s
  const Aircraft& aircraft = problem.model.aircraft;
  const FlightStep step(problem.model, kStep);
  double best = -kInfinity;
  for (const double side : {1, -1}) {
    double least = kPlenty;
    AirState state = from;
    for (int i = 0; i < 120 && side * (state.pose.heading - from.pose.heading) < 2 * kPi &&
                    least > std::max(best, floor);
         ++i) {
      const AirState next =
          step(state, {side * aircraft.max_bank,
                       acceleration_toward(aircraft, state.airspeed, aircraft.min_airspeed, kStep)});
      least = std::min(least, fixed_spare(problem, state.pose.position, next.pose.position, kTurnDrift));
      state = next;
    }
    best = std::max(best, least);
    if (best >= 0) break;
  }
  return best;
}

}  // namespace

double spare_margin(const MpcProblem& problem, const AirStates& states, double floor) {
  double least = kPlenty;
  for (int step = 0; step < kMpcSteps && least >= floor; ++step) {
    least = std::min({least, mover_spare(problem, states, step),
                      fixed_spare(problem, states[step].pose.position, states[step + 1].pose.position,
                                  std::min(kGustDrift * step * kMpcStep, kMostDrift))});
  }
  if (least < floor || problem.fixed.all().empty()) return least;
  double turn = -kInfinity;
  for (int node = kMpcSteps; node > 0 && turn < 0; node -= 6)
    turn = std::max(turn, free_turn_spare(problem, states[node], std::max(turn, floor - 1)));
  return turn < 0 ? std::min(least, turn) : least;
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
