#include "wayfield/report/flow_data.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/even_sample.hpp"
#include "wayfield/report/flow_raster.hpp"
#include "wayfield/report/lines_data.hpp"
#include "wayfield/report/tint_data.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

constexpr std::size_t kMaxStreamlines = 1'000;
constexpr std::size_t kMaxSamples = 20'000;

json leg_data(const FlowPicture& leg, const GridFrame& grid, std::size_t leg_count) {
  const auto share_of = [&](std::size_t budget) { return std::max<std::size_t>(budget / leg_count, 2); };
  json data{{"streamlines", lines_data(even_sample(leg.streamlines, share_of(kMaxStreamlines)))},
            {"samples", points_data(even_sample(leg.samples, share_of(kMaxSamples)))}};
  if (leg.patches.empty()) return data;

  const FlowRaster raster(leg.patches, grid, FlowRaster::kMaxPixels / leg_count);
  data["frame"] = tint_frame_data(raster.frame());
  data["pressure"] = tint_url(raster.size(), [&](Cell pixel) { return raster.pressure_tint(pixel); });
  data["region"] = tint_url(raster.size(), [&](Cell pixel) { return raster.region_tint(pixel); });
  return data;
}

}  // namespace

json flow_data(std::span<const FlowPicture> legs, const GridFrame& grid) {
  json data = json::array();
  for (const FlowPicture& leg : legs) data.push_back(leg_data(leg, grid, legs.size()));
  return data;
}

}  // namespace wayfield
