#include "wayfield/report/ground_data.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "wayfield/report/lines_data.hpp"
#include "wayfield/report/page.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

/// The page needs no projection of its own: quartics through these are good to a centimetre over 100 km.
json degrees_data(const Box& bounds, const WorldFromLocal& world_from_local) {
  constexpr int kNodesEachWay = 2;
  constexpr double kLeastStep = 1000;  // m; a small field can still be zoomed far out of
  const Vec2 middle = between(bounds.low, bounds.high, 0.5);
  const double step = std::max(distance(bounds.low, middle) / kNodesEachWay, kLeastStep);
  const double meridian = world_from_local(middle).longitude;
  json rows = json::array();
  for (int y = -kNodesEachWay; y <= kNodesEachWay; ++y) {
    json& row = rows.emplace_back();
    for (int x = -kNodesEachWay; x <= kNodesEachWay; ++x) {
      const LatLon place = world_from_local(middle + Vec2{x * step, y * step});
      row.push_back({place.latitude, meridian + std::remainder(place.longitude - meridian, 360)});
    }
  }
  return {{"middle", middle}, {"step", step}, {"rows", std::move(rows)}};
}

}  // namespace

json ground_data(const Box& shown, const WorldFromLocal& world_from_local) {
  const double margin = 1 + 0.02 * distance(shown.low, shown.high);
  const Box bounds{shown.low - Vec2{margin, margin}, shown.high + Vec2{margin, margin}};
  return {{"bounds", bounds},
          {"degrees", world_from_local ? degrees_data(bounds, world_from_local) : json()}};
}

json area_data(const Area& area) {
  std::vector<Polyline> rings;
  for (const Region& region : area) {
    rings.push_back(region.outline);
    rings.insert(rings.end(), region.holes.begin(), region.holes.end());
  }
  const json thinned = lines_data(rings, kFlightStepsInMetre);
  json regions = json::array();
  auto next = thinned.begin();
  for (const Region& region : area) {
    const auto end = next + static_cast<std::ptrdiff_t>(1 + region.holes.size());
    regions.emplace_back(json::array_t(std::exchange(next, end), end));
  }
  return regions;
}

std::string wind_text(Vec2 wind) {
  if (wind == Vec2{}) return "still air";
  const long bearing = (std::lround(to_degrees(std::atan2(-wind.x, -wind.y))) + 360) % 360;
  return fmt::format("{:.1f} m/s from {}°", norm(wind), bearing);
}

json wind_data(Vec2 wind) {
  return {{"text", wind_text(wind)}, {"heading", wind == Vec2{} ? json() : json(heading_of(wind))}};
}

}  // namespace wayfield
