#include "cli/simulate_text.hpp"

#include <fmt/format.h>

#include "wayfield/simulation/batch.hpp"

namespace wayfield::cli {
namespace {

template <typename AllScores>
struct Row {
  std::string_view label;
  double AllScores::*score;
  int decimals;
  double scale = 1;
};

using DriveRow = Row<Scores>;
constexpr std::array kDriveRows{
    DriveRow{"Time (s)", &Scores::duration, 1},
    DriveRow{"Clearance to fixed things (m)", &Scores::static_clearance, 3},
    DriveRow{"Clearance to movers (m)", &Scores::mover_clearance, 3},
    DriveRow{"  while moving toward one (m)", &Scores::approach_clearance, 3},
    DriveRow{"Mean lateral error (m)", &Scores::lateral_error_mean, 3},
    DriveRow{"Worst pose error (m)", &Scores::pose_error_max, 3},
    DriveRow{"Slowest cycle (ms of CPU time)", &Scores::step_ms_max, 2},
};

using FlightRow = Row<FlightScores>;
constexpr std::array kFlightRows{
    FlightRow{"Coverage (%)", &FlightScores::coverage, 3, 100},
    FlightRow{"Time (s)", &FlightScores::duration, 1},
    FlightRow{"Clearance to fixed things (m)", &FlightScores::static_clearance, 2},
    FlightRow{"Clearance to movers (m)", &FlightScores::mover_clearance, 2},
    FlightRow{"Mean lateral error (m)", &FlightScores::lateral_error_mean, 2},
    FlightRow{"Solver converged (% of cycles)", &FlightScores::converged_share, 3, 100},
    FlightRow{"Escaping (% of cycles)", &FlightScores::escape_share, 3, 100},
    FlightRow{"Slowest cycle (ms)", &FlightScores::step_ms_max, 2},
};

/// Rounded down to two decimals, so that 100% means all.
double percent_at_least(double share) { return std::floor(1e4 * share) / 100; }

std::string clearance_line(double fixed, double movers, double approach = kInfinity) {
  std::vector<std::string> parts;
  const auto add = [&](double metres, std::string_view what) {
    if (std::isfinite(metres)) parts.push_back(fmt::format("{:.2f} m {}", metres, what));
  };
  add(fixed, "to fixed things");
  add(movers, "to movers");
  add(approach, "while moving toward one");
  return parts.empty() ? "" : fmt::format("Least clearance: {}\n", fmt::join(parts, ", "));
}

std::string spread_table(const auto& batch, const auto& rows) {
  constexpr std::string_view kRow = "{:<36}{:>10}{:>10}{:>10}\n";
  std::string table = fmt::format(kRow, "", "least", "median", "most");
  for (const auto& row : rows) {
    const Spread spread = spread_of(batch, row.score);
    const auto cell = [&](double value) {
      return std::isfinite(value) ? fmt::format("{:.{}f}", row.scale * value, row.decimals) : "-";
    };
    if (std::isfinite(spread.min))
      table += fmt::format(kRow, row.label, cell(spread.min), cell(spread.median), cell(spread.max));
  }
  return table;
}

std::string failure_lines(const auto& batch) {
  constexpr std::size_t kMostListed = 20;
  std::string lines;
  std::size_t failures = 0;
  for (const auto& run : batch) {
    if (!run.succeeded() && ++failures <= kMostListed)
      lines += fmt::format("--seed {}: {}\n", run.seed, run.reason);
  }
  if (failures > kMostListed)
    lines += fmt::format("and {} more, which --json lists\n", failures - kMostListed);
  return lines;
}

std::string batch_text(const auto& batch, std::string_view success, const auto& rows) {
  return fmt::format("{} of {} runs {}\n{}{}", successes_in(batch), batch.size(), success,
                     spread_table(batch, rows), failure_lines(batch));
}

}  // namespace

std::string run_text(const Run& run, std::size_t goals) {
  const Scores& scores = run.scores;
  return fmt::format(
      "{}: {} of {} goal{}, {:.1f} m in {:.1f} s with {:.1f} s of waiting, on about {:.1f} kJ\n"
      "{}"
      "Lateral error: {:.3f} m mean, {:.3f} m peak. Pose error: {:.3f} m peak\n"
      "CPU time of a cycle: {:.2f} ms median, {:.2f} ms at most\n",
      run.succeeded() ? "Arrived" : "Failed", scores.goals_reached, goals, goals == 1 ? "" : "s",
      scores.length, scores.duration, scores.waiting, scores.energy / 1000,
      clearance_line(scores.static_clearance, scores.mover_clearance, scores.approach_clearance),
      scores.lateral_error_mean, scores.lateral_error_max, scores.pose_error_max, scores.step_ms_median,
      scores.step_ms_max);
}

std::string run_text(const Flight& flight) {
  const FlightScores& scores = flight.scores;
  return fmt::format(
      "{}: {:.2f}% of the area seen, {:.1f} km in {:.1f} s\n"
      "{}"
      "Lateral error: {:.2f} m mean, {:.2f} m peak. Wind error: {:.2f} m/s mean\n"
      "The solver converged in {:.2f}% of cycles, and {:.2f}% were escapes\n"
      "Time of a cycle: {:.2f} ms median, {:.2f} ms at most\n",
      flight.succeeded() ? "Covered" : "Failed", percent_at_least(scores.coverage), scores.length / 1000,
      scores.duration, clearance_line(scores.static_clearance, scores.mover_clearance),
      scores.lateral_error_mean, scores.lateral_error_max, scores.wind_error_mean,
      percent_at_least(scores.converged_share), 100 * scores.escape_share, scores.step_ms_median,
      scores.step_ms_max);
}

std::string batch_text(std::span<const Run> batch) { return batch_text(batch, "arrived", kDriveRows); }
std::string batch_text(std::span<const Flight> batch) {
  return batch_text(batch, "covered the area", kFlightRows);
}

std::string failure_text(std::size_t failures, std::size_t runs, std::uint64_t first_seed) {
  return fmt::format("{} of {} runs failed; replay the first with --seed {}", failures, runs, first_seed);
}

}  // namespace wayfield::cli
