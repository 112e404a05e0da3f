#include "wayfield/estimation/map_drawing.hpp"

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/estimation/beam_walk.hpp"

namespace wayfield {
namespace {

/// A cell is occupied unless this many beams passed through it for each that ended in it.
constexpr int kPassesPerHit = 5;
/// A beam wears nothing down on its last stretch, which noise may have put inside the thing that it hit.
constexpr double kUnsureStretch = 0.1;  // m
/// Evidence is gathered for one square of the map at a time, which stays in the cache.
constexpr int kSheetSide = 512;  // cells

/// A keyframe's beams, moved into some other frame.
class View {
 public:
  View(const Keyframe& keyframe, const Pose2& pose, const GridFrame& frame)
      : turn_(direction(pose.heading) / frame.resolution()),
        origin_(frame.grid_from_map(pose.position) + rotated(keyframe.origin, turn_)) {}

  [[nodiscard]] Vec2 origin() const { return origin_; }
  [[nodiscard]] Vec2 end_of(Vec2 ray) const { return origin_ + rotated(ray, turn_); }
  [[nodiscard]] Vec2 end_within(Vec2 ray, double length) const {
    return end_of(std::min(1.0, length / norm(ray)) * ray);
  }

 private:
  Vec2 turn_;
  Vec2 origin_;
};

void widen(Box& box, Vec2 point) {
  box = {{std::min(box.low.x, point.x), std::min(box.low.y, point.y)},
         {std::max(box.high.x, point.x), std::max(box.high.y, point.y)}};
}

/// Glass and dark things give no return either, so such a beam is trusted only as far as hits are common.
double trusted_length(std::span<const Keyframe> keyframes) {
  std::vector<double> longest;
  for (const Keyframe& keyframe : keyframes) {
    double square = 0;
    for (std::size_t i = 0; i < keyframe.hits.size(); ++i)
      square = std::max(square, squared_norm(keyframe.hits[i]));
    longest.push_back(square);
  }
  std::ranges::nth_element(longest, longest.begin() + std::ssize(longest) / 2);
  return std::clamp(std::sqrt(longest[longest.size() / 2]), 10.0, 25.0);
}

Box bounds_of_hits(const Keyframe& keyframe, const View& view) {
  Box bounds{view.origin(), view.origin()};
  for (std::size_t i = 0; i < keyframe.hits.size(); ++i) widen(bounds, view.end_of(keyframe.hits[i]));
  return bounds;
}

Box bounds_of_views(std::span<const Keyframe> keyframes, std::span<const Pose2> poses, double miss_length) {
  Box bounds{poses[0].position, poses[0].position};
  for (std::size_t i = 0; i < keyframes.size(); ++i) {
    const View view(keyframes[i], poses[i], GridFrame());
    const auto [low, high] = bounds_of_hits(keyframes[i], view);
    for (const Vec2 point : {poses[i].position, low, high}) widen(bounds, point);
    const ShortVectors& misses = keyframes[i].misses;
    for (std::size_t miss = 0; miss < misses.size(); ++miss)
      widen(bounds, view.end_within(misses[miss], miss_length));
  }
  return bounds;
}

OccupancyGrid blank_map(const Box& bounds, double resolution) {
  constexpr double kRim = 3;  // cells
  const Vec2 low{std::floor(bounds.low.x / resolution) - kRim, std::floor(bounds.low.y / resolution) - kRim};
  const Vec2 size = bounds.high / resolution - low + Vec2{kRim, kRim};
  const double too_fine = std::max(std::max(size.x, size.y) / OccupancyGrid::kMaxSide,
                                   std::sqrt(size.x * size.y / OccupancyGrid::kMaxCells));
  if (too_fine > 1) {
    throw InputError(
        fmt::format("the map spans {:.0f} by {:.0f} m, and needs a resolution of {:.2f} m or coarser",
                    size.x * resolution, size.y * resolution, too_fine * resolution + 0.01));
  }
  return OccupancyGrid(static_cast<int>(size.x), static_cast<int>(size.y),
                       GridFrame(resolution, {resolution * low}), Occupancy::kUnknown);
}

/// What the beams that hit something say of one square of the map. Their order does not matter.
class Sheet {
 public:
  Sheet(const CellRange& range, double resolution)
      : range_(range), resolution_(resolution), cells_(kStride * (range.high.y - range.low.y)) {}

  void add(const ShortVectors& hits, const View& view) {
    const Vec2 low = corner_of(range_.low);
    const Vec2 high = corner_of(range_.high);
    const Vec2 from = view.origin();
    Cell last{-1, -1};
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const Vec2 to = view.end_of(hits[i]);
      // Once for each cell, so that someone who passes close by leaves no more trace than one far off.
      const Cell cell = cell_at(to);
      if (std::exchange(last, cell) != cell && range_.contains(cell))
        at(cell - range_.low) = (at(cell - range_.low) + kPassesPerHit * kPass) | kHit;
      if (std::max(from.x, to.x) >= low.x && std::min(from.x, to.x) <= high.x &&
          std::max(from.y, to.y) >= low.y && std::min(from.y, to.y) <= high.y) {
        pass({from, to}, 1 - kUnsureStretch / resolution_ / distance(from, to));
      }
    }
  }

