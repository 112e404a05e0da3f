#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "wayfield/io/text.hpp"

namespace wayfield::cli {

/// Throws an InputError that says that the flag's text must be what is `expected`.
[[noreturn]] void refuse_value(std::string_view flag, std::string_view text, std::string_view expected);

/// Throws an InputError that asks for all that is `missing`, if anything is.
void require_none_missing(const std::vector<std::string>& missing, std::string_view advice = "");

// Each reads the text given to `flag`, or throws an InputError that gives both and the rule.

/// A number for each of `parts`, with commas between. Those past the `required` ones may be left out.
std::vector<double> parse_numbers(std::string_view flag, std::string_view text,
                                  const std::vector<std::string_view>& parts, std::size_t required,
                                  std::string_view form);

template <typename Choice>
Choice parse_either(Choice first, Choice second, std::string_view (*name)(Choice), std::string_view flag,
                    std::string_view text) {
  for (const Choice choice : {first, second}) {
    if (lower_case(text) == name(choice)) return choice;
  }
  refuse_value(flag, text, std::string(name(first)).append(" or ").append(name(second)));
}

/// The number before a percent sign, which may be left out.
double parse_percentage(std::string_view flag, std::string_view text);
std::string parse_name(std::string_view flag, std::string_view text);
double parse_length(std::string_view flag, std::string_view text);
double parse_positive(std::string_view flag, std::string_view text);
/// Degrees; gives radians.
double parse_heading(std::string_view flag, std::string_view text);
int parse_count(std::string_view flag, std::string_view text);
int parse_count_up_to(int most, std::string_view flag, std::string_view text);
inline auto count_up_to(int most) { return std::bind_front(parse_count_up_to, most); }
std::uint64_t parse_seed(std::string_view flag, std::string_view text);

}  // namespace wayfield::cli
