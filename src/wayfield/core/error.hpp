#pragma once

#include <stdexcept>
#include <string_view>

namespace wayfield {

/// A user's mistake. The message names the file or setting, the place and the rule.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Each throws an InputError that gives `name`, `value` and the rule. All refuse NaN and infinity.
void require_finite(std::string_view name, double value);
void require_positive(std::string_view name, double value);
void require_not_negative(std::string_view name, double value);
void require_within(std::string_view name, double value, double least, double most);

[[noreturn]] void abort_on_bug(const char* condition, const char* file, int line);

}  // namespace wayfield

/// For what only a bug in Wayfield can break. Active in every build.
#define WAYFIELD_ASSERT(condition) \
  ((condition) ? void() : ::wayfield::abort_on_bug(#condition, __FILE__, __LINE__))
