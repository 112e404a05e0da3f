#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/plan3d_run.hpp"
#include "cli/plan_ending.hpp"
#include "wayfield/io/crazyflie_csv.hpp"
#include "wayfield/io/plan3d_json.hpp"
#include "wayfield/io/trajectory_csv.hpp"

namespace wayfield::cli {
namespace {

constexpr std::size_t kMaxCrazyflieParts = 99;

/// The first part has number 1.
std::string crazyflie_file(std::size_t number) {
  return number == 1 ? "crazyflie.csv" : fmt::format("crazyflie_{}.csv", number);
}

// Each of these adds its keys to the summary, and returns its lines of the printed text.

std::string describe_flight(const Plan3dRun& run, const Plan3d& plan, Json& summary) {
  const double min_clearance = run.planner.min_clearance(plan.trajectory);
  const double cruise_speed = best_speed(run.planner.vehicle());
  double top_speed = 0;
  for (const TrajectoryPoint& point : plan.trajectory) top_speed = std::max(top_speed, norm(point.velocity));
  summary.add("min_clearance_m", min_clearance).add("cruise_speed", cruise_speed).add("top_speed", top_speed);
  run.report.facts.push_back({"Cruise speed", fmt::format("{:.2f} m/s", cruise_speed)});
  std::string text = fmt::format(
      "Flight: {:.2f} m in {:.1f} s, climbing {:.2f} m, with a least clearance of {:.3f} m\n"
      "Speed: up to {:.2f} m/s, where the best level cruise is {:.2f} m/s\n",
      plan.length(), plan.travel_time(), climb_of(plan.trajectory), min_clearance, top_speed, cruise_speed);
  if (!plan.energy) return text;
  text += fmt::format("Energy: {:.1f} J", *plan.energy);
  if (plan.battery_left)
    text += fmt::format(", which leaves {:.1f}% of the battery", 100 * *plan.battery_left);
  return text + '\n';
}

std::string describe_risk(const Plan3dRun& run, const Plan3d& plan, const MeasuredRisk& measured,
                          Json& summary) {
  const double asked = run.planner.options().risk;
  summary.add("risk_asked", asked);
  add_measured_risk(summary, measured);
  std::string text;
  if (run.planner.vehicle().drift.spread > 0) {
    text = fmt::format("Risk from drift: at most {}, where {} was allowed, with a margin of {:.3f} m\n",
                       risk_bound_text(plan.risk_bound), percent_text(asked), plan.margin);
  }
  if (measured.flights == 0) return text;
  const std::string count =
      fmt::format("{} of {} ({})", measured.collisions, measured.flights, percent_text(measured.rate()));
  run.report.facts.push_back({"Simulated flights that collided", count});
  return text + fmt::format("Simulated flights that collided: {}\n", count);
}

std::string write_crazyflie_files(const Plan3dRun& run, const Plan3d& plan, const Polyline3& waypoints,
                                  Json& summary) {
  PolynomialFlight flight = fit_polynomials(run.planner, plan.trajectory, waypoints);
  if (flight.parts.size() > kMaxCrazyflieParts) {
    flight.reason = fmt::format("the flight needs more than {} parts", kMaxCrazyflieParts);
    flight.parts.clear();
  }
  std::vector<Json> files;
  std::vector<Json> pieces;
  for (const std::vector<PolynomialPiece>& part : flight.parts) {
    const std::string name = crazyflie_file(files.size() + 1);
    run.output.write(name, crazyflie_csv(part));
    files.emplace_back(name);
    pieces.emplace_back(part.size());
  }
  Json json = Json::object().add("files", Json::list(files)).add("pieces", Json::list(pieces));
  if (files.empty()) {
    summary.add("crazyflie", json.add("reason", flight.reason));
    run.report.warnings.push_back(fmt::format("there is no {}: {}", crazyflie_file(1), flight.reason));
    return "";
  }

  const TrajectoryPoint& end = flight.trajectory.back();
  json.add("travel_time_s", end.time);
  if (plan.energy) json.add("energy_j", end.energy);
  summary.add("crazyflie", json);
  const std::string figures =
      fmt::format("{:.1f} s{}", end.time, plan.energy ? fmt::format(", {:.1f} J", end.energy) : "");
  run.report.facts.push_back({"As polynomials", figures});
  if (files.size() > 1) {
    run.report.warnings.push_back(fmt::format(
        "{} stops short of the goal, as the flight takes more than {} pieces; fly all {} parts in turn, up "
        "to {}",
        crazyflie_file(1), PolynomialFlight::kMaxPieces, files.size(), crazyflie_file(files.size())));
  }
  return fmt::format("As polynomials for a Crazyflie: {}\n", figures);
}

}  // namespace

ExitCode plan_flight(const Plan3dRun& run, const Polyline3& waypoints) {
  FlightAnswer answer = run.answers.only([&] {
    show_stage("Planning");
    FlightAnswer planned = run.solve(waypoints);
    show_stage("Simulating flights with drift");
    return run.with_risk(std::move(planned));
  });
  const Plan3d& plan = run.report.routes.emplace_back(std::move(answer.route)).plan;

  Ending ending{plan_json(plan)};
  if (plan.ok()) {
    ending.text = describe_flight(run, plan, ending.summary);
    ending.text += describe_risk(run, plan, answer.risk, ending.summary);
    if (run.planner.options().colony && plan.convergence.empty())
      run.report.warnings.emplace_back("the ants found no way, so this is the default search's");
    if (run.output.writes_files()) {
      show_stage("Fitting polynomials");
      run.output.write(kFlightFile, trajectory_csv(plan.trajectory, plan.energy.has_value()));
      ending.text += write_crazyflie_files(run, plan, waypoints, ending.summary);
    }
    ending.summary.add("path", path_json(plan.trajectory));
  }
  print_warnings(run.report.warnings);
  return end_with_route(run, answer.time_ms, std::move(ending));
}

}  // namespace wayfield::cli
