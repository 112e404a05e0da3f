#include "cli/flag_values.hpp"

#include <fmt/core.h>

#include <charconv>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield::cli {
namespace {

[[noreturn]] void refuse(std::string_view flag, std::string_view text, std::string_view expected) {
  throw InputError(fmt::format("{} is {}, but must be {}", flag, in_quotes(text), expected));
}

}  // namespace

std::string parse_name(std::string_view flag, std::string_view text) {
  // A name such as "--json" means that the flag's own value was left out.
  if (text.empty() || text.starts_with("--")) refuse(flag, text, "a name");
  return std::string(text);
}

double parse_length(std::string_view flag, std::string_view text) {
  const double length = parse_finite(flag, text);
  require_not_negative(flag, length);
  return length;
}

int parse_count(std::string_view flag, std::string_view text) {
  const int count = parse_integer(flag, text);
  require_not_negative(flag, count);
  return count;
}

int parse_runs(std::string_view flag, std::string_view text) {
  constexpr int kMaxRuns = 100'000;
  const int runs = parse_integer(flag, text);
  if (runs < 1 || runs > kMaxRuns) refuse(flag, text, fmt::format("from 1 to {}", kMaxRuns));
  return runs;
}

std::uint64_t parse_seed(std::string_view flag, std::string_view text) {
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    refuse(flag, text, "a whole number from 0 to 2^64 - 1");
  }
  return seed;
}

Waypoint parse_waypoint(std::string_view flag, std::string_view text) {
  const auto commas = std::ranges::count(text, ',');
  if (commas < 1 || commas > 2) refuse(flag, text, "X,Y or X,Y,DEG with decimal points, such as 2.5,-1,90");
  // Messages write a place in brackets, and users paste it back.
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  const auto take = [&](std::string_view part) {
    const std::string_view number = text.substr(0, text.find(','));
    text.remove_prefix(std::min(number.size() + 1, text.size()));
    return parse_finite(fmt::format("the {} of {}", part, flag), number);
  };
  Waypoint waypoint{take("x"), take("y")};
  if (commas == 2) waypoint.heading = to_radians(std::remainder(take("heading"), 360));
  return waypoint;
}

std::string parse_planner(std::string_view flag, std::string_view text) {
  if (lower_case(text) != "astar") refuse(flag, text, "astar");
  return "astar";
}

Heuristic parse_heuristic(std::string_view flag, std::string_view text) {
  for (const Heuristic heuristic : {Heuristic::kDistance, Heuristic::kDensity}) {
    if (lower_case(text) == name_of(heuristic)) return heuristic;
  }
  refuse(flag, text, "distance or density");
}

std::string_view name_of(Heuristic heuristic) {
  return heuristic == Heuristic::kDensity ? "density" : "distance";
}

}  // namespace wayfield::cli
