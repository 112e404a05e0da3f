#include "bench/baselines/rrt_connect.hpp"

#include <fmt/core.h>
#include <ompl/base/ScopedState.h>
#include <ompl/base/spaces/RealVectorStateSpace.h>
#include <ompl/config.h>
#include <ompl/geometric/PathSimplifier.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>

#include "bench/baselines/opencv_maps.hpp"
#include "bench/measure/timing.hpp"

namespace wayfield::bench {
namespace {

namespace ob = ompl::base;
namespace og = ompl::geometric;

constexpr double kTimeLimit = 1;  // s

Vec2 point_of(const ob::State* state) {
  const double* values = state->as<ob::RealVectorStateSpace::StateType>()->values;
  return {values[0], values[1]};
}

/// It measures in cells, so that testing a state is one look-up with no change of frame.
ob::SpaceInformationPtr space_of(CellMask valid) {
  const CellRange extent = extent_of(valid);
  auto plane = std::make_shared<ob::RealVectorStateSpace>();
  plane->addDimension(extent.low.x, extent.high.x);
  plane->addDimension(extent.low.y, extent.high.y);
  auto space = std::make_shared<ob::SpaceInformation>(plane);
  space->setStateValidityChecker(
      [valid = std::move(valid)](const ob::State* state) { return valid.has(cell_at(point_of(state))); });
  space->setStateValidityCheckingResolution(1 / plane->getMaximumExtent());
  space->setup();
  return space;
}

class RrtConnect {
 public:
  RrtConnect(const OccupancyGrid& map, double room)
      : frame_(map.frame()),
        space_(space_of(cells_with_room(map, room))),
        problem_(std::make_shared<ob::ProblemDefinition>(space_)),
        planner_(space_),
        simplifier_(space_) {
    planner_.setProblemDefinition(problem_);
    planner_.setup();
  }

  Attempt attempt(const Trip& trip) {
    const Stopwatch stopwatch;
    og::PathGeometric* path = solve(trip);
    if (path != nullptr) simplifier_.simplifyMax(*path);
    Attempt attempt{.ms = stopwatch.elapsed_ms()};
    if (path == nullptr) return attempt;
    for (const ob::State* state : path->getStates())
      attempt.path.push_back(frame_.map_from_grid(point_of(state)));
    return attempt;
  }

 private:
  og::PathGeometric* solve(const Trip& trip) {
    planner_.clear();
    problem_->clearSolutionPaths();
    problem_->setStartAndGoalStates(state_at(trip.start), state_at(trip.goal));
    // Given plain seconds, OMPL would start a timer thread for each query.
    const ob::PlannerStatus status = planner_.solve(ob::timedPlannerTerminationCondition(kTimeLimit));
    if (status != ob::PlannerStatus::EXACT_SOLUTION) return nullptr;
    return problem_->getSolutionPath()->as<og::PathGeometric>();
  }

  ob::ScopedState<> state_at(Vec2 position) const {
    const Vec2 point = frame_.grid_from_map(position);
    ob::ScopedState<> state(space_);
    state[0] = point.x;
    state[1] = point.y;
    return state;
  }

  GridFrame frame_;
  ob::SpaceInformationPtr space_;
  ob::ProblemDefinitionPtr problem_;
  og::RRTConnect planner_;
  og::PathSimplifier simplifier_;
};

}  // namespace

Contender rrt_connect(const OccupancyGrid& map, double room) {
  ompl::msg::setLogLevel(ompl::msg::LOG_NONE);
  ompl::RNG::setSeed(1);
  return {fmt::format("OMPL {}.{} RRTConnect", OMPL_MAJOR_VERSION, OMPL_MINOR_VERSION),
          [planner = std::make_shared<RrtConnect>(map, room)](const Trip& trip) {
            return planner->attempt(trip);
          }};
}

}  // namespace wayfield::bench
