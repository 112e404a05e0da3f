#include "bench/baselines/sampling_planners.hpp"

#include <ompl/base/objectives/PathLengthOptimizationObjective.h>
#include <ompl/geometric/planners/prm/PRM.h>
#include <ompl/geometric/planners/rrt/RRTstar.h>

#include "bench/baselines/ompl_plane.hpp"
#include "bench/measure/timing.hpp"

namespace wayfield::bench {
namespace {

namespace ob = ompl::base;
namespace og = ompl::geometric;

class RrtStar : public og::RRTstar {
 public:
  using RRTstar::RRTstar;

  ob::PathPtr find_path(const ob::PlannerTerminationCondition& out_of_time) {
    clear();
    return solve(out_of_time) == ob::PlannerStatus::EXACT_SOLUTION ? pdef_->getSolutionPath() : nullptr;
  }
};

/// PRM::solve looks for a route from a second thread, once a millisecond. This takes turns on one thread,
/// so that a quick answer is not rounded up.
class Roadmap : public og::PRM {
 public:
  Roadmap(const ob::SpaceInformationPtr& space, const RoadmapRules& rules)
      : PRM(space, rules.optimal), rules_(rules) {}

  ob::PathPtr find_path(const ob::PlannerTerminationCondition& out_of_time) {
    if (!rules_.kept) clear();
    clearQuery();
    startM_ = {addMilestone(si_->cloneState(pis_.nextStart()))};
    goalM_ = {addMilestone(si_->cloneState(pis_.nextGoal()))};
    ob::PathPtr path;
    while (!maybeConstructSolution(startM_, goalM_, path) && !out_of_time &&
           milestoneCount() < rules_.most_milestones) {
      const std::size_t enough = std::min(milestoneCount() * 11 / 10 + 10, rules_.most_milestones);
      growRoadmap(ob::PlannerTerminationCondition([&] { return milestoneCount() >= enough || out_of_time; }));
    }
    return path;
  }

 private:
  RoadmapRules rules_;
};

template <typename Method>
Contender contender_of(std::string name, const OccupancyGrid& map, const SamplingRules& rules,
                       const auto&... more) {
  static unsigned seed = 0;  // With one seed, maps that are alike would all be lucky or unlucky together.
  const OmplPlane plane(map, rules.room, ++seed);
  const auto problem = std::make_shared<ob::ProblemDefinition>(plane.space());
  problem->setOptimizationObjective(std::make_shared<ob::PathLengthOptimizationObjective>(plane.space()));
  const auto method = std::make_shared<Method>(plane.space(), more...);
  method->setProblemDefinition(problem);
  method->setup();
  return {std::move(name), [=](const Trip& trip) {
            const double good_enough = plane.cells_in(trip.reference_length.value_or(kInfinity));
            problem->getOptimizationObjective()->setCostThreshold(ob::Cost(good_enough));
            problem->clearSolutionPaths();
            problem->setStartAndGoalStates(plane.state_at(trip.start), plane.state_at(trip.goal));
            const Stopwatch stopwatch;
            const ob::PathPtr path =
                method->find_path(ob::timedPlannerTerminationCondition(rules.time_limit));
            Attempt attempt{.ms = stopwatch.elapsed_ms()};
            if (path) attempt.path = plane.polyline_of(*path->as<og::PathGeometric>());
            return attempt;
          }};
}

}  // namespace

Contender rrt_star(const OccupancyGrid& map, const SamplingRules& rules) {
  return contender_of<RrtStar>("RRT*", map, rules);
}

Contender prm(std::string name, const OccupancyGrid& map, const SamplingRules& rules,
              const RoadmapRules& roadmap) {
  return contender_of<Roadmap>(std::move(name), map, rules, roadmap);
}

}  // namespace wayfield::bench
