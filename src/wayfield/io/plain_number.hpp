#pragma once

#include <charconv>
#include <string_view>

namespace wayfield {

/// Removes a line's next word if it is a number in the usual form. Nearly all of a log or a cloud is these,
/// so they are read in one pass over their letters.
template <typename Number>
bool take_plain_number(std::string_view& line, Number& number) {
  const auto is_gap = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!line.empty() && is_gap(line.front())) line.remove_prefix(1);
  const char* const last = line.data() + line.size();
  const auto [end, error] = std::from_chars(line.data(), last, number);
  if (error != std::errc() || (end != last && !is_gap(*end))) return false;
  line.remove_prefix(end - line.data());
  return true;
}

}  // namespace wayfield
