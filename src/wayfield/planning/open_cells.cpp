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

}  // namespace

std::optional<Cell> OpenCells::Level::nearest(Vec2 point) const {
  const Cell own = cell_at(point);
  if (cells.rows.cells().contains(own) && cells.rows[own]) return own;
  std::optional<Cell> best;
  const CellRange near = CellRange{own, own + Cell{1, 1}}.grown(2).within(cells.rows.cells());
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
  levels_.push_back({safe_radius, CellSet(size)});
  // Levels less than a cell apart would open much the same gaps.
  if (extra >= 1) levels_.push_back({preferred_radius, CellSet(size)});
  if (extra >= 3) levels_.push_back({safe_radius + extra / 2, CellSet(size)});
  update(field, field.cells());
}

void OpenCells::update(const DistanceField& field, const CellRange& changed) {
  if (changed.empty()) return;
  for_each_band(changed.grown(1).within(field.cells()), [&](const CellRange& band) {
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
}

}  // namespace wayfield
