#include "wayfield/maps/divide.hpp"

namespace wayfield {
namespace {

/// Grids here have a ring for what is off the map. It is a word wide on the left, so that no row is shifted.
constexpr Cell kRing{BitGrid::kWordBits, 1};
constexpr std::array kCellsAtCorner{Cell{0, 0}, Cell{-1, 0}, Cell{0, -1}, Cell{-1, -1}};

enum class Touch : std::uint8_t { kBySide, kAtCorner };

BitGrid with_ring(const DistanceField& field) {
  const Cell size = field.cells().high + kRing + Cell{1, 1};
  return {size.x, size.y};
}

/// Moves the connected set bits round `seed` from one grid to the other.
void move_region(Cell seed, Touch touch, BitGrid& from, BitGrid& to) {
  const int reach = touch == Touch::kAtCorner ? 1 : 0;
  for (std::vector<Cell> pending{seed}; !pending.empty();) {
    const auto [x, y] = pending.back();
    pending.pop_back();
    if (!from[{x, y}]) continue;
    const int first = from.find_clear_before(y, x) + 1;
    const int last = from.find<false>(y, x, from.width() - 1) - 1;
    from.fill(y, first, last, false);
    to.fill(y, first, last, true);
    for (const int next : {y - 1, y + 1}) {
      const int end = last + reach;
      for (int at = first - reach; at <= end && (at = from.find<true>(next, at, end)) <= end;) {
        pending.push_back({at, next});
        at = from.find<false>(next, at, end);
      }
    }
  }
}

/// Every cell but those that the disc reaches from centre to centre.
BitGrid out_of_reach(const DistanceField& field, double radius, Cell inside) {
  BitGrid open = with_ring(field);
  const std::size_t words = BitGrid::word_of(field.cells().high.x - 1) + 1;
  for_each_band(field.cells(), [&](const CellRange& band) {
    for (int y = band.low.y; y < band.high.y; ++y) {
      field.select_clear(y, 0, words, std::array{DistanceField::clear_by(radius, open.row(y + kRing.y) + 1)});
    }
  });
  BitGrid reach = with_ring(field);
  move_region(inside + kRing, Touch::kBySide, open, reach);
  for (int y = 0; y < reach.height(); ++y) {
    const std::span row(reach.row(y), BitGrid::word_of(reach.width() - 1) + 1);
    for (BitGrid::Word& word : row) word = ~word;
    row.back() &= BitGrid::up_to_bit(reach.width() - 1);
  }
  return reach;
}

}  // namespace

Divide::Divide(const DistanceField& field, double radius, Cell inside, Cell corner)
    : cells_(with_ring(field)) {
  BitGrid beyond = out_of_reach(field, radius, inside);
  for (const Cell step : kCellsAtCorner) move_region(corner + step + kRing, Touch::kAtCorner, beyond, cells_);
}

bool Divide::holds(Cell corner) const {
  return std::ranges::any_of(kCellsAtCorner, [&](Cell step) { return cells_[corner + step + kRing]; });
}

}  // namespace wayfield
