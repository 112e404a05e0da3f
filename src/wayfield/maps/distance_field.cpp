#include "wayfield/maps/distance_field.hpp"

#include <atomic>

#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield {
namespace {

constexpr int kWordBits = BitGrid::kWordBits;

std::int64_t area_of(const CellRange& range) {
  return std::int64_t{range.high.x - range.low.x} * (range.high.y - range.low.y);
}

/// Returns whether a good share of the map is free.
bool pack_free_cells(const OccupancyGrid& map, Occupancy first_blocked, CellSet& free) {
  std::atomic<std::int64_t> free_cells = 0;
  for_each_band(map.cells(), [&](const CellRange& band) {
    std::int64_t count = 0;
    for (int y = band.low.y; y < band.high.y; ++y) {
      count += distance_kernels::pack_free_cells(map.row(y), first_blocked, free.rows.row(y));
    }
    free.columns.transpose_from(free.rows, band);
    free_cells += count;
  });
  return free_cells > area_of(map.cells()) / 10;
}

}  // namespace

void for_each_band(const CellRange& range, const std::function<void(const CellRange&)>& work) {
  constexpr std::int64_t kCellsWorthThreads = 400'000;
  if (area_of(range) < kCellsWorthThreads || thread_limit() == 1) {
    work(range);
    return;
  }
  // Bands start on a word of the transposed grids, so no two threads write the same word.
  const int words = BitGrid::word_of(range.high.y - 1) - BitGrid::word_of(range.low.y) + 1;
  const int rows = std::max(1, words / (4 * thread_limit())) * kWordBits;
  const int first = range.low.y / rows;
  parallel_for((range.high.y - 1) / rows - first + 1, [&](int band) {
    work(range.within({{range.low.x, (first + band) * rows}, {range.high.x, (first + band + 1) * rows}}));
  });
}

DistanceField::DistanceField(const OccupancyGrid& map, Occupancy first_blocked)
    : free_({map.width(), map.height()}),
      // Every row ends in a blocked cell, which is also the one left of the next row.
      stride_(std::ptrdiff_t{BitGrid::word_of(map.width()) + 1} * kWordBits),
      memory_(sizeof(*steps_) * (stride_ * (map.height() + 2) + kWordBits),
              pack_free_cells(map, first_blocked, free_)),
      steps_(memory_.as<distance_kernels::PackedStep>() + stride_ + kWordBits) {
  recompute(cells(), -1, map.width());
}

void DistanceField::recompute(const CellRange& window, int first_column, int last_column) {
  for_each_band(window, [&](const CellRange& band) {
    distance_kernels::find_nearest_blocked({&free_, band, first_column, last_column, steps_, stride_});
  });
}

distance_kernels::Selection DistanceField::clear_by(double radius, BitGrid::Word* words) {
  constexpr double kBeyondAnyMap = 2e9;
  const double min_cost = std::ceil(squared(2 * std::max(radius - kDistanceTolerance, 0.0)));
  return {static_cast<int>(std::min(min_cost, kBeyondAnyMap)), words};
}

void DistanceField::select_clear(int y, int first_word, std::size_t words,
                                 std::span<const distance_kernels::Selection> selections) const {
  distance_kernels::select_by_cost(steps_ + index({first_word * kWordBits, y}),
                                   {free_.rows.row(y) + first_word, words}, selections);
}

/// A change matters only to points that are no further from it than from their nearest blocked cell. Those
/// form a star about the change, so a rectangle whose rim holds none of them holds them all.
CellRange DistanceField::reach_of(const CellRange& changed) const {
  const Box source{corner_of(changed.low), corner_of(changed.high)};
  const auto touches = [&](Cell from, Cell to) {
    // A ray of the star can pass between two centres, half a cell from each.
    constexpr double kSlack = 1;
    const CellRange side = CellRange{from, to}.within(cells());
    for (int y = side.low.y; y < side.high.y; ++y) {
      for (int x = side.low.x; x < side.high.x; ++x) {
        const Vec2 centre = centre_of({x, y});
        if (squared_norm(source.closest_to(centre) - centre) <= squared(distance({x, y}) + kSlack))
          return true;
      }
    }
    return false;
  };

  CellRange reach = changed;
  for (int step = 4;; step += step / 2) {
    const auto [low, high] = reach;
    if (touches({low.x - 1, low.y - 1}, {low.x, high.y + 1})) reach.low.x -= step;
    if (touches({high.x, low.y - 1}, {high.x + 1, high.y + 1})) reach.high.x += step;
    if (touches({low.x - 1, low.y - 1}, {high.x + 1, low.y})) reach.low.y -= step;
    if (touches({low.x - 1, high.y}, {high.x + 1, high.y + 1})) reach.high.y += step;
    if (reach.low == low && reach.high == high) return reach;
    reach = reach.within(cells());
  }
}

CellRange DistanceField::update(std::span<const CellChange> changes) {
  begin_update(changes);
  return go_on_updating(std::numeric_limits<std::int32_t>::max());
}

void DistanceField::begin_update(std::span<const CellChange> changes) {
  WAYFIELD_ASSERT(!is_updating());
  CellRange changed{cells().high, {}};
  for (const auto& [cell, blocked] : changes) {
    if (free_.rows[cell] != blocked) continue;
    free_.rows.set(cell, !blocked);
    free_.columns.set({cell.y, cell.x}, !blocked);
    steps_[index(cell)] = 0;
    changed = {{std::min(changed.low.x, cell.x), std::min(changed.low.y, cell.y)},
               {std::max(changed.high.x, cell.x + 1), std::max(changed.high.y, cell.y + 1)}};
  }
  if (changed.empty()) return;

  const CellRange reach = reach_of(changed);
  CellRange window = reach;
  window.low.x = BitGrid::word_of(reach.low.x) * kWordBits;
  window.high.x = std::min((BitGrid::word_of(reach.high.x - 1) + 1) * kWordBits, cells().high.x);
  // The cells beside the window keep their nearest, and winning columns are in order along a row.
  int first_column = window.low.x - 1;
  int last_column = window.high.x;
  for (int y = window.low.y; y < window.high.y; ++y) {
    first_column = std::min(first_column, nearest_blocked({window.low.x - 1, y}).x);
    last_column = std::max(last_column, nearest_blocked({window.high.x, y}).x);
  }
  pending_ = {reach, window, first_column, last_column};
}

CellRange DistanceField::go_on_updating(std::int64_t most_cells) {
  if (!is_updating()) return {};
  CellRange part = pending_.window;
  const std::int64_t rows = 1 + most_cells / (part.high.x - part.low.x);
  part.high.y = static_cast<int>(std::min<std::int64_t>(part.low.y + rows, part.high.y));
  recompute(part, pending_.first_column, pending_.last_column);
  pending_.window.low.y = part.high.y;
  return pending_.reach.within(part);
}

}  // namespace wayfield
