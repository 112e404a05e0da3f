#pragma once

#include "wayfield/core/area.hpp"

namespace wayfield {

/// Parallel strips side by side. Band k holds the points from `edge + k * width` to the left of the origin,
/// looking `along`, to one width further.
struct Bands {
  Vec2 along{1, 0};  ///< A unit vector.
  double edge = 0;   ///< m
  double width = 0;  ///< m
};

/// The stretch of a band's middle line that must be flown, in metres along it.
struct Span {
  int band = 0;
  double from = 0;
  double to = 0;
};

Segment line_of(const Bands& bands, const Span& span);

/// Outlines run anticlockwise and holes clockwise.
Area oriented(Area area);

/// Finds the least that each band must hold for the bands to cover an area. It keeps its buffers between
/// calls.
class BandCutter {
 public:
  /// The area must be `oriented`.
  void look_along(const Area& area, Vec2 along);
  /// m to the left of the origin at which the area begins.
  [[nodiscard]] double lowest() const { return lowest_; }
  /// m by which the fewest bands that hold the area are wider than it.
  [[nodiscard]] double spare(double width) const;

  /// Ordered by band and then along it, with gaps shorter than `bridged` closed. Band 0 must not lie to the
  /// left of the lowest point. The result lasts until the next call.
  const std::vector<Span>& spans(double edge, double width, double bridged);

 private:
  /// A connected piece of an outline within one band.
  struct Chain {
    double from;
    double to;
    int winding;  ///< Its net crossings of the band's lower edge, downward.
    int next;     ///< The one before it in the same band, or -1.
  };

  void add_chains(std::span<const Vec2> ring, double edge, double width);

  Polyline corners_;  ///< x along the bands, and y across them.
  std::vector<std::size_t> ring_ends_;
  double lowest_ = 0;
  double highest_ = 0;
  std::vector<Chain> chains_;
  std::vector<int> last_chains_;
  std::vector<Chain> in_band_;
  std::vector<Span> spans_;
};

}  // namespace wayfield
