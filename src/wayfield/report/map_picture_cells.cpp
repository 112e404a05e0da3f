#include "wayfield/report/map_overview.hpp"
#include "wayfield/report/map_picture.hpp"

namespace wayfield {
namespace {

/// A place in cells, in whole numbers, which a million pixels step through several times faster.
struct FixedPoint {
  static constexpr int kBits = 32;

  FixedPoint(std::int64_t fixed_x, std::int64_t fixed_y) : x(fixed_x), y(fixed_y) {}
  explicit FixedPoint(Vec2 cells)
      : x(std::llround(std::ldexp(cells.x, kBits))), y(std::llround(std::ldexp(cells.y, kBits))) {}
  FixedPoint operator+(FixedPoint step) const { return {x + step.x, y + step.y}; }

  std::int64_t x;
  std::int64_t y;
};

/// Along one axis of a map, where each cell's block lies in the shrunk known part.
class BlockAxis {
 public:
  static constexpr int kOffMap = -2;

  BlockAxis(int cells, int known_low, int known_high, int block_side, int stride) : offsets_(cells, -1) {
    for (int cell = known_low; cell < known_high; ++cell)
      offsets_[cell] = (cell - known_low) / block_side * stride;
  }

  /// Negative outside the known part.
  [[nodiscard]] int offset_at(std::int64_t fixed) const {
    const auto cell = static_cast<std::size_t>(fixed >> FixedPoint::kBits);
    return cell < offsets_.size() ? offsets_[cell] : kOffMap;
  }

 private:
  std::vector<int> offsets_;
};

constexpr int kOffMapShade = palette::kCells.size();
constexpr int kShades = kOffMapShade + 1;

/// The digits of an index, in base kShades, are a pixel's four samples.
std::vector<Colour> means_of_four_shades() {
  std::vector<Colour> means(palette::kCells.begin(), palette::kCells.end());
  means.push_back(palette::kOffMap);
  for (int doubling = 0; doubling < 2; ++doubling) {
    std::vector<Colour> of_pairs;
    for (const Colour first : means) {
      for (const Colour second : means) of_pairs.push_back(palette::mixed(first, second, 0.5));
    }
    means = std::move(of_pairs);
  }
  return means;
}

}  // namespace

void MapPicture::paint_cells(const OccupancyGrid& map, const CellRange& known) {
  const auto grid_from_picture = [&](Vec2 point) {
    return map.frame().grid_from_map(low_ + point / pixels_per_metre_);
  };
  const Vec2 corner = grid_from_picture({});
  const Vec2 right = (grid_from_picture(corner_of({width_, 0})) - corner) / width_;
  const Vec2 up = left_of(right);
  // Blocks are at least 3/4 of a pixel wide, so no wall falls between samples that are half a pixel apart.
  const int block_side = static_cast<int>(std::ceil(0.75 * norm(right)));
  const OccupancyGrid blocks = shrunk(map, known, block_side);

  const Occupancy* const states = blocks.row(0).data();
  const BlockAxis columns(map.width(), known.low.x, known.high.x, block_side, 1);
  const BlockAxis rows(map.height(), known.low.y, known.high.y, block_side, blocks.width());
  const auto shade_at = [&](FixedPoint point) {
    const int column = columns.offset_at(point.x);
    const int row = rows.offset_at(point.y);
    if ((column | row) >= 0) return static_cast<int>(states[row + column]);
    return std::min(column, row) == BlockAxis::kOffMap ? kOffMapShade : static_cast<int>(Occupancy::kUnknown);
  };
  static const std::vector<Colour> means = means_of_four_shades();
  const FixedPoint half_right(0.5 * right);
  const FixedPoint half_up(0.5 * up);
  for (int y = 0; y < height_; ++y) {
    FixedPoint low(corner + 0.25 * right + (y + 0.25) * up);
    for (Colour& pixel : std::span(pixels_).subspan(index(0, y), width_)) {
      int shades = 0;
      for (int half = 0; half < 2; ++half, low = low + half_right)
        shades = kShades * (kShades * shades + shade_at(low)) + shade_at(low + half_up);
      pixel = means[shades];
    }
  }
}

}  // namespace wayfield
