#include "cli/plan_answers.hpp"

#include "wayfield/io/plan3d_json.hpp"
#include "wayfield/io/route_json.hpp"

namespace wayfield::cli {
namespace {

void add_details(Json& line, const RouteAnswer& answer) {
  line.add("path", path_json(answer.route.plan.path));
  if (answer.wants_alternatives) line.add("alternatives", alternatives_json(answer.route.plan));
}

void add_details(Json& line, const FlightAnswer& answer) {
  add_measured_risk(line, answer.risk);
  line.add("path", path_json(answer.route.plan.trajectory));
}

}  // namespace

void add_measured_risk(Json& json, const MeasuredRisk& risk) {
  if (risk.flights == 0) return;
  json.add("risk_measured", risk.rate()).add("flights", risk.flights).add("collisions", risk.collisions);
}

template <typename Answer>
Json Answers<Answer>::line(std::size_t index, const Answer& answer) const {
  Json json = plan_json(answer.route.plan);
  json.add("time_ms", answer.time_ms);
  if (index == 0) json.add("setup_ms", setup_ms);
  if (answer.route.plan.ok()) add_details(json, answer);
  return json;
}

template struct Answers<RouteAnswer>;
template struct Answers<FlightAnswer>;

}  // namespace wayfield::cli
