#include "wayfield/io/trajectory_file.hpp"

#include <fmt/compile.h>

#include "wayfield/io/text.hpp"

namespace wayfield {

std::string trajectory_tum(std::span<const TracePoint> trajectory) {
  std::string text;
  for (const auto& [stamp, pose] : trajectory) {
    const Vec2 half_turn = direction(wrapped(pose.heading) / 2);
    append_number(text, stamp);
    fmt::format_to(std::back_inserter(text), FMT_COMPILE(" {:.6f} {:.6f} 0 0 0 {:.9f} {:.9f}\n"),
                   pose.position.x, pose.position.y, half_turn.y, half_turn.x);
  }
  return text;
}

}  // namespace wayfield
