#include "wayfield/io/gis/crossings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kSpareCrossings = 30'000;
constexpr std::size_t kMostNearPairs = 200'000'000;
/// The sweep stops here with no verdict, as many edges along one meridian slow it, but not the joining.
constexpr std::size_t kMostSteps = 2'000'000'000;

/// Each runs eastward, and they are in the order of their starts.
std::vector<Segment> edges_from_the_west(const Area& area) {
  std::vector<Segment> edges;
  const auto add = [&](const Polygon& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 next = ring[(i + 1) % ring.size()];
      edges.push_back(ring[i].x < next.x ? Segment{ring[i], next} : Segment{next, ring[i]});
    }
  };
  for (const Region& region : area) {
    add(region.outline);
    std::ranges::for_each(region.holes, add);
  }
  std::ranges::sort(edges, {}, [](const Segment& edge) { return edge.from.x; });
  return edges;
}

}  // namespace

void require_few_crossings(const Area& area) {
  const std::vector<Segment> edges = edges_from_the_west(area);
  const std::size_t most_crossings = edges.size() + kSpareCrossings;
  std::size_t crossings = 0;
  std::size_t near_pairs = 0;
  std::size_t steps = 0;
  for (auto edge = edges.begin(); edge != edges.end() && steps < kMostSteps; ++edge) {
    const auto [south, north] = std::minmax(edge->from.y, edge->to.y);
    for (auto other = edge + 1; other != edges.end() && other->from.x <= edge->to.x; ++other, ++steps) {
      if (std::max(other->from.y, other->to.y) < south || std::min(other->from.y, other->to.y) > north)
        continue;
      ++near_pairs;
      if (crosses(*edge, *other)) ++crossings;
    }
    if (crossings > most_crossings) {
      throw InputError(fmt::format(
          "the edges cross each other more than {} times: the corners may be out of order", most_crossings));
    }
    if (near_pairs > kMostNearPairs)
      throw InputError(
          fmt::format("more than {} pairs of edges lie side by side: simplify the shapes", kMostNearPairs));
  }
}

}  // namespace wayfield
