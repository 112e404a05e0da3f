#pragma once

#include <span>
#include <vector>

#include "wayfield/io/colour.hpp"
#include "wayfield/maps/cell.hpp"
#include "wayfield/planning/flow_options.hpp"

namespace wayfield {

/// A flow's patches as an image, whose size does not depend on how many they are.
class FlowRaster {
 public:
  /// Enough for any screen.
  static constexpr double kMaxPixels = 1.5e6;

  /// `grid` is the map's. The image has about `max_pixels` at most, and none if there is no patch.
  FlowRaster(std::span<const FlowPicture::Patch> patches, const GridFrame& grid,
             double max_pixels = kMaxPixels);

  /// Its cells are the pixels.
  [[nodiscard]] const GridFrame& frame() const { return frame_; }
  [[nodiscard]] Cell size() const { return size_; }

  /// Both are white where there is nothing to show. Pressure is coloured by rank, so that each shade covers
  /// the same area: nearly all of its drop is at doors and at the two ends, which would leave rooms flat.
  [[nodiscard]] Colour pressure_tint(Cell pixel) const;
  [[nodiscard]] Colour region_tint(Cell pixel) const;

 private:
  struct Pixel {
    float pressure = 0;
    bool wet = false;
    bool strong = false;
  };

  void paint(const FlowPicture::Patch& patch);
  void find_shades();
  [[nodiscard]] Pixel at(Cell pixel) const;

  GridFrame frame_;
  Cell size_;
  std::vector<Pixel> pixels_;
  std::vector<float> shade_limits_;  ///< The pressures between one shade and the next.
};

}  // namespace wayfield
