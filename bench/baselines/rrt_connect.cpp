#include "bench/baselines/rrt_connect.hpp"

#include <fmt/core.h>
#include <ompl/config.h>
#include <ompl/geometric/PathSimplifier.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>

#include "bench/baselines/ompl_plane.hpp"
#include "bench/measure/timing.hpp"

namespace wayfield::bench {
namespace {

namespace ob = ompl::base;
namespace og = ompl::geometric;

constexpr double kTimeLimit = 1;  // s

class RrtConnect {
 public:
  RrtConnect(const OccupancyGrid& map, double room)
      : plane_(map, room),
        problem_(std::make_shared<ob::ProblemDefinition>(plane_.space())),
        planner_(plane_.space()),
        simplifier_(plane_.space()) {
    planner_.setProblemDefinition(problem_);
    planner_.setup();
  }

  Attempt attempt(const Trip& trip) {
    const Stopwatch stopwatch;
    og::PathGeometric* path = solve(trip);
    if (path != nullptr) simplifier_.simplifyMax(*path);
    Attempt attempt{.ms = stopwatch.elapsed_ms()};
    if (path != nullptr) attempt.path = plane_.polyline_of(*path);
    return attempt;
  }

 private:
  og::PathGeometric* solve(const Trip& trip) {
    planner_.clear();
    problem_->clearSolutionPaths();
    problem_->setStartAndGoalStates(plane_.state_at(trip.start), plane_.state_at(trip.goal));
    // Given plain seconds, OMPL would start a timer thread for each query.
    const ob::PlannerStatus status = planner_.solve(ob::timedPlannerTerminationCondition(kTimeLimit));
    if (status != ob::PlannerStatus::EXACT_SOLUTION) return nullptr;
    return problem_->getSolutionPath()->as<og::PathGeometric>();
  }

  OmplPlane plane_;
  ob::ProblemDefinitionPtr problem_;
  og::RRTConnect planner_;
  og::PathSimplifier simplifier_;
};

}  // namespace

Contender rrt_connect(const OccupancyGrid& map, double room) {
  return {fmt::format("OMPL {}.{} RRTConnect", OMPL_MAJOR_VERSION, OMPL_MINOR_VERSION),
          [planner = std::make_shared<RrtConnect>(map, room)](const Trip& trip) {
            return planner->attempt(trip);
          }};
}

}  // namespace wayfield::bench
