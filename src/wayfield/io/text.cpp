#include "wayfield/io/text.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kLongestExcerpt = 60;

constexpr auto kIsBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 0; i < b.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i] ? 0 : 1);
      diagonal = costs[i + 1];
      costs[i + 1] = std::min({replaced, diagonal + 1, costs[i] + 1});
    }
  }
  return costs.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && kIsBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && kIsBlank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string folded_name(std::string_view name) {
  std::string folded = lower_case(name);
  std::erase_if(folded, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return folded;
}

std::string in_quotes(std::string_view text) {
  std::string excerpt(text.substr(0, kLongestExcerpt));
  std::ranges::replace_if(
      excerpt, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("'{}{}'", excerpt, text.size() > kLongestExcerpt ? "..." : "");
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word(text.begin(), std::ranges::find_if(text, kIsBlank));
  text.remove_prefix(word.size());
  return word;
}

std::string_view take_last_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word(std::find_if(text.rbegin(), text.rend(), kIsBlank).base(), text.end());
  text.remove_suffix(word.size());
  return word;
}

std::optional<double> to_number(std::string_view text) {
  constexpr std::string_view kTypesetMinus = "\xE2\x88\x92";
  text = trimmed(text);
  const bool negative = text.starts_with(kTypesetMinus);
  if (negative || text.starts_with('+')) {
    text.remove_prefix(negative ? kTypesetMinus.size() : 1);
    if (text.starts_with('-')) return std::nullopt;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return negative ? -value : value;
}

double parse_finite(std::string_view name, std::string_view text) {
  const std::optional<double> value = to_number(text);
  if (value && std::isfinite(*value)) return *value;
  if (trimmed(text).empty()) throw InputError(fmt::format("{} is empty, but must be a number", name));
  throw InputError(fmt::format("{} is {}, but must be a finite number{}", name, in_quotes(text),
                               text.find(',') == std::string_view::npos ? "" : " with a decimal point"));
}

int parse_integer(std::string_view name, std::string_view text) {
  constexpr int kLargest = std::numeric_limits<int>::max();
  const std::optional<double> value = to_number(text);
  if (!value || *value != std::floor(*value)) {
    throw InputError(fmt::format("{} is {}, but must be a whole number", name, in_quotes(text)));
  }
  if (std::abs(*value) > kLargest) {
    throw InputError(fmt::format("{} is {}, but must be within {} of 0", name, in_quotes(text), kLargest));
  }
  return static_cast<int>(*value);
}

void append_number(std::string& text, double number) {
  std::array<char, 32> digits{};
  // Adding 0 turns -0 into 0.
  text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number + 0.0) - digits.data());
}

void append_fixed(std::string& text, double number, int decimals) {
  // As a whole number it prints several times as fast.
  constexpr std::array kScales{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  const long long scaled = std::llround(number * kScales[decimals]);
  const fmt::format_int printed(std::abs(scaled));
  const std::string_view digits(printed.data(), printed.size());
  const std::size_t fraction = std::min<std::size_t>(decimals, digits.size());
  if (scaled < 0) text += '-';
  text += fraction == digits.size() ? "0" : digits.substr(0, digits.size() - fraction);
  if (decimals > 0)
    text.append(".").append(decimals - fraction, '0').append(digits.substr(digits.size() - fraction));
}

std::string_view nearest_name(std::string_view typed, const std::vector<std::string_view>& names) {
  const std::string folded = folded_name(typed.substr(0, kLongestExcerpt));
  return std::ranges::min(names, {},
                          [&](std::string_view name) { return edit_distance(folded, folded_name(name)); });
}

}  // namespace wayfield
