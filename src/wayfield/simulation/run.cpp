#include "wayfield/simulation/run.hpp"

#include <array>

namespace wayfield {

std::string_view to_string(Outcome outcome) {
  constexpr std::array kNames{"arrived", "missed_goal", "gave_up", "contact", "keep_out", "time_limit"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

}  // namespace wayfield
