#include "wayfield/core/error.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

namespace wayfield {

void require_finite(std::string_view name, double value) {
  if (!std::isfinite(value)) throw InputError(fmt::format("{} is {}, but must be finite", name, value));
}

void require_positive(std::string_view name, double value) {
  require_finite(name, value);
  if (value <= 0) throw InputError(fmt::format("{} is {}, but must be above 0", name, value));
}

void require_not_negative(std::string_view name, double value) {
  require_finite(name, value);
  if (value < 0) throw InputError(fmt::format("{} is {}, but must be 0 or more", name, value));
}

void require_within(std::string_view name, double value, double least, double most) {
  require_finite(name, value);
  if (value < least || value > most) {
    throw InputError(fmt::format("{} is {}, but must be from {} to {}", name, value, least, most));
  }
}

void abort_on_bug(const char* condition, const char* file, int line) {
  fmt::print(stderr, "{}:{}: a bug in Wayfield broke the condition {}\n", file, line, condition);
  std::abort();
}

}  // namespace wayfield
