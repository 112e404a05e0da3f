#include "wayfield/planning/open_cells.hpp"

#include <array>

namespace wayfield {
namespace {

using Word = BitGrid::Word;

/// Whether the ridge of a gap that is wide enough runs between this cell and a neighbour.
bool is_astride_gap(const DistanceField& field, Cell cell, double radius) {
  const Cell own = field.step_to_nearest(cell);
  return std::ranges::any_of(std::array{Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}, [&](Cell side) {
    const Cell other = field.step_to_nearest(cell + side);
    if (own.x * other.x + own.y * other.y >= 0) return false;
    const Cell apart = side + other - own;
    const Cell gap{std::max(std::abs(apart.x) - 1, 0), std::max(std::abs(apart.y) - 1, 0)};
    return norm(corner_of(gap)) >= 2 * (radius - kDistanceTolerance);
  });
}

void open_gaps(const DistanceField& field, Cell first, double radius, std::span<const Word> nearly_open,
               Word* open) {
  for (std::size_t i = 0; i < nearly_open.size(); ++i) {
    for (Word closed = nearly_open[i] & ~open[i]; closed != 0; closed &= closed - 1) {
      const int bit = std::countr_zero(closed);
      const Cell cell{first.x + static_cast<int>(i) * BitGrid::kWordBits + bit, first.y};
      if (is_astride_gap(field, cell, radius)) open[i] |= Word{1} << bit;
    }
  }
}

/// One bit for each four of a word, set if any of those is.
Word pooled(Word bits) {
  bits |= bits >> 1;
  bits = (bits | bits >> 2) & 0x1111'1111'1111'1111;
  bits = (bits | bits >> 3) & 0x0303'0303'0303'0303;
  bits = (bits | bits >> 6) & 0x000f'000f'000f'000f;
  bits = (bits | bits >> 12) & 0x0000'00ff'0000'00ff;
  return (bits | bits >> 24) & 0xffff;
}

void pool_blocks(OpenCells::Level& level, const CellRange& changed) {
  constexpr int kSide = OpenCells::kBlockSide;
  static_assert(kSide == 4);
  const BitGrid& cells = level.cells.rows;
  const CellRange blocks{{changed.low.x / kSide, changed.low.y / kSide},
                         {(changed.high.x - 1) / kSide + 1, (changed.high.y - 1) / kSide + 1}};
  for (int y = blocks.low.y; y < blocks.high.y; ++y) {
    for (int word = BitGrid::word_of(changed.low.x); word <= BitGrid::word_of(changed.high.x - 1); ++word) {
      Word any = 0;
      for (int row = kSide * y; row < kSide * (y + 1); ++row)
        any |= cells.row(std::min(row, cells.height()))[word];
      const int shift = word % kSide * (BitGrid::kWordBits / kSide);
      Word& target = level.blocks.rows.row(y)[word / kSide];
      target = (target & ~(pooled(~Word{0}) << shift)) | pooled(any) << shift;
    }
  }
  level.blocks.columns.transpose_from(level.blocks.rows, blocks);
}

}  // namespace

OpenCells::Level::Level(double disc_radius, Cell size)
    : radius(disc_radius),
      cells(size),
      blocks({(size.x - 1) / kBlockSide + 1, (size.y - 1) / kBlockSide + 1}) {}

std::optional<Cell> OpenCells::Level::nearest(Vec2 point) const {
  const Cell own = cell_at(point);
  if (cells.rows.cells().contains(own) && cells.rows[own]) return own;
  return nearest_in(CellRange{own, own + Cell{1, 1}}.grown(2), point);
}

std::optional<Cell> OpenCells::Level::nearest_in(const CellRange& range, Vec2 point) const {
  std::optional<Cell> best;
  const CellRange near = range.within(cells.rows.cells());
  for (int y = near.low.y; y < near.high.y; ++y) {
    for (int x = near.low.x; x < near.high.x; ++x) {
      if (!cells.rows[{x, y}]) continue;
      if (!best || distance(centre_of({x, y}), point) < distance(centre_of(*best), point)) best = {x, y};
    }
  }
  return best;
}

OpenCells::OpenCells(const DistanceField& field, double safe_radius, double preferred_radius) {
  const Cell size = field.cells().high;
  const double extra = preferred_radius - safe_radius;
  levels_.emplace_back(safe_radius, size);
  // Levels less than a cell apart would open much the same gaps.
  if (extra >= 1) levels_.emplace_back(preferred_radius, size);
  if (extra >= 3) levels_.emplace_back(safe_radius + extra / 2, size);
  update(field, field.cells());
}

void OpenCells::update(const DistanceField& field, const CellRange& changed) {
  if (changed.empty()) return;
  const CellRange range = changed.grown(1).within(field.cells());
  for_each_band(range, [&](const CellRange& band) {
    const int first_word = BitGrid::word_of(band.low.x);
    const double radius = safe().radius;
    std::vector<Word> nearly_open(BitGrid::word_of(band.high.x - 1) - first_word + 1);
    std::vector<distance_kernels::Selection> selections;
    selections.reserve(levels_.size() + 1);
    for (const Level& level : levels_) selections.push_back(DistanceField::clear_by(level.radius, nullptr));
    selections.push_back(DistanceField::clear_by(radius - 1, nearly_open.data()));
    for (int y = band.low.y; y < band.high.y; ++y) {
      for (std::size_t i = 0; i < levels_.size(); ++i)
        selections[i].words = levels_[i].cells.rows.row(y) + first_word;
      field.select_clear(y, first_word, nearly_open.size(), selections);
      open_gaps(field, {first_word * BitGrid::kWordBits, y}, radius, nearly_open, selections.front().words);
    }
    for (Level& level : levels_) level.cells.columns.transpose_from(level.cells.rows, band);
  });
  for (Level& level : levels_) {
    if (level.has_blocks()) pool_blocks(level, range);
  }
}

}  // namespace wayfield
