#include "wayfield/report/flow_data.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/io/png_writer.hpp"
#include "wayfield/report/even_sample.hpp"
#include "wayfield/report/flow_raster.hpp"
#include "wayfield/report/lines_data.hpp"
#include "wayfield/report/page.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

constexpr std::size_t kMaxStreamlines = 1'000;
constexpr std::size_t kMaxSamples = 20'000;

std::string image_url(const FlowRaster& raster, Colour (FlowRaster::*tint_of)(Cell) const) {
  const Cell size = raster.size();
  std::vector<Colour> row(size.x);
  return data_url(true_colour_png(size.x, size.y, [&](int from_top) {
    for (int x = 0; x < size.x; ++x) row[x] = (raster.*tint_of)({x, size.y - 1 - from_top});
    return std::span(reinterpret_cast<const std::uint8_t*>(row.data()), sizeof(Colour) * row.size());
  }));
}

json leg_data(const FlowPicture& leg, const GridFrame& grid, std::size_t leg_count) {
  const auto share_of = [&](std::size_t budget) { return std::max<std::size_t>(budget / leg_count, 2); };
  json data{{"streamlines", lines_data(even_sample(leg.streamlines, share_of(kMaxStreamlines)))},
            {"samples", json::array()}};
  for (const Vec2 sample : even_sample(leg.samples, share_of(kMaxSamples))) {
    data["samples"].push_back(rounded(sample));
  }
  if (leg.patches.empty()) return data;

  const FlowRaster raster(leg.patches, grid, FlowRaster::kMaxPixels / leg_count);
  data["frame"] = {{"origin", raster.frame().origin().position},
                   {"yaw", raster.frame().origin().heading},
                   {"pixelSide", raster.frame().resolution()}};
  data["pressure"] = image_url(raster, &FlowRaster::pressure_tint);
  data["region"] = image_url(raster, &FlowRaster::region_tint);
  return data;
}

}  // namespace

json flow_data(std::span<const FlowPicture> legs, const GridFrame& grid) {
  json data = json::array();
  for (const FlowPicture& leg : legs) data.push_back(leg_data(leg, grid, legs.size()));
  return data;
}

}  // namespace wayfield
