#include "wayfield/estimation/lobes.hpp"

namespace wayfield {
namespace {

/// Of hits from right to left, the one that lies deepest behind a string drawn taut across their near side.
/// Returns 0 if none is deeper than `depth`.
std::size_t deepest_notch(std::span<const Vec2> hits, double depth) {
  const auto behind = [&](std::size_t from, std::size_t to, std::size_t hit) {
    return cross(hits[hit] - hits[from], hits[to] - hits[from]);
  };
  std::vector<std::size_t> string;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    while (string.size() > 1 && behind(string[string.size() - 2], i, string.back()) >= 0) string.pop_back();
    string.push_back(i);
  }
  std::size_t deepest = 0;
  for (std::size_t side = 1; side < string.size(); ++side) {
    const std::size_t from = string[side - 1];
    const std::size_t to = string[side];
    for (std::size_t i = from + 1; i < to; ++i) {
      const double own = behind(from, to, i) / distance(hits[from], hits[to]);
      if (own <= depth) continue;
      depth = own;
      deepest = i;
    }
  }
  return deepest;
}

void add_lobes(std::span<const Vec2> hits, double depth, std::vector<Polyline>& lobes) {
  const std::size_t notch = deepest_notch(hits, depth);
  if (notch == 0) {
    lobes.emplace_back(hits.begin(), hits.end());
    return;
  }
  const bool joins_left = distance(hits[notch], hits[notch + 1]) < distance(hits[notch], hits[notch - 1]);
  const std::size_t cut = joins_left ? notch : notch + 1;
  add_lobes(hits.first(cut), depth, lobes);
  add_lobes(hits.subspan(cut), depth, lobes);
}

}  // namespace

std::vector<Polyline> lobes_of(Polyline hits, const PlacedScan& scan) {
  if (hits.empty()) return {};
  const Vec2 ahead = hits.front() - scan.origin();
  std::ranges::sort(
      hits, {}, [&](Vec2 hit) { return cross(ahead, hit - scan.origin()) / distance(hit, scan.origin()); });
  std::vector<Polyline> lobes;
  // Noise can move a hit back by that error, and its neighbours forward.
  add_lobes(hits, 2 * scan.error_at(0), lobes);
  std::ranges::stable_sort(lobes, std::greater(), &Polyline::size);
  return lobes;
}

}  // namespace wayfield
