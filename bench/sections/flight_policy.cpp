#include "bench/measure/flight_tally.hpp"
#include "bench/sections/sections.hpp"

namespace wayfield::bench {
namespace {

constexpr unsigned kSweepFlights = 6;
constexpr unsigned kHeldOutFlights = 4;
constexpr std::array kRates{0.0001, 0.0005, 0.001, 0.005, 0.01};
constexpr std::array kDiscounts{0.90, 0.93, 0.96, 0.99};
constexpr double kGain = 0.1;

/// A cycle in which some manoeuvre leads to a clearly cheaper plan than the last plan does.
struct Opening {
  Policy::Features state;
  std::array<bool, Policy::kActions> gains;
};

std::vector<Opening> held_out_openings() {
  constexpr int kIterations = 100;
  std::vector<Opening> openings;
  for (unsigned flight = 1; flight <= kHeldOutFlights; ++flight) {
    for (const auto& [problem, warm_start] : problems_of(kFiveMovers, kSweepFlights + flight)) {
      const MpcSolution warm = solve_mpc(problem, warm_start, kIterations);
      if (warm.obstacle_cost == 0) continue;
      Opening opening{features_of(problem, warm.states), {}};
      for (int action = 0; action < Policy::kActions; ++action) {
        opening.gains[action] =
            solve_mpc(problem, manoeuvre_for(problem, action), kIterations).cost < (1 - kGain) * warm.cost;
      }
      if (std::ranges::count(opening.gains, true) > 0) openings.push_back(opening);
    }
  }
  return openings;
}

double chance_to_gain(const Policy& policy, const std::vector<Opening>& openings) {
  double sum = 0;
  for (const auto& [state, gains] : openings)
    sum += std::inner_product(gains.begin(), gains.end(), policy.chances(state).begin(), 0.0);
  return sum / openings.size();
}

std::vector<Flight> series_from(std::optional<Policy> policy, bool carried) {
  std::vector<Flight> flights;
  for (unsigned seed = 1; seed <= kSweepFlights; ++seed) {
    flights.push_back(fly(kFiveMovers, seed, {.policy = policy}));
    if (carried) policy = flights.back().policy;
  }
  return flights;
}

}  // namespace

void sweep_flight_policy() {
  const std::vector<Opening> openings = held_out_openings();
  const std::vector<Flight> untrained = series_from(Policy{.learning_rate = 0}, false);
  print_heading("What the policy learns");
  print_paragraph(fmt::format(
      "The sweep of Khaneghaei et al. (2026), with five movers. Each row flies the same {} fields, with a "
      "policy that is new for each flight or carried from one to the next. Changes are from the untrained "
      "policy on the same field, as a mean with its standard error. Flights part ways at the first different "
      "draw, so the last column tests the policy alone, as it is after the last flight: on {} other fields, "
      "in the {} cycles where some manoeuvre leads to a plan {}% cheaper, it is the chance of drawing one.",
      kSweepFlights, kHeldOutFlights, openings.size(), 100 * kGain));
  Table table({"Policy", "Rate", "Discount"},
              {"Covered", "Cycle ms", "Cost", "Change in cost", "Change in flight s", "Good draw %"});
  const auto add = [&](const char* name, const std::vector<Flight>& flights) {
    FlightTally tally;
    Samples cost_change;
    Samples duration_change;
    for (std::size_t i = 0; i < flights.size(); ++i) {
      tally.add(flights[i]);
      cost_change.add(flights[i].scores.mean_cost - untrained[i].scores.mean_cost);
      duration_change.add(flights[i].scores.duration - untrained[i].scores.duration);
    }
    const std::optional<Policy>& policy = flights.back().policy;
    table.add({name, policy ? fmt::format("{}", policy->learning_rate) : "-",
               policy ? fmt::format("{:.2f}", policy->discount) : "-",
               count_of(tally.covered, flights.size()), figure(tally.mean_cycle_ms.mean()),
               with_error(tally.cost), with_error(cost_change), with_error(duration_change),
               policy ? percent(chance_to_gain(*policy, openings)) : "-"});
  };
  add("None", series_from(std::nullopt, false));
  add("Untrained", untrained);
  for (const bool carried : {false, true}) {
    for (const double rate : kRates) {
      for (const double discount : kDiscounts) {
        add(carried ? "Carried" : "New",
            series_from(Policy{.learning_rate = rate, .discount = discount}, carried));
      }
    }
  }
  table.print();
}

}  // namespace wayfield::bench
