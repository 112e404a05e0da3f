#include "cli/flag_text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <span>

#include "wayfield/core/error.hpp"
#include "wayfield/core/geometry.hpp"

namespace wayfield::cli {

void refuse_value(std::string_view flag, std::string_view text, std::string_view expected) {
  throw InputError(fmt::format("{} is {}, but must be {}", flag, in_quotes(text), expected));
}

void require_none_missing(const std::vector<std::string>& missing, std::string_view advice) {
  if (missing.empty()) return;
  throw InputError(
      fmt::format("give {}{}{}", fmt::join(missing, "; and "), advice.empty() ? "" : ". ", advice));
}

std::vector<double> parse_numbers(std::string_view flag, std::string_view text,
                                  const std::vector<std::string_view>& parts, std::size_t required,
                                  std::string_view form) {
  const std::size_t count = std::ranges::count(text, ',') + 1;
  if (count < required || count > parts.size()) refuse_value(flag, text, form);
  // Messages write a place in brackets, and users paste it back.
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  std::vector<double> numbers;
  for (const std::string_view part : std::span(parts).first(count)) {
    const std::string_view number = text.substr(0, text.find(','));
    text.remove_prefix(std::min(number.size() + 1, text.size()));
    numbers.push_back(parse_finite(fmt::format("the {} of {}", part, flag), number));
  }
  return numbers;
}

double parse_percentage(std::string_view flag, std::string_view text) {
  return parse_finite(flag, text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
}

std::string parse_name(std::string_view flag, std::string_view text) {
  // A name such as "--json" means that the flag's own value was left out.
  if (text.empty() || text.starts_with("--")) refuse_value(flag, text, "a name");
  return std::string(text);
}

double parse_length(std::string_view flag, std::string_view text) {
  const double length = parse_finite(flag, text);
  require_not_negative(flag, length);
  return length;
}

double parse_positive(std::string_view flag, std::string_view text) {
  const double value = parse_finite(flag, text);
  require_positive(flag, value);
  return value;
}

double parse_heading(std::string_view flag, std::string_view text) {
  return heading_from(parse_finite(flag, text));
}

int parse_count(std::string_view flag, std::string_view text) {
  const int count = parse_integer(flag, text);
  require_not_negative(flag, count);
  return count;
}

int parse_count_up_to(int most, std::string_view flag, std::string_view text) {
  const int count = parse_integer(flag, text);
  if (count < 1 || count > most) refuse_value(flag, text, fmt::format("from 1 to {}", most));
  return count;
}

std::uint64_t parse_seed(std::string_view flag, std::string_view text) {
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    refuse_value(flag, text, "a whole number from 0 to 2^64 - 1");
  }
  return seed;
}

}  // namespace wayfield::cli
