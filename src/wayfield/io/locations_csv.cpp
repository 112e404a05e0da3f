#include "wayfield/io/locations_csv.hpp"

#include <fmt/compile.h>

#include "wayfield/io/text.hpp"

namespace wayfield {

std::string locations_csv(std::span<const TracePoint> trajectory, std::span<const Location> locations) {
  std::string text = "t,x,y,heading,certainty,fit,spread,places\n";
  for (std::size_t scan = 0; scan < locations.size(); ++scan) {
    const Location& at = locations[scan];
    append_number(text, trajectory[scan].time);
    fmt::format_to(std::back_inserter(text), FMT_COMPILE(",{:.6f},{:.6f},{:.6f},{},{:.3f},{:.4f},{}\n"),
                   at.pose.position.x, at.pose.position.y, at.pose.heading, to_string(at.certainty), at.fit,
                   at.spread, at.places);
  }
  return text;
}

}  // namespace wayfield
