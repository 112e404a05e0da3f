#include "wayfield/survey/enclosure.hpp"

#include <array>

#include "wayfield/core/area.hpp"

namespace wayfield {
namespace {

/// One corner goes, and the next takes a new place or stays.
struct Cut {
  std::array<Vec2, 3> swept;
  Vec2 next;
};

std::optional<Cut> cut_at(const Polygon& ring, std::size_t index) {
  const auto corner = [&](std::size_t offset) {
    return ring[(index + ring.size() - 1 + offset) % ring.size()];
  };
  const Vec2 before = corner(1) - corner(0);
  const Vec2 edge = corner(2) - corner(1);
  const Vec2 after = corner(3) - corner(2);
  // A notch is bridged.
  if (cross(before, edge) <= 0) return Cut{{corner(0), corner(1), corner(2)}, corner(2)};
  // An edge between two left turns gives way to its neighbours, drawn on until they meet.
  if (cross(edge, after) <= 0 || cross(before, after) <= 0) return {};
  const Vec2 meeting = corner(1) + cross(edge, after) / cross(before, after) * before;
  return Cut{{corner(1), meeting, corner(2)}, meeting};
}

bool sweeps_a_corner(const Cut& cut, const Polygon& ring) {
  return std::ranges::any_of(ring, [&](Vec2 corner) {
    return contains(cut.swept, corner) && std::ranges::find(cut.swept, corner) == cut.swept.end();
  });
}

bool cut_cheapest(std::vector<Polygon>& rings, std::optional<Vec2> kept) {
  double least = kInfinity;
  Polygon* best_ring = nullptr;
  std::size_t best_index = 0;
  for (Polygon& ring : rings) {
    for (std::size_t i = 0; ring.size() > 3 && i < ring.size(); ++i) {
      const std::optional<Cut> cut = cut_at(ring, i);
      const double size = cut ? std::abs(signed_size_of(cut->swept)) : kInfinity;
      if (size >= least || (kept && contains(cut->swept, *kept)) || sweeps_a_corner(*cut, ring)) continue;
      least = size;
      best_ring = &ring;
      best_index = i;
    }
  }
  if (best_ring == nullptr) return false;
  (*best_ring)[(best_index + 1) % best_ring->size()] = cut_at(*best_ring, best_index)->next;
  best_ring->erase(best_ring->begin() + static_cast<std::ptrdiff_t>(best_index));
  return true;
}

}  // namespace

void enclose_with_fewer_corners(std::vector<Polygon>& rings, std::size_t most, std::optional<Vec2> kept) {
  std::size_t count = 0;
  for (const Polygon& ring : rings) count += ring.size();
  while (count > most && cut_cheapest(rings, kept)) --count;
}

}  // namespace wayfield