  void write_to(OccupancyGrid& map) {
    for (int y = range_.low.y; y < range_.high.y; ++y) {
      const std::int32_t* row = &at({0, y - range_.low.y});
      std::transform(row, row + (range_.high.x - range_.low.x), &map[{range_.low.x, y}],
                     [](std::int32_t cell) {
                       const Occupancy seen = cell >= kHit ? Occupancy::kOccupied : Occupancy::kFree;
                       return cell == 0 ? Occupancy::kUnknown : seen;
                     });
    }
  }

 private:
  /// A cell holds two flags, and above them its hits less its passes.
  static constexpr std::int32_t kSeen = 1;
  static constexpr std::int32_t kHit = 2;
  static constexpr std::int32_t kPass = 4;
  /// No power of two, or a column's cells would compete for one set of the cache.
  static constexpr std::ptrdiff_t kStride = kSheetSide + 16;

  std::int32_t& at(Cell cell) { return cells_[cell.y * kStride + cell.x]; }

  void pass(Segment beam, double sure_share) {
    BeamWalk walk(beam);
    const auto sure = static_cast<std::int64_t>(static_cast<double>(walk.end()) * std::max(sure_share, 0.0));
    walk.keep_to(range_);
    for (const std::int64_t end = std::min(sure, walk.end()); walk.done() < end; walk.advance())
      at(walk.cell()) -= kPass;
    for (; walk.done() < walk.end(); walk.advance()) at(walk.cell()) |= kSeen;
  }

  CellRange range_;
  double resolution_;
  std::vector<std::int32_t> cells_;
};

void draw_hits(std::span<const Keyframe> keyframes, std::span<const Pose2> poses, OccupancyGrid& map) {
  const auto view_from = [&](std::size_t i) { return View(keyframes[i], poses[i], map.frame()); };
  const int columns = map.width() / kSheetSide + 1;
  std::vector<std::vector<std::size_t>> seen_by(static_cast<std::size_t>(columns) *
                                                (map.height() / kSheetSide + 1));
  for (std::size_t i = 0; i < keyframes.size(); ++i) {
    const Box bounds = bounds_of_hits(keyframes[i], view_from(i));
    const Cell first = cell_at(bounds.low / kSheetSide);
    const Cell last = cell_at(bounds.high / kSheetSide);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) seen_by[y * columns + x].push_back(i);
    }
  }
  parallel_for(static_cast<int>(seen_by.size()), [&](int index) {
    if (seen_by[index].empty()) return;
    const Cell corner{index % columns * kSheetSide, index / columns * kSheetSide};
    Sheet sheet(CellRange{corner, corner + Cell{kSheetSide, kSheetSide}}.within(map.cells()),
                map.frame().resolution());
    for (const std::size_t i : seen_by[index]) sheet.add(keyframes[i].hits, view_from(i));
    sheet.write_to(map);
  });
}

/// A beam with no return frees unknown cells up to the first thing in its way, and wears nothing down. So no
/// beam changes where another ends, and threads may draw them at once.
void draw_miss(Segment beam, OccupancyGrid& map) {
  BeamWalk walk(beam);
  const std::ptrdiff_t width = map.width();
  const std::ptrdiff_t aside = walk.aside().y * width + walk.aside().x;
  Occupancy* cells = map.row(0).data();
  const auto read = [](Occupancy& cell) { return std::atomic_ref(cell).load(std::memory_order_relaxed); };
  for (; walk.done() < walk.end(); walk.advance()) {
    Occupancy* cell = cells + walk.cell().y * width + walk.cell().x;
    // A diagonal step could slip through a thin wall.
    if (read(*cell) == Occupancy::kOccupied || read(cell[aside]) == Occupancy::kOccupied) return;
    std::atomic_ref(*cell).store(Occupancy::kFree, std::memory_order_relaxed);
  }
}

}  // namespace

OccupancyGrid draw_map(std::span<const Keyframe> keyframes, std::span<const Pose2> poses, double resolution) {
  const double miss_length = trusted_length(keyframes);
  OccupancyGrid map = blank_map(bounds_of_views(keyframes, poses, miss_length), resolution);
  draw_hits(keyframes, poses, map);
  // These are long and only fill gaps, so fewer will do.
  const std::vector<std::size_t> some = spaced_out(poses, 0.55, 0.2);
  parallel_for(static_cast<int>(some.size()), [&](int index) {
    const Keyframe& keyframe = keyframes[some[index]];
    const View view(keyframe, poses[some[index]], map.frame());
    for (std::size_t i = 0; i < keyframe.misses.size(); ++i)
      draw_miss({view.origin(), view.end_within(keyframe.misses[i], miss_length)}, map);
  });
  return map;
}

}  // namespace wayfield
