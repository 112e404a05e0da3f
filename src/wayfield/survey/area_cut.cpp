#include "wayfield/survey/area_cut.hpp"

#include <numeric>

#include "wayfield/survey/rings.hpp"

namespace wayfield {
namespace {

/// The area's rings as linked corners, with two corners wherever an edge crosses the line.
struct Linked {
  struct Crossing {
    double along;
    std::size_t arrival;  ///< Its twin, which the edge goes on from, is the next corner in `corners`.
  };
  Polyline corners;
  std::vector<std::size_t> next;
  std::vector<Crossing> crossings;

  void add(const Polygon& ring, Vec2 through, Vec2 along) {
    const std::size_t first = corners.size();
    Vec2 from = ring.back();
    for (const Vec2 to : ring) {
      const double before = cross(along, from - through);
      const double after = cross(along, to - through);
      if ((before > 0) != (after > 0)) {
        const Vec2 point = between(from, to, before / (before - after));
        crossings.push_back({dot(point - through, along), corners.size()});
        corners.insert(corners.end(), {point, point});
      }
      corners.push_back(from = to);
    }
    next.resize(corners.size());
    std::iota(next.begin() + static_cast<std::ptrdiff_t>(first), next.end(), first + 1);
    next.back() = first;
  }

  /// Each side of the chord gets an edge along it.
  void cut_chord(std::size_t chord) {
    const std::size_t first = crossings[2 * chord].arrival;
    const std::size_t second = crossings[2 * chord + 1].arrival;
    std::swap(next[first], next[second]);
  }

  [[nodiscard]] std::vector<Polygon> rings() const {
    std::vector<Polygon> found;
    std::vector<bool> seen(corners.size());
    for (std::size_t first = 0; first < corners.size(); ++first) {
      if (seen[first]) continue;
      found.emplace_back();
      for (std::size_t i = first; !seen[i]; i = next[i]) {
        seen[i] = true;
        found.back().push_back(corners[i]);
      }
    }
    return found;
  }
};

Area regions_of(std::vector<Polygon> rings) {
  Area area;
  std::vector<Polygon> holes;
  for (Polygon& ring : rings) {
    if (signed_size_of(ring) > 0) {
      area.push_back({std::move(ring)});
    } else {
      holes.push_back(std::move(ring));
    }
  }
  // An island in a hole is the smaller, so a hole finds its own outline first.
  std::ranges::sort(area, {}, [](const Region& region) { return signed_size_of(region.outline); });
  for (Polygon& hole : holes) {
    const auto owner = std::ranges::find_if(area, [&](const Region& region) {
      return std::ranges::all_of(hole, [&](Vec2 corner) { return contains(region.outline, corner); });
    });
    if (owner != area.end()) owner->holes.push_back(std::move(hole));
  }
  return area;
}

}  // namespace

std::optional<std::array<Area, 2>> cut_in_two(const Area& area, const Cut& cut) {
  const Vec2 along = direction(cut.angle);
  // A hair to the side, so that the line passes through no corner and along no edge.
  const Vec2 through = cut.through + 1.37e-6 * left_of(along);
  Linked linked;
  for_each_ring(area, [&](const Polygon& ring) { linked.add(ring, through, along); });
  std::ranges::sort(linked.crossings, {}, &Linked::Crossing::along);
  const std::size_t chords = linked.crossings.size() / 2;

  if (cut.whole) {
    for (std::size_t chord = 0; chord < chords; ++chord) linked.cut_chord(chord);
    std::array<Area, 2> sides;
    for (Region& region : regions_of(linked.rings())) {
      double side = 0;
      for (const Vec2 corner : region.outline) side += cross(along, corner - through);
      sides[side > 0 ? 0 : 1].push_back(std::move(region));
    }
    return sides[0].empty() || sides[1].empty() ? std::nullopt : std::optional(std::move(sides));
  }

  if (area.size() > 1 || chords == 0) return std::nullopt;
  const auto gap_to_chord = [&](std::size_t chord) {
    return std::max(linked.crossings[2 * chord].along, -linked.crossings[2 * chord + 1].along);
  };
  std::size_t nearest = 0;
  for (std::size_t chord = 1; chord < chords; ++chord) {
    if (gap_to_chord(chord) < gap_to_chord(nearest)) nearest = chord;
  }
  linked.cut_chord(nearest);
  Area pieces = regions_of(linked.rings());
  if (pieces.size() != 2) return std::nullopt;
  return std::array<Area, 2>{Area{std::move(pieces[0])}, Area{std::move(pieces[1])}};
}

}  // namespace wayfield
