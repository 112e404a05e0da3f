#include "wayfield/maps/distance_kernels.hpp"

#include <array>
#include <cstring>
#include <limits>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wayfield/maps/distance_kernels.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "wayfield/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wayfield::distance_kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using wayfield::HWY_NAMESPACE::bits_of;
using wayfield::HWY_NAMESPACE::Ints;
using Word = BitGrid::Word;
constexpr int kWordBits = BitGrid::kWordBits;
constexpr int kNoCost = std::numeric_limits<int>::max();

/// Not hn::Iota, which stalls the processor by loading a vector that it has just stored in parts.
HWY_INLINE hn::Vec<Ints> counting_from(int first) {
  static constexpr std::array<std::int32_t, 16> kCount{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return hn::Add(hn::Set(Ints(), first), hn::LoadU(Ints(), kCount.data()));
}

HWY_INLINE hn::Vec<Ints> axis_costs(hn::Vec<Ints> steps) {
  const auto length = hn::Abs(steps);
  const auto half_cells = hn::Max(hn::Sub(hn::Add(length, length), hn::Set(Ints(), 1)), hn::Zero(Ints()));
  return hn::Mul(half_cells, half_cells);
}

int pack_free_cells(std::span<const Occupancy> cells, Occupancy first_blocked, Word* bits) {
  const hn::CappedTag<std::int8_t, kWordBits> bytes;
  const auto limit = hn::Set(bytes, static_cast<std::int8_t>(first_blocked));
  std::array<Occupancy, kWordBits> tail{};
  int count = 0;
  for (std::size_t x = 0; x < cells.size(); x += kWordBits) {
    const Occupancy* source = cells.data() + x;
    if (x + kWordBits > cells.size()) {
      tail.fill(first_blocked);
      std::ranges::copy(cells.subspan(x), tail.begin());
      source = tail.data();
    }
    Word word = 0;
    for (std::size_t i = 0; i < kWordBits; i += hn::Lanes(bytes)) {
      const auto values = hn::LoadU(bytes, reinterpret_cast<const std::int8_t*>(source + i));
      word |= bits_of(bytes, hn::Lt(values, limit)) << i;
    }
    *bits++ = word;
    count += static_cast<int>(hwy::PopCount(word));
  }
  return count;
}

/// The separable transform, a row at a time. Each column offers its nearest blocked cell, and a cell takes
/// the cheapest offer. The cost along the row is convex, so the winning column never moves left as the cell
/// moves right. Bisection therefore finds the winners at the ends of each block of cells, and only the
/// columns between those two are tried on the block, all its cells at once.
class RowSolver {
 public:
  explicit RowSolver(const Job& job)
      : job_(job),
        first_word_(BitGrid::word_of(job.first_column)),
        last_word_(BitGrid::word_of(std::min(job.last_column + lanes(), job.free->rows.width()))),
        storage_(6 * static_cast<std::size_t>(columns())),
        below_(column_array(0)),
        above_(column_array(1)),
        offer_cost_(column_array(2)),
        offer_(column_array(3)),
        row_cost_(storage_.data() + std::ptrdiff_t{5} * columns()) {
    for (int step = -columns(); step < columns(); step += lanes()) {
      hn::StoreU(axis_costs(counting_from(step)), Ints(), row_cost_ + step);
    }
  }

  void solve_row(int y) {
    const Word* free = job_.free->rows.row(y);
    track_blocked_cells(y);
    int first = first_word_;
    int last = last_word_;
    while (first <= last && free[first] == 0) ++first;
    while (first <= last && free[last] == 0) --last;
    const int low = std::max(first * kWordBits, job_.window.low.x);
    const int high = std::min((last + 1) * kWordBits, job_.window.high.x);
    if (low >= high) return;

    const int first_column = std::max(first * kWordBits - 1, job_.first_column);
    const int last_column = std::min((last + 1) * kWordBits, job_.last_column);
    make_offers(y, first_column, last_column + lanes());
    free_ = free;
    steps_ = job_.steps + y * job_.stride;
    solve_blocks(low, (high - low + block() - 1) / block(), first_column, last_column);
  }

 private:
  static int lanes() { return static_cast<int>(hn::Lanes(Ints())); }
  static int block() { return 2 * lanes(); }
  /// With a spare word, as vectors run past the last column.
  [[nodiscard]] int columns() const { return (last_word_ - first_word_ + 2) * kWordBits; }
  int* column_array(std::ptrdiff_t index) {
    return storage_.data() + index * columns() - std::ptrdiff_t{first_word_} * kWordBits;
  }

  /// A column's blocked cells below and above change only where it comes out of an obstacle.
  void track_blocked_cells(int y) {
    const BitGrid& rows = job_.free->rows;
    const BitGrid& by_column = job_.free->columns;
    const bool first_row = y == job_.window.low.y;
    for (int word = first_word_; word <= last_word_; ++word) {
      Word entered = rows.row(y)[word] & (first_row ? ~Word{0} : ~rows.row(y - 1)[word]);
      for (; entered != 0; entered &= entered - 1) {
        const int x = word * kWordBits + std::countr_zero(entered);
        below_[x] = first_row ? by_column.find_clear_before(x, y) : y - 1;
        above_[x] = by_column.find<false>(x, y, rows.height());
      }
    }
  }

  void make_offers(int y, int first, int last) {
    const Ints ints;
    const auto row = hn::Set(ints, y);
    for (int x = first & -lanes(); x <= last; x += lanes()) {
      const auto up = hn::Max(hn::Sub(hn::LoadU(ints, above_ + x), row), hn::Zero(ints));
      const auto down = hn::Sub(row, hn::LoadU(ints, below_ + x));
      const auto rise = hn::IfThenElse(hn::Lt(down, up), hn::Neg(down), up);
      hn::StoreU(axis_costs(rise), ints, offer_cost_ + x);
      hn::StoreU(hn::Add(hn::ShiftLeft<16>(rise), counting_from(x)), ints, offer_ + x);
    }
  }

  /// The leftmost cheapest column for cell x, known to lie from `first` to `last`. Lanes past `last` hold
  /// true offers too, so they cannot win.
  [[nodiscard]] int winner(int x, int first, int last) const {
    const Ints ints;
    const int own_offer = std::abs(unpack(offer_[x]).y);
    first = std::max(first, x - own_offer);
    last = std::min(last, x + own_offer);
    if (first >= last) return first;
    auto best = hn::Set(ints, kNoCost);
    auto column = counting_from(first);
    auto best_column = column;
    for (int at = first; at <= last; at += lanes()) {
      const auto cost = hn::Add(hn::LoadU(ints, offer_cost_ + at), hn::LoadU(ints, row_cost_ + at - x));
      best_column = hn::IfThenElse(hn::Lt(cost, best), column, best_column);
      best = hn::Min(best, cost);
      column = hn::Add(column, hn::Set(ints, lanes()));
    }
    const auto cheapest = hn::Eq(best, hn::MinOfLanes(ints, best));
    return hn::GetLane(hn::MinOfLanes(ints, hn::IfThenElse(cheapest, best_column, hn::Set(ints, last))));
  }

  void solve_blocks(int x, int blocks, int first, int last) {
    while (blocks > 1 && last - first > block()) {
      const int left_blocks = blocks / 2;
      const int middle = x + left_blocks * block();
      const int split = winner(middle, first, last);
      solve_blocks(x, left_blocks, first, split);
      x = middle;
      blocks -= left_blocks;
      first = split;
    }
    for (; blocks > 0; --blocks, x += block()) solve_block(x, first, last);
  }

  HWY_INLINE void solve_block(int x, int first, int last) {
    if ((free_[BitGrid::word_of(x)] >> BitGrid::bit_of(x)) << (kWordBits - block()) == 0) return;
    const Ints ints;
    auto left_cost = hn::Set(ints, kNoCost);
    auto right_cost = left_cost;
    auto left = hn::Zero(ints);
    auto right = left;
    for (int column = first; column <= last; ++column) {
      const auto offer = hn::Set(ints, offer_[column]);
      const auto offer_cost = hn::Set(ints, offer_cost_[column]);
      const auto left_bid = hn::Add(offer_cost, hn::LoadU(ints, row_cost_ + x - column));
      const auto right_bid = hn::Add(offer_cost, hn::LoadU(ints, row_cost_ + x - column + lanes()));
      left = hn::IfThenElse(hn::Lt(left_bid, left_cost), offer, left);
      right = hn::IfThenElse(hn::Lt(right_bid, right_cost), offer, right);
      left_cost = hn::Min(left_cost, left_bid);
      right_cost = hn::Min(right_cost, right_bid);
    }
    store(x, left);
    store(x + lanes(), right);
  }

  /// Cells past the map's edge may lie beyond the last column, yet must read as blocked.
  HWY_INLINE void store(int x, hn::Vec<Ints> offers) {
    const auto column = counting_from(x);
    const auto on_map = hn::Lt(column, hn::Set(Ints(), job_.free->rows.width()));
    hn::StoreU(hn::IfThenElseZero(on_map, hn::Sub(offers, column)), Ints(), steps_ + x);
  }

  Job job_;
  int first_word_;
  int last_word_;
  std::vector<int> storage_;
  // By column. In a blocked cell, `above_` is at most the row.
  int* below_;
  int* above_;
  int* offer_cost_;
  int* offer_;
  int* row_cost_;  ///< By step along the row.
  const Word* free_ = nullptr;
  PackedStep* steps_ = nullptr;
};

void find_nearest_blocked(const Job& job) {
  RowSolver solver(job);
  for (int y = job.window.low.y; y < job.window.high.y; ++y) solver.solve_row(y);
}

void select_by_cost(const PackedStep* steps, std::span<const Word> free,
                    std::span<const Selection> selections) {
  const Ints ints;
  const int highest = std::ranges::max(selections, {}, &Selection::min_cost).min_cost;
  HWY_ALIGN std::array<int, kWordBits> costs{};
  for (std::size_t word = 0; word < free.size(); ++word, steps += kWordBits) {
    auto cheapest = hn::Set(ints, kNoCost);
    for (std::size_t i = 0; free[word] != 0 && i < kWordBits; i += hn::Lanes(ints)) {
      const auto step = hn::LoadU(ints, steps + i);
      const auto dx = hn::ShiftRight<16>(hn::ShiftLeft<16>(step));
      const auto cost = hn::Add(axis_costs(dx), axis_costs(hn::ShiftRight<16>(hn::Sub(step, dx))));
      hn::Store(cost, ints, costs.data() + i);
      cheapest = hn::Min(cheapest, cost);
    }
    const bool mixed = !hn::AllFalse(ints, hn::Lt(cheapest, hn::Set(ints, highest)));
    for (const Selection& selection : selections) {
      Word too_cheap = 0;
      for (std::size_t i = 0; mixed && i < kWordBits; i += hn::Lanes(ints)) {
        too_cheap |=
            bits_of(ints, hn::Lt(hn::Load(ints, costs.data() + i), hn::Set(ints, selection.min_cost))) << i;
      }
      selection.words[word] = free[word] & ~too_cheap;
    }
  }
}

}  // namespace wayfield::distance_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfield::distance_kernels {

HWY_EXPORT(pack_free_cells);
HWY_EXPORT(find_nearest_blocked);
HWY_EXPORT(select_by_cost);

int pack_free_cells(std::span<const Occupancy> cells, Occupancy first_blocked, BitGrid::Word* bits) {
  return HWY_DYNAMIC_DISPATCH(pack_free_cells)(cells, first_blocked, bits);
}

void find_nearest_blocked(const Job& job) { HWY_DYNAMIC_DISPATCH(find_nearest_blocked)(job); }

void select_by_cost(const PackedStep* steps, std::span<const BitGrid::Word> free,
                    std::span<const Selection> selections) {
  HWY_DYNAMIC_DISPATCH(select_by_cost)(steps, free, selections);
}

}  // namespace wayfield::distance_kernels
#endif
