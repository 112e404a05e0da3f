#include "wayfield/report/tint_data.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/io/png_writer.hpp"
#include "wayfield/report/page.hpp"

namespace wayfield {

std::string tint_url(Cell size, const std::function<Colour(Cell)>& tint_of) {
  std::vector<Colour> row(size.x);
  return data_url(true_colour_png(size.x, size.y, [&](int from_top) {
    for (int x = 0; x < size.x; ++x) row[x] = tint_of({x, size.y - 1 - from_top});
    return std::span(reinterpret_cast<const std::uint8_t*>(row.data()), sizeof(Colour) * row.size());
  }));
}

nlohmann::json tint_frame_data(const GridFrame& frame) {
  return {{"origin", frame.origin().position},
          {"yaw", frame.origin().heading},
          {"pixelSide", frame.resolution()}};
}

}  // namespace wayfield
