#include "cli/simulate_text.hpp"

#include <fmt/format.h>

#include "wayfield/simulation/batch.hpp"

namespace wayfield::cli {
namespace {

std::size_t successes_in(std::span<const Run> batch) { return std::ranges::count_if(batch, &Run::succeeded); }

std::string clearance_line(const Scores& scores) {
  std::vector<std::string> parts;
  const auto add = [&](double metres, std::string_view what) {
    if (std::isfinite(metres)) parts.push_back(fmt::format("{:.2f} m {}", metres, what));
  };
  add(scores.static_clearance, "to fixed things");
  add(scores.mover_clearance, "to movers");
  add(scores.approach_clearance, "while moving toward one");
  return parts.empty() ? "" : fmt::format("Least clearance: {}\n", fmt::join(parts, ", "));
}

std::string spread_table(std::span<const Run> batch) {
  constexpr std::string_view kRow = "{:<36}{:>10}{:>10}{:>10}\n";
  std::string table = fmt::format(kRow, "", "least", "median", "most");
  const auto add = [&](std::string_view label, double Scores::*score, int decimals) {
    const Spread spread = spread_of(batch, score);
    const auto cell = [&](double value) {
      return std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : "-";
    };
    if (std::isfinite(spread.min))
      table += fmt::format(kRow, label, cell(spread.min), cell(spread.median), cell(spread.max));
  };
  add("Time (s)", &Scores::duration, 1);
  add("Clearance to fixed things (m)", &Scores::static_clearance, 3);
  add("Clearance to movers (m)", &Scores::mover_clearance, 3);
  add("  while moving toward one (m)", &Scores::approach_clearance, 3);
  add("Mean lateral error (m)", &Scores::lateral_error_mean, 3);
  add("Worst pose error (m)", &Scores::pose_error_max, 3);
  add("Slowest cycle (ms of CPU time)", &Scores::step_ms_max, 2);
  return table;
}

std::string failure_lines(std::span<const Run> batch) {
  constexpr std::size_t kMostListed = 20;
  std::string lines;
  std::size_t failures = 0;
  for (const Run& run : batch) {
    if (!run.succeeded() && ++failures <= kMostListed)
      lines += fmt::format("--seed {}: {}\n", run.seed, run.reason);
  }
  if (failures > kMostListed)
    lines += fmt::format("and {} more, which --json lists\n", failures - kMostListed);
  return lines;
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
      scores.length, scores.duration, scores.waiting, scores.energy / 1000, clearance_line(scores),
      scores.lateral_error_mean, scores.lateral_error_max, scores.pose_error_max, scores.step_ms_median,
      scores.step_ms_max);
}

std::string batch_text(std::span<const Run> batch) {
  return fmt::format("{} of {} runs arrived\n{}{}", successes_in(batch), batch.size(), spread_table(batch),
                     failure_lines(batch));
}

std::string failure_text(const Run& first_failure, std::span<const Run> batch) {
  if (batch.empty()) return first_failure.reason;
  return fmt::format("{} of {} runs failed; replay the first with --seed {}",
                     batch.size() - successes_in(batch), batch.size(), first_failure.seed);
}

}  // namespace wayfield::cli
