#include "wayfield/maps/bit_grid.hpp"

#include <array>

namespace wayfield {
namespace {

using Word = BitGrid::Word;
using Block = std::array<Word, BitGrid::kWordBits>;

/// Swaps the off-diagonal quarters of every square of side 2 * Half, then of the squares within them.
template <int Half>
void transpose(Block& block) {
  constexpr Word kLowHalves = ~Word{0} / ((Word{1} << Half) + 1);
  for (int square = 0; square < BitGrid::kWordBits; square += 2 * Half) {
    for (int i = square; i < square + Half; ++i) {
      const Word swapped = ((block[i] >> Half) ^ block[i + Half]) & kLowHalves;
      block[i] ^= swapped << Half;
      block[i + Half] ^= swapped;
    }
  }
  if constexpr (Half > 1) transpose<Half / 2>(block);
}

}  // namespace

BitGrid::BitGrid(int width, int height)
    : width_(width), height_(height), stride_(word_of(width) + 3), words_(stride_ * (height + 2)) {}

void BitGrid::set(Cell cell, bool value) {
  Word& word = row(cell.y)[word_of(cell.x)];
  const Word bit = Word{1} << bit_of(cell.x);
  word = value ? word | bit : word & ~bit;
}

int BitGrid::find_clear_before(int y, int last) const {
  int index = word_of(last);
  Word word = ~row(y)[index] & up_to_bit(last);
  while (word == 0) word = ~row(y)[--index];
  return index * kWordBits + kWordBits - 1 - std::countl_zero(word);
}

int BitGrid::count(int y, int first, int last) const {
  int total = 0;
  for (int index = word_of(first); index <= word_of(last); ++index) {
    Word word = row(y)[index];
    if (index == word_of(first)) word &= from_bit(first);
    if (index == word_of(last)) word &= up_to_bit(last);
    total += std::popcount(word);
  }
  return total;
}

void BitGrid::transpose_from(const BitGrid& source, const CellRange& changed) {
  for (int block_y = word_of(changed.low.y); block_y <= word_of(changed.high.y - 1); ++block_y) {
    const int source_rows = std::min(kWordBits, source.height() - block_y * kWordBits);
    for (int block_x = word_of(changed.low.x); block_x <= word_of(changed.high.x - 1); ++block_x) {
      Block block{};
      Word any = 0;
      for (int i = 0; i < source_rows; ++i) any |= block[i] = source.row(block_y * kWordBits + i)[block_x];
      if (any != 0) transpose<kWordBits / 2>(block);
      const int rows = std::min(kWordBits, height_ - block_x * kWordBits);
      for (int i = 0; i < rows; ++i) row(block_x * kWordBits + i)[block_y] = block[i];
    }
  }
}

}  // namespace wayfield
