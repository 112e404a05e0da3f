#include "wayfield/estimation/grid_surfaces.hpp"

#include <array>
#include <cstring>
#include <optional>

#include "wayfield/estimation/line_fit.hpp"

namespace wayfield {
namespace {

constexpr double kDepth = 0.4;      // cells
constexpr double kThickest = 0.17;  // m
constexpr double kWindow = 0.15;    // m to each side
constexpr double kSpacing = 0.05;   // m
constexpr std::array<Cell, 4> kSides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The first x from `from` on that is of a kind, or the row's length.
int next_in(std::span<const Occupancy> row, int from, Occupancy kind) {
  const void* found = std::memchr(row.data() + from, static_cast<int>(kind), row.size() - from);
  return static_cast<int>(found != nullptr ? static_cast<const Occupancy*>(found) - row.data()
                                           : std::ssize(row));
}

/// Whether nothing on it is unknown, as no laser map is.
bool is_drawn(const OccupancyGrid& map) {
  for (int y = 0; y < map.height(); ++y) {
    if (next_in(map.row(y), 0, Occupancy::kUnknown) < map.width()) return false;
  }
  return true;
}

class FaceFinder {
 public:
  explicit FaceFinder(const OccupancyGrid& map)
      : map_(map),
        resolution_(map.frame().resolution()),
        window_(std::min(static_cast<int>(kWindow / resolution_ + 0.01), 6)),
        axis_(direction(map.frame().origin().heading)),
        is_drawn_(is_drawn(map)) {}

  SurfaceMap find() && {
    for (int y = 0; y < map_.height(); ++y) {
      for (Cell cell{0, y}; (cell.x = next_in(map_.row(y), cell.x, Occupancy::kOccupied)) < map_.width();
           ++cell.x) {
        for (const Cell side : kSides) {
          if (is_face(cell, side)) add_face(cell, side);
        }
      }
    }
    // These last, so that the odd step in a slanted wall does not blunt its normal.
    for (const Vec2 point : rough_) {
      if (surfaces_.distance_to(point) > 1.2 * kSpacing) surfaces_.add({point, {}}, kScans);
    }
    return std::move(surfaces_);
  }

 private:
  /// Enough for the scan matcher to trust.
  static constexpr int kScans = 8;

  /// Some mappers leave a cell or two unknown in front of a wall.
  [[nodiscard]] bool is_face(Cell cell, Cell side) const {
    if (!map_.cells().contains(cell) || map_[cell] != Occupancy::kOccupied) return false;
    for (int step = 0; step < 3 && map_.cells().contains(cell = cell + side); ++step) {
      if (map_[cell] != Occupancy::kUnknown) return map_[cell] != Occupancy::kOccupied;
    }
    return false;
  }

  /// From the nearby faces that look the same way. A coarse cell's own side is the surface.
  [[nodiscard]] std::optional<Vec2> normal_at(Cell cell, Cell side) const {
    const Vec2 outward = corner_of(side);
    if (window_ < 2) return outward;
    LineFit fit;
    for (int y = -window_; y <= window_; ++y) {
      for (int x = -window_; x <= window_; ++x) {
        if (is_face(cell + Cell{x, y}, side)) fit = fit.with(corner_of({x, y}));
      }
    }
    if (fit.count < 3) return std::nullopt;
    const LineFit::Line line = fit.line();
    const double facing = dot(line.normal, outward);
    if (line.across > 0.2 * line.along || std::abs(facing) < 0.5) return std::nullopt;
    return facing > 0 ? line.normal : -line.normal;
  }

  /// How many cells behind the face the surface lies. A laser map spreads a wall evenly about its surface,
  /// and knows nothing behind it. In a drawn map the face is the surface.
  [[nodiscard]] double depth_at(Cell cell, Cell side) const {
    int thickness = 0;
    for (; map_.cells().contains(cell) && thickness * resolution_ < kThickest;
         cell = cell - side, ++thickness) {
      if (map_[cell] == Occupancy::kUnknown) return 0.5 * thickness;
      if (map_[cell] != Occupancy::kOccupied) break;
    }
    return is_drawn_ ? 0 : kDepth;
  }

  void add_face(Cell cell, Cell side) {
    const Vec2 outward = corner_of(side);
    const Vec2 middle = centre_of(cell) + (0.5 - depth_at(cell, side)) * outward;
    const std::optional<Vec2> normal = normal_at(cell, side);
    const int count = static_cast<int>(std::ceil(resolution_ / kSpacing - 0.01));
    for (int i = 0; i < count; ++i) {
      const Vec2 point = map_.frame().map_from_grid(middle + ((i + 0.5) / count - 0.5) * left_of(outward));
      if (normal) {
        surfaces_.add({point, rotated(*normal, axis_)}, kScans);
      } else {
        rough_.push_back(point);
      }
    }
  }

  const OccupancyGrid& map_;
  double resolution_;
  int window_;  ///< cells
  Vec2 axis_;
  bool is_drawn_;
  SurfaceMap surfaces_;
  std::vector<Vec2> rough_;
};

}  // namespace

SurfaceMap surfaces_of(const OccupancyGrid& map) { return FaceFinder(map).find(); }

double surface_depth_in(const OccupancyGrid& map) {
  return is_drawn(map) ? 0 : kDepth * map.frame().resolution();
}

}  // namespace wayfield
