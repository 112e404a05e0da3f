#include "wayfield/estimation/search_ground.hpp"

namespace wayfield {
namespace {

constexpr int kSide = SearchGround::kBlockSide;
constexpr int kFewestBlocksForCeilings = 64;

/// Halving it takes eight times as long, so a large area gets a coarser lattice, within the matcher's reach.
double cell_size_for(const Box& area) {
  return std::clamp(std::sqrt((area.high.x - area.low.x) * (area.high.y - area.low.y)) / 200, 0.2, 0.35);
}

NearnessGrid grid_for(std::span<const SurfacePoint> surfaces, const Box& area, double range) {
  const double cell = cell_size_for(area);
  // A block may reach past the area, and its ceiling looks at the next one too.
  const Vec2 margin = (range + (2 + 2 * kSide) * cell) * Vec2{1, 1};
  // Flat on top, as the lattice and the cells each put a point up to half a cell off.
  return {surfaces, {area.low - margin, area.high + margin}, cell, 1.7 * cell, [&](double gap) {
            return static_cast<std::uint8_t>(SearchGround::kTopValue - static_cast<int>(gap > 0.8 * cell) -
                                             static_cast<int>(gap > 1.2 * cell));
          }};
}

std::uint8_t highest(const std::uint8_t* first, std::ptrdiff_t stride) {
  static_assert(kSide == 4);
  return std::max(std::max(first[0], first[stride]), std::max(first[2 * stride], first[3 * stride]));
}

}  // namespace

SearchGround::SearchGround(std::span<const SurfacePoint> surfaces, const Box& area, double range,
                           const std::function<bool(Vec2)>& is_possible)
    : range_(std::min(range, kLongestRange)), grid_(grid_for(surfaces, area, range_)) {
  const GridFrame& frame = grid_.frame();
  const Cell first = cell_at(frame.grid_from_map(area.low));
  const Cell last = cell_at(frame.grid_from_map(area.high));
  blocks_ = {{first.x / kSide, first.y / kSide}, {last.x / kSide + 1, last.y / kSide + 1}};
  const Cell size = blocks_.high - blocks_.low;
  possible_.resize(static_cast<std::size_t>(size.x) * size.y);
  for (int y = first.y; y <= last.y; ++y) {
    std::uint16_t* row = &possible_[static_cast<std::size_t>(y / kSide - blocks_.low.y) * size.x];
    for (int x = first.x; x <= last.x; ++x) {
      if (!is_possible || is_possible(frame.map_from_grid(centre_of({x, y}))))
        row[x / kSide - blocks_.low.x] |= 1U << (y % kSide * kSide + x % kSide);
    }
  }
  if (possible_.size() >= kFewestBlocksForCeilings) find_ceilings();
}

std::ptrdiff_t SearchGround::to_ceiling(Cell step) const {
  const Cell phase{step.x & (kSide - 1), step.y & (kSide - 1)};
  const std::ptrdiff_t plane = phase.y * kSide + phase.x;
  return (plane * plane_.y + (step.y - phase.y) / kSide) * plane_.x + (step.x - phase.x) / kSide;
}

void SearchGround::find_ceilings() {
  plane_ = {grid_.width() / kSide - 1, grid_.height() / kSide - 1};
  ceilings_.resize(static_cast<std::size_t>(plane_.x) * plane_.y * kSide * kSide + NearnessGrid::kSlack);
  const std::ptrdiff_t width = grid_.width();
  const std::ptrdiff_t count = plane_.x;
  std::vector<std::uint8_t> column_tops(width);
  std::uint8_t* tops = column_tops.data();
  for (int y = 0; y < plane_.y * kSide; ++y) {
    const std::uint8_t* row = grid_.row(y);
    for (std::ptrdiff_t x = 0; x < width; ++x) tops[x] = highest(row + x, width);
    for (int phase = 0; phase < kSide; ++phase) {
      std::uint8_t* out = &ceilings_[to_ceiling({phase, y})];
      for (std::ptrdiff_t x = 0; x < count; ++x) out[x] = highest(tops + x * kSide + phase, 1);
    }
  }
}

}  // namespace wayfield
