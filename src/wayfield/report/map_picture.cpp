#include "wayfield/report/map_picture.hpp"

#include "wayfield/io/png_writer.hpp"
#include "wayfield/report/map_overview.hpp"

namespace wayfield {
namespace {

using palette::mixed;

constexpr double kMaxLongSide = 1400;  // pixels, without the margins
constexpr double kMaxArea = 1e6;
constexpr int kMargin = 20;

/// Clamped as a real number, since a waypoint may lie any distance away.
int within(double value, int size) { return value > 0 ? floor_to_int(std::min<double>(value, size)) : 0; }

double pixels_per_cell(Vec2 cells) {
  const double most =
      std::min(kMaxLongSide / std::max(cells.x, cells.y), std::sqrt(kMaxArea / (cells.x * cells.y)));
  // A whole number keeps cells crisp and equal, but below 2 it would cost up to half the size.
  return most >= 2 ? std::floor(most) : most;
}

}  // namespace

MapPicture::MapPicture(const OccupancyGrid& map, std::span<const Vec2> points) {
  const KnownPart known = known_part_of(map);
  const Box bounds = bounds_to_show(map, known, points);
  const double resolution = map.frame().resolution();
  pixels_per_metre_ = pixels_per_cell((bounds.high - bounds.low) / resolution) / resolution;
  low_ = bounds.low - Vec2{kMargin, kMargin} / pixels_per_metre_;
  const Cell size = cell_at(pixels_per_metre_ * (bounds.high - bounds.low) + Vec2{0.5, 0.5});
  width_ = size.x + 2 * kMargin;
  height_ = size.y + 2 * kMargin;
  pixels_.resize(index(0, height_));
  coverage_.resize(pixels_.size());
  paint_cells(map, known.cells);
}

void MapPicture::tint(const std::function<Colour(Vec2)>& colour_at) {
  const auto product = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const Colour tint = colour_at(low_ + centre_of({x, y}) / pixels_per_metre_);
      Colour& pixel = pixels_[index(x, y)];
      pixel = {product(pixel.red, tint.red), product(pixel.green, tint.green),
               product(pixel.blue, tint.blue)};
    }
  }
}

void MapPicture::stroke(std::span<const Vec2> polyline, double thickness, Colour colour, double opacity) {
  for (std::size_t i = 0; i + 1 < polyline.size(); ++i) {
    cover({pixel_from_map(polyline[i]), pixel_from_map(polyline[i + 1])}, thickness / 2);
  }
  for (const std::uint32_t pixel : covered_) {
    pixels_[pixel] = mixed(pixels_[pixel], colour, opacity * coverage_[pixel] / 255);
    coverage_[pixel] = 0;
  }
  covered_.clear();
}

void MapPicture::fill(std::span<const Vec2> polygon, Colour colour) {
  Polyline outline(polygon.begin(), polygon.end());
  outline.push_back(polygon.front());
  const Box bounds = bounds_of(polygon);
  const int end_y = within(pixel_from_map(bounds.high).y + 1, height_);
  for (int y = within(pixel_from_map(bounds.low).y, height_); y < end_y; ++y) {
    std::vector<int> crossings;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 from = pixel_from_map(outline[i]);
      const Vec2 to = pixel_from_map(outline[i + 1]);
      if ((from.y < y + 0.5) == (to.y < y + 0.5)) continue;
      crossings.push_back(within(between(from, to, (y + 0.5 - from.y) / (to.y - from.y)).x + 0.5, width_));
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      std::fill_n(pixels_.begin() + index(crossings[i], y), crossings[i + 1] - crossings[i], colour);
    }
  }
  stroke(outline, 1, colour);
}

void MapPicture::cover(const Segment& segment, double radius) {
  const double reach = radius + 0.5;
  const Vec2 along = segment.to - segment.from;
  const auto x_at = [&](double y, double share_if_level) {
    const double share = along.y == 0 ? share_if_level : std::clamp((y - segment.from.y) / along.y, 0.0, 1.0);
    return segment.from.x + share * along.x;
  };
  const int end_y = within(std::max(segment.from.y, segment.to.y) + reach + 1, height_);
  for (int y = within(std::min(segment.from.y, segment.to.y) - reach, height_); y < end_y; ++y) {
    const double below = x_at(y + 0.5 - reach, 0);
    const double above = x_at(y + 0.5 + reach, 1);
    const int end_x = within(std::max(below, above) + reach + 1, width_);
    for (int x = within(std::min(below, above) - reach, width_); x < end_x; ++x) {
      const Vec2 centre = centre_of({x, y});
      const int amount = within(255 * (reach - distance(centre, segment.closest_to(centre))), 255);
      std::uint8_t& coverage = coverage_[index(x, y)];
      if (amount <= coverage) continue;
      if (coverage == 0) covered_.push_back(index(x, y));
      coverage = amount;
    }
  }
}

std::string MapPicture::png() const {
  static_assert(sizeof(Colour) == 3);
  return true_colour_png(width_, height_, [&](int y) {
    return std::span(reinterpret_cast<const std::uint8_t*>(&pixels_[index(0, height_ - 1 - y)]),
                     sizeof(Colour) * width_);
  });
}

}  // namespace wayfield
