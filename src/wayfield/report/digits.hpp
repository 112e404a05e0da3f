#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace wayfield {

/// At least this many significant digits, less any zeros that end the decimals, and never an exponent.
inline std::string significant(double value, int digits = 3) {
  if (!std::isnormal(value)) return fmt::format("{:.0f}", value);
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value))));
  std::string text = fmt::format("{:.{}f}", value, std::max(decimals, 0));
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace wayfield
