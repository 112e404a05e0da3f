#include "wayfield/report/map_data.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/io/png_writer.hpp"
#include "wayfield/report/map_overview.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/palette.hpp"

namespace wayfield {
namespace {

/// A browser decodes an image to four bytes a pixel, and gives up on much larger ones.
constexpr std::int64_t kMaxImagePixels = 64'000'000;
/// Any screen can show an image of this many pixels a side without shrinking it by more than half.
constexpr int kCoarsestSide = 512;

std::string png_of(const OccupancyGrid& map, const CellRange& cells) {
  const Cell size = cells.high - cells.low;
  std::vector<std::uint8_t> packed((size.x + 3) / 4);
  std::vector<Occupancy> padded(4 * packed.size());
  return four_colour_png(size.x, size.y, palette::kCells, [&](int y) {
    std::ranges::copy(map.row(cells.high.y - 1 - y).subspan(cells.low.x, size.x), padded.begin());
    const auto* cell = reinterpret_cast<const std::uint8_t*>(padded.data());
    for (std::uint8_t& four : packed) {
      four = cell[0] << 6 | cell[1] << 4 | cell[2] << 2 | cell[3];
      cell += 4;
    }
    return std::span<const std::uint8_t>(packed);
  });
}

/// Each is half the size of the one before. Left to shrink the map itself, a browser would lose thin walls.
nlohmann::json images_of(const OccupancyGrid& map, CellRange cells) {
  nlohmann::json images;
  std::optional<OccupancyGrid> halved;
  for (int block_side = 1;; block_side *= 2) {
    const OccupancyGrid& level = halved ? *halved : map;
    const Cell size = cells.high - cells.low;
    if (std::int64_t{size.x} * size.y <= kMaxImagePixels) {
      images.push_back({{"blockSide", block_side}, {"url", data_url(png_of(level, cells))}});
    }
    if (std::max(size.x, size.y) <= kCoarsestSide) return images;
    halved = shrunk(level, cells, 2);
    cells = halved->cells();
  }
}

}  // namespace

nlohmann::json map_data(const OccupancyGrid& map, std::span<const Vec2> points) {
  const KnownPart known = known_part_of(map);
  return {{"resolution", map.frame().resolution()},
          {"origin", map.frame().origin().position},
          {"yaw", map.frame().origin().heading},
          {"size", corner_of(map.cells().high)},
          {"knownCells", Box{corner_of(known.cells.low), corner_of(known.cells.high)}},
          {"images", images_of(map, known.cells)},
          {"bounds", bounds_to_show(map, known, points)}};
}

nlohmann::json footprint_data(const Footprint& footprint) {
  return {{"corners", footprint.corners()}, {"inscribedRadius", footprint.inscribed_radius()}};
}

}  // namespace wayfield
