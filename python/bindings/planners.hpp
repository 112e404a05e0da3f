#pragma once

#include <variant>

#include "bindings/bindings.hpp"
#include "wayfield/report/plan3d_report.hpp"
#include "wayfield/report/plan_report.hpp"

namespace wayfield::python {

struct AnyPlanner {
  std::variant<std::shared_ptr<Planner>, std::shared_ptr<Planner3d>> planner;
};

using AnyRoute = std::variant<PlannedRoute, PlannedFlight>;

/// A capsule costs a tenth as much to make as an object of a bound class.
py::object capsule_of(AnyRoute&& route);

}  // namespace wayfield::python
