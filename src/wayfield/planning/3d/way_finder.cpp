#include "wayfield/planning/3d/way_finder.hpp"

#include "wayfield/core/polyline.hpp"
#include "wayfield/planning/3d/band3d.hpp"
#include "wayfield/planning/3d/lattice_search.hpp"
#include "wayfield/planning/shortcut.hpp"

namespace wayfield {
namespace {

constexpr double kAnyWay = 3;  // greed

}  // namespace

Polyline3 Way::whole() const {
  Polyline3 line = out;
  extend(line, main);
  extend(line, in);
  return line;
}

Way WayFinder::search(const Segment3& ends, double radius, const TravelCost& cost, double greed,
                      int max_nodes) {
  if (solids_.is_clear(ends, radius)) return {radius, {ends.from}, {ends.from, ends.to}, {ends.to}};
  // A gap may fit the ball although no voxel's centre in it does.
  for (const bool halved : {false, true}) {
    Lattice lattice(solids_, radius, halved);
    Way way{.radius = radius,
            .out = find_way_out(solids_, lattice, ends.from, floors_),
            .in = find_way_out(solids_, lattice, ends.to, floors_)};
    if (way.out.empty() || way.in.empty()) continue;
    const Segment3 free_ends{way.out.back(), way.in.back()};
    if (halved && max_nodes == kNoLimit && is_hopeless(free_ends, radius)) break;
    const LatticeRoute route = search_lattice(lattice, cost, free_ends, greed, max_nodes);
    expanded_nodes_ += route.expanded_nodes;
    // A ball that fits in one voxel reaches every voxel by its centre.
    if (route.line.empty() && radius < solids_.resolution() / 2) break;
    if (route.line.empty()) continue;
    way.main = pull_taut(solids_, route.line, radius);
    std::ranges::reverse(way.in);
    return way;
  }
  return {};
}

Way WayFinder::cheapest(const Segment3& ends, double radius, const TravelCost& cost) {
  // This little greed halves the search, and seldom changes the way round.
  return search(ends, radius, cost, 1.015);
}

Way WayFinder::any_way(const Segment3& ends, double radius, int max_nodes) {
  return search(ends, radius, TravelCost::of_length(), kAnyWay, max_nodes);
}

bool WayFinder::is_hopeless(const Segment3& ends, double radius) {
  const double smaller = radius - std::sqrt(0.75) * solids_.resolution() - solids_.skin();
  if (smaller < solids_.skin()) return false;
  Lattice lattice(solids_, smaller);
  const LatticeRoute route = search_lattice(lattice, TravelCost::of_length(), ends, kAnyWay, kNoLimit);
  expanded_nodes_ += route.expanded_nodes;
  return route.line.empty();
}

Way WayFinder::widened(const Way& way, double radius) {
  constexpr int kNodesPerPart = 1500;
  const double stride = 4 * (radius + 2 * solids_.resolution());
  const Polyline3 points = way.whole();
  const Measured<Vec3> line(points);
  Way wider{.radius = radius};
  Vec3 from = points.front();
  for (double along = stride;; along += stride) {
    const bool is_last = along + stride > line.length();
    const Vec3 to = is_last ? points.back() : line.at(along);
    if (!is_last && !solids_.is_clear(to, radius + solids_.resolution())) continue;
    const Way part = any_way({from, to}, radius, kNodesPerPart);
    if (!part.exists()) return {};
    extend(wider.out.empty() ? wider.out : wider.main, part.out);
    extend(wider.main, part.main);
    extend(is_last ? wider.in : wider.main, part.in);
    if (is_last) break;
    from = to;
  }
  wider.main = pull_taut(solids_, wider.main, radius);
  return wider;
}

Way WayFinder::widest(const Segment3& ends, double least, double most) {
  const double precision = solids_.resolution() / 50;
  Way way = any_way(ends, least);
  // A search of the whole map may flood it. So the way is widened where it lies, and then the first two such
  // searches ask only whether any other is wider at all.
  for (int round = 0; way.exists() && most - way.radius > precision; ++round) {
    double too_wide = most;
    while (too_wide - way.radius > precision) {
      const double radius = (way.radius + too_wide) / 2;
      if (Way wider = widened(way, radius); wider.exists()) {
        way = std::move(wider);
      } else {
        too_wide = radius;
      }
    }
    if (too_wide == most) break;
    const double radius = round < 2 ? too_wide : (way.radius + most) / 2;
    if (Way wider = any_way(ends, radius); wider.exists()) {
      way = std::move(wider);
    } else {
      most = radius;
    }
  }
  // Between two flat faces the most that fits is a whole number of half voxels, which is worth giving
  // exactly.
  const double half = solids_.resolution() / 2;
  const double flush = std::floor(most / half + 0.1) * half - solids_.skin() / 4;
  if (way.exists() && flush > way.radius && flush < most) {
    if (Way wider = widened(way, flush); wider.exists()) return wider;
  }
  return way;
}

Vec3 WayFinder::tightest_place(const Way& way) const {
  // The way grazes every corner. Pushed off them, it stays close to something only where it is hemmed in.
  const double room = way.radius + solids_.resolution() / 2;
  const Polyline3 line =
      relax_band(solids_, TravelCost::of_length(), {way.main}, {.least = way.radius, .wanted = room}, 0)
          .points;
  const Measured<Vec3> measured(line);
  const double skipped = std::min(2 * room, measured.length() / 3);
  const Polyline3 middle =
      measured.part(way.out.size() > 1 ? skipped : 0, measured.length() - (way.in.size() > 1 ? skipped : 0));
  Vec3 place = middle.front();
  double least = kInfinity;
  for (std::size_t i = 1; i < middle.size(); ++i) {
    if (const auto link = solids_.shortest_link({middle[i - 1], middle[i]}, least)) {
      least = distance(link->from, link->to);
      place = link->from;
    }
  }
  return place;
}

}  // namespace wayfield
