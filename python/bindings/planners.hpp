#pragma once

#include <variant>

#include "bindings/bindings.hpp"
#include "cli/plan_answers.hpp"

namespace wayfield::python {

struct AnyPlanner {
  std::variant<std::shared_ptr<Planner>, std::shared_ptr<Planner3d>> planner;
};

template <typename Answer>
using SharedAnswers = std::shared_ptr<const cli::Answers<Answer>>;

/// Of a job of `plan`.
struct AnyAnswers {
  std::variant<SharedAnswers<cli::RouteAnswer>, SharedAnswers<cli::FlightAnswer>> answers;
};

}  // namespace wayfield::python
