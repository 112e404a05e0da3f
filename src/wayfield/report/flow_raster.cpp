#include "wayfield/report/flow_raster.hpp"

#include <array>

#include "wayfield/report/palette.hpp"

namespace wayfield {
namespace {

/// Few enough that the steps between them show, as isobars.
constexpr std::size_t kShades = 21;

Box square_in(const GridFrame& frame, const FlowPicture::Patch& patch) {
  const Vec2 centre = frame.grid_from_map(patch.centre);
  const double half = patch.side / frame.resolution() / 2;
  return {centre - Vec2{half, half}, centre + Vec2{half, half}};
}

Box bounds_in(const GridFrame& frame, std::span<const FlowPicture::Patch> patches) {
  Box bounds = square_in(frame, patches.front());
  for (const FlowPicture::Patch& patch : patches) {
    const Box square = square_in(frame, patch);
    bounds = bounds_of(std::array{bounds.low, bounds.high, square.low, square.high});
  }
  return bounds;
}

}  // namespace

FlowRaster::FlowRaster(std::span<const FlowPicture::Patch> patches, const GridFrame& grid,
                       double max_pixels) {
  if (patches.empty()) return;
  const Box cells = bounds_in(grid, patches);
  const Vec2 extent = grid.resolution() * (cells.high - cells.low);
  // Half a cell lets the region's outline be thin. A whole number of halves keeps the patches' edges
  // straight.
  const double finest = grid.resolution() / 2;
  const double pixel_side = finest * std::ceil(std::sqrt(extent.x * extent.y / max_pixels) / finest);
  frame_ = GridFrame(pixel_side, {grid.map_from_grid(cells.low), grid.origin().heading});
  size_ = cell_at(extent / pixel_side + Vec2{0.999, 0.999});
  pixels_.resize(static_cast<std::size_t>(size_.x) * size_.y);
  for (const FlowPicture::Patch& patch : patches) paint(patch);
  find_shades();
}

void FlowRaster::paint(const FlowPicture::Patch& patch) {
  const Box square = square_in(frame_, patch);
  CellRange range{cell_at(square.low + Vec2{0.5, 0.5}), cell_at(square.high + Vec2{0.5, 0.5})};
  if (range.empty()) {
    // It misses the centre of every pixel, but may be all that there is of a thin passage.
    range.low = cell_at(between(square.low, square.high, 0.5));
    range.high = range.low + Cell{1, 1};
  }
  range = range.within({{}, size_});
  for (int y = range.low.y; y < range.high.y; ++y) {
    for (int x = range.low.x; x < range.high.x; ++x) {
      Pixel& pixel = pixels_[y * size_.x + x];
      pixel = {static_cast<float>(patch.pressure), true, pixel.strong || patch.strong};
    }
  }
}

void FlowRaster::find_shades() {
  std::vector<float> pressures;
  for (const Pixel& pixel : pixels_) {
    if (pixel.wet) pressures.push_back(pixel.pressure);
  }
  if (pressures.empty()) return;
  std::ranges::sort(pressures);
  for (std::size_t shade = 1; shade < kShades; ++shade) {
    shade_limits_.push_back(pressures[shade * pressures.size() / kShades]);
  }
}

FlowRaster::Pixel FlowRaster::at(Cell pixel) const {
  return CellRange{{}, size_}.contains(pixel) ? pixels_[pixel.y * size_.x + pixel.x] : Pixel();
}

Colour FlowRaster::pressure_tint(Cell pixel) const {
  const Pixel here = at(pixel);
  if (!here.wet) return palette::kWhite;
  const auto shade = std::ranges::upper_bound(shade_limits_, here.pressure) - shade_limits_.begin();
  const double from_middle = 2.0 * shade / (kShades - 1) - 1;
  const auto& [low, middle, high] = palette::kPressures;
  return palette::mixed(middle, from_middle < 0 ? low : high, std::abs(from_middle));
}

Colour FlowRaster::region_tint(Cell pixel) const {
  if (!at(pixel).strong) return palette::kWhite;
  const auto is_strong = [&](Cell step) { return at(pixel + step).strong; };
  const bool is_inner =
      std::ranges::all_of(std::array<Cell, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, is_strong);
  return is_inner ? palette::kInStrongFlow : palette::kStrongFlow;
}

}  // namespace wayfield
