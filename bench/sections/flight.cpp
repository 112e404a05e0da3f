#include <fmt/core.h>

#include <set>

#include "bench/baselines/ipopt_mpc.hpp"
#include "bench/baselines/linear_mpc.hpp"
#include "bench/measure/flight_tally.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/sections/sections.hpp"

namespace wayfield::bench {
namespace {

constexpr unsigned kFlights = 12;
constexpr unsigned kSlowFlights = 2;

struct Controller {
  std::string_view name;
  unsigned flights;
  PilotOptions (*options_for)(unsigned seed);
};

PilotOptions with_policy(unsigned) { return {}; }
PilotOptions without_policy(unsigned) { return {.policy = std::nullopt}; }
PilotOptions on_ipopt(unsigned seed) {
  return {.steer = std::bind_front(&PgMpc::steer, PgMpc(std::nullopt, seed, ipopt_solver()))};
}
PilotOptions literal(unsigned seed) { return {.steer = ActingPolicy({}, seed)}; }
PilotOptions literal_primed(unsigned seed) { return {.steer = ActingPolicy(ActingPolicy::primed(), seed)}; }
PilotOptions linear_alone(unsigned) {
  return {.steer = [](const MpcProblem& problem, const AirControls& last_plan) {
    return Steering{solve_linear_mpc(problem, last_plan)};
  }};
}

// The short row of PG-MPC is of the same flights as the slow controllers'.
constexpr std::array kControllers{Controller{"PG-MPC", kFlights, with_policy},
                                  Controller{"MPC, no policy", kFlights, without_policy},
                                  Controller{"Linear MPC alone", kFlights, linear_alone},
                                  Controller{"PG-MPC", kSlowFlights, with_policy},
                                  Controller{"NLP-MPC on Ipopt", kSlowFlights, on_ipopt},
                                  Controller{"Literal", kSlowFlights, literal},
                                  Controller{"Literal, primed", kSlowFlights, literal_primed}};

Table::Row row_of(const FlightSetting& setting, const Controller& controller,
                  std::set<std::string>& failures) {
  FlightTally tally;
  for (unsigned seed = 1; seed <= controller.flights; ++seed) {
    const Flight flight = fly(setting, seed, controller.options_for(seed));
    tally.add(flight);
    if (controller.options_for == with_policy && !flight.succeeded())
      failures.insert(fmt::format("{}: PG-MPC failed on field {}. {}", setting.name, seed, flight.reason));
  }
  return {std::string(setting.name),
          std::string(controller.name),
          count_of(tally.covered, controller.flights),
          figure(tally.mean_cycle_ms.mean()),
          figure(tally.worst_cycle_ms.most()),
          percent(tally.converged.mean()),
          percent(tally.violated.mean()),
          figure(tally.static_clearance.least()),
          figure(tally.mover_clearance.least()),
          percent(tally.coverage.least()),
          with_error(tally.duration),
          with_error(tally.cost)};
}

/// rad/s; the mean rate of the true bank.
double roll_rate_of(const Flight& flight) {
  double rolled = 0;
  for (std::size_t i = 1; i < flight.trace.size(); ++i)
    rolled += std::abs(flight.trace[i].state.bank - flight.trace[i - 1].state.bank);
  return rolled / flight.scores.duration;
}

}  // namespace

void compare_flight_controllers() {
  print_heading("Flying a survey past what is on no map");
  print_paragraph(
      "The comparison of Khaneghaei et al. (2026), on generated fields of about 30 ha: an empty sky; two "
      "buildings and one mover in a wind of 4 m/s; two buildings and five movers in 5 m/s with gusts. All "
      "controllers share the Pilot's perception, reference and revisits. NLP-MPC is the MPC with no policy "
      "and Ipopt for its solver. The literal form predicts with a linear model, holds the bare margins at "
      "the "
      "nodes, and flies the action that the policy draws, learning from nothing. Primed, that policy starts "
      "out following the linear MPC; alone, the linear MPC's own control is flown.");
  print_paragraph(
      "A flight is covered if it ends in time with 99% seen and no margin broken. A cycle is the Pilot's "
      "whole step, by the CPU clock. Broken is the share of the time within 50 m of a building or 8 m of a "
      "mover. Clearances and coverage are the least of any flight. Flight time and cost are means, with "
      "their "
      "standard errors between seeds. Cost is Wayfield's for every controller's plans.");
  Table table({"Setting", "Controller"}, {"Covered", "Cycle ms", "Worst ms", "Converged %", "Broken %",
                                          "Building m", "Mover m", "Coverage %", "Flight s", "Cost"});
  std::set<std::string> failures;
  for (const FlightSetting& setting : kFlightSettings) {
    for (const Controller& controller : kControllers) table.add(row_of(setting, controller, failures));
  }
  table.print();
  for (const std::string& failure : failures) print_paragraph(failure);
}

void compare_flight_turns() {
  print_paragraph(fmt::format(
      "Augmented against classic Dubins paths, flown by PG-MPC on the same {} fields. Each figure is a mean "
      "with its standard error. Roll is the mean rate of the true bank, and off path the mean distance from "
      "the path being followed.",
      kFlights));
  Table table({"Setting", "Turns"}, {"Covered", "Length m", "Flight s", "Roll deg/s", "Off path m", "Cost"});
  for (const FlightSetting& setting : kFlightSettings) {
    for (const auto& [name, turns] :
         {std::pair("Classic", TurnStyle::kShortest), std::pair("Augmented", TurnStyle::kAugmented)}) {
      FlightTally tally;
      Samples roll_rate;
      for (unsigned seed = 1; seed <= kFlights; ++seed) {
        const Flight flight = fly(setting, seed, {.turns = turns});
        tally.add(flight);
        roll_rate.add(to_degrees(roll_rate_of(flight)));
      }
      table.add({std::string(setting.name), name, count_of(tally.covered, kFlights), with_error(tally.length),
                 with_error(tally.duration), with_error(roll_rate), with_error(tally.lateral_error),
                 with_error(tally.cost)});
    }
  }
  table.print();
}

void measure_hard_traffic() {
  print_heading("Traffic that is hard to miss");
  print_paragraph(
      "The lidar loses 10% of beams and of scans, and is 0.05 to 0.3 s late. A hidden mover keeps behind one "
      "that flies alongside, on a collision course. A crowded flight is 700 s among five movers and two "
      "buildings on 30 ha. Distances are to a mover's edge.");
  Table table({"Traffic"}, {"Runs", "Least m", "Within 8 m", "Within 20 m"});
  const auto add = [&](const std::string& name, unsigned runs, const auto& scenario_of) {
    std::vector<double> gaps(runs);
    for (unsigned seed = 0; seed < runs; ++seed)
      gaps[seed] = simulate(scenario_of(seed), {.seed = seed, .keep_trace = false}).scores.mover_clearance;
    const auto within = [&](double limit) {
      return std::to_string(std::ranges::count_if(gaps, [&](double gap) { return gap < limit; }));
    };
    table.add({name, std::to_string(runs), figure(std::ranges::min(gaps)), within(8), within(20)});
  };
  add("A hidden mover", 5000, hidden_mover);
  add("A hidden mover, and an outage", 5000, hidden_mover_in_outage);
  add("A crowded flight", 1000, crowded_flight);
  table.print();
}

}  // namespace wayfield::bench
