#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/maps/occupancy_grid.hpp"
#include "wayfield/report/palette.hpp"

namespace wayfield {

/// A map to draw on, with x to the right and y up. Places are in metres and thicknesses in pixels.
class MapPicture {
 public:
  /// Shows the known part of the map and `points`, at much the same size whatever the map's.
  MapPicture(const OccupancyGrid& map, std::span<const Vec2> points);

  [[nodiscard]] double pixels_per_metre() const { return pixels_per_metre_; }

  /// Multiplies each pixel by the colour of its place, so that white changes nothing and walls stay dark.
  void tint(const std::function<Colour(Vec2)>& colour_at);
  /// An anti-aliased line with round ends and joins.
  void stroke(std::span<const Vec2> polyline, double thickness, Colour colour, double opacity = 1);
  void disc(Vec2 centre, double diameter, Colour colour) {
    stroke(std::array{centre, centre}, diameter, colour);
  }
  /// With a hairline round it, so that the thinnest polygon still shows.
  void fill(std::span<const Vec2> polygon, Colour colour);

  [[nodiscard]] std::string png() const;

 private:
  void paint_cells(const OccupancyGrid& map, const CellRange& known);
  [[nodiscard]] Vec2 pixel_from_map(Vec2 point) const { return pixels_per_metre_ * (point - low_); }
  void cover(const Segment& segment, double radius);
  [[nodiscard]] std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

  double pixels_per_metre_ = 1;
  Vec2 low_;  ///< m; the picture's lower-left corner
  int width_ = 0;
  int height_ = 0;
  std::vector<Colour> pixels_;  ///< Row 0 is the bottom one.
  // A stroke is gathered here and blended once, so that it is no darker where its segments overlap.
  std::vector<std::uint8_t> coverage_;
  std::vector<std::uint32_t> covered_;
};

}  // namespace wayfield
