#include "wayfield/control/pg_mpc.hpp"

#include <gtest/gtest.h>

#include "wayfield/control/flight_check.hpp"

namespace wayfield {
namespace {

/// East along the x axis, in cruise.
MpcProblem straight_on() {
  MpcProblem problem{.start = {{}, 0, 20}};
  for (int k = 0; k < kMpcSteps; ++k) problem.reference[k] = {{10.0 * (k + 1), 0}};
  return problem;
}

MoverForecast mover_from(Vec2 start, Vec2 velocity, double radius) {
  MoverForecast mover{.radius = radius};
  for (int node = 0; node <= kMpcSteps; ++node) mover.centres[node] = start + node * kMpcStep * velocity;
  return mover;
}

/// To the edge of the first mover, flying the controls in steps fifty times as fine.
double true_separation(const MpcProblem& problem, const AirControls& controls) {
  const MoverForecast& mover = problem.movers[0];
  const FlightStep step(problem.model, kMpcStep / 50);
  AirData state = problem.start;
  double least = kInfinity;
  for (int k = 0; k < kMpcSteps; ++k) {
    for (int i = 1; i <= 50; ++i) {
      state = step(state, controls[k]);
      least = std::min(
          least, distance(state.pose.position, between(mover.centres[k], mover.centres[k + 1], i / 50.0)));
    }
  }
  return least - mover.radius;
}

TEST(FlightModel, ASteadyBankFliesTheCircleOfItsFormula) {
  const FlightModel model;
  const double radius = 400 / (9.81 * std::tan(0.5));
  AirData state{{}, 0.5, 20};
  for (int i = 0; i < 100; ++i) {
    state = FlightStep(model, 0.25)(state, {0.5, 0});
    ASSERT_NEAR(distance(state.pose.position, {0, radius}), radius, 0.05);
  }
}

TEST(FlightCheck, SeesAMoverThatPassesBetweenTwoNodes) {
  MpcProblem problem = straight_on();
  problem.movers = {mover_from({45, -2.25 * 90}, {0, 90}, 1)};
  const MpcSolution plan = rolled_out(problem, {});
  for (int node = 0; node <= kMpcSteps; ++node) {
    ASSERT_GT(distance(plan.states[node].pose.position, problem.movers[0].centres[node]), 20);
  }
  EXPECT_LT(spare_margin(problem, plan.states), -8);
}

TEST(FlightCheck, RefusesALaneThatIsTooNarrowToTurnIn) {
  const auto spare_in_lane = [](double half_width) {
    MpcProblem problem = straight_on();
    Polyline walls;
    for (int x = -200; x < 500; x += 3)
      walls.insert(walls.end(), {{1.0 * x, half_width}, {1.0 * x, -half_width}});
    problem.fixed = FixedPoints(walls);
    return spare_margin(problem, rolled_out(problem, {}).states);
  };
  EXPECT_LT(spare_in_lane(90), 0);
  EXPECT_GT(spare_in_lane(180), 0);
}

TEST(FlightCheck, AllowsFlightAlongAWallThatTheWindBlowsToward) {
  MpcProblem problem = straight_on();
  problem.model.wind = {0, -6};
  problem.start.pose.heading = std::asin(0.3);
  Polyline wall;
  for (int x = -200; x < 500; x += 3) wall.push_back({1.0 * x, -80});
  problem.fixed = FixedPoints(wall);
  EXPECT_GT(spare_margin(problem, rolled_out(problem, {}).states), 0);
}

TEST(PgMpc, KeepsAWallsMarginThoughMoversLeaveNoOtherWay) {
  for (const double gap : {60.0, 75.0, 90.0}) {
    MpcProblem problem = straight_on();
    Polyline wall;
    for (int x = -300; x < 600; x += 3) wall.push_back({1.0 * x, -gap});
    problem.fixed = FixedPoints(wall);
    // Abreast, they sweep all the sky but the wall's margin.
    for (int i = 0; i < 6; ++i) problem.movers.push_back(mover_from({220, 75 - gap + 60 * i}, {-20, 0}, 30));
    const AirStates states = PgMpc({}, 0).steer(problem, {}).plan.states;
    for (int node = 0; node <= 8; ++node) EXPECT_GT(states[node].pose.position.y + gap, 52) << gap;
  }
}

TEST(PgMpc, KeepsItsSeparationWhateverThePolicyHasLearned) {
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    MpcProblem problem = straight_on();
    const double meeting = 6 + 3 * random.uniform();
    const Vec2 velocity = 20 * direction(1 + (2 * kPi - 2) * random.uniform());
    problem.movers = {
        mover_from(Vec2{20 * meeting, i % 2 * 10 * random.normal()} - meeting * velocity, velocity, 30)};
    Policy stubborn;
    stubborn.actor.at(i % Policy::kActions)[0] = 50;
    const Steering steering = PgMpc(stubborn, i).steer(problem, {});
    EXPECT_TRUE(steering.plan.converged);
    EXPECT_GT(true_separation(problem, steering.plan.controls), 12) << i;
  }
}

TEST(PgMpc, EscapesWhenTheSolverFails) {
  MpcProblem problem = straight_on();
  problem.movers = {mover_from({260, 0}, {-20, 0}, 30)};
  const auto gives_up = [](const MpcProblem& posed, const AirControls&, int) {
    return rolled_out(posed, {});
  };
  const auto gives_nothing = [](const MpcProblem&, const AirControls&, int) {
    return MpcSolution{.cost = NAN};
  };
  for (const PgMpc::Solve& solve : {PgMpc::Solve(gives_up), PgMpc::Solve(gives_nothing)}) {
    const Steering steering = PgMpc(Policy{}, 0, solve).steer(problem, {});
    EXPECT_TRUE(steering.is_escape);
    EXPECT_FALSE(steering.plan.converged);
    EXPECT_GT(true_separation(problem, steering.plan.controls), 12);
  }
}

}  // namespace
}  // namespace wayfield
