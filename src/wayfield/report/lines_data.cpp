#include "wayfield/report/lines_data.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/page.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

/// Besides the ends of each line, which always stay.
constexpr std::size_t kMaxInnerPoints = 40'000;

/// Douglas and Peucker (1973).
std::vector<bool> points_to_keep(std::span<const Vec2> line, double tolerance) {
  std::vector<bool> kept(line.size(), true);
  std::vector<std::pair<std::size_t, std::size_t>> parts{{0, line.size()}};
  while (!parts.empty()) {
    const auto [first, end] = parts.back();
    parts.pop_back();
    if (end - first < 3) continue;
    const Segment chord{line[first], line[end - 1]};
    const auto gap = [&](Vec2 point) { return distance(point, chord.closest_to(point)); };
    const auto inner = line.subspan(first + 1, end - first - 2);
    const std::size_t furthest = std::ranges::max_element(inner, {}, gap) - inner.begin() + first + 1;
    if (gap(line[furthest]) > tolerance) {
      parts.insert(parts.end(), {{first, furthest + 1}, {furthest, end}});
    } else {
      std::fill_n(kept.begin() + first + 1, inner.size(), false);
    }
  }
  return kept;
}

void thin_out(Polyline& line, double tolerance) {
  const std::vector<bool> kept = points_to_keep(line, tolerance);
  std::size_t count = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (kept[i]) line[count++] = line[i];
  }
  line.resize(count);
}

}  // namespace

json lines_data(std::span<const Polyline> lines, double steps_in_metre) {
  // Each pass thins what the last one left, so the error stays under twice the tolerance.
  std::vector<Polyline> thinned(lines.begin(), lines.end());
  for (double tolerance = 20 / steps_in_metre;; tolerance *= 2) {
    std::size_t inner_points = 0;
    for (Polyline& line : thinned) {
      thin_out(line, tolerance);
      inner_points += std::max<std::size_t>(line.size(), 2) - 2;
    }
    if (inner_points <= kMaxInnerPoints) break;
  }
  json data = json::array();
  for (const Polyline& line : thinned) data.push_back(points_data(line, steps_in_metre));
  return data;
}

json points_data(std::span<const Vec2> points, double steps_in_metre) {
  json data = json::array();
  for (const Vec2 point : points) data.push_back(rounded(point, steps_in_metre));
  return data;
}

}  // namespace wayfield
