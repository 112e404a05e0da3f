#include "wayfield/planning/block_search.hpp"

#include <utility>

#include "wayfield/core/polyline.hpp"
#include "wayfield/planning/jump_search.hpp"

namespace wayfield {
namespace {

constexpr int kSide = OpenCells::kBlockSide;

Cell block_of(Cell cell) { return {cell.x / kSide, cell.y / kSide}; }

/// Every block along a route, whose segments are straight or diagonal.
std::vector<Cell> blocks_along(std::span<const Vec2> line) {
  std::vector<Cell> blocks{cell_at(line.front())};
  for (const Vec2 vertex : line) {
    for (const Cell to = cell_at(vertex); blocks.back() != to;) {
      const Cell ahead = to - blocks.back();
      blocks.push_back(blocks.back() + Cell{std::clamp(ahead.x, -1, 1), std::clamp(ahead.y, -1, 1)});
    }
  }
  return blocks;
}

/// Follows a route of blocks over the cells.
class Refiner {
 public:
  Refiner(const OpenCells::Level& level, std::vector<Cell> blocks, Cell start, Cell goal)
      : level_(level), blocks_(std::move(blocks)), goal_(goal), at_(start), route_{{centre_of(start)}} {}

  /// Returns the blocks that it could not get into, and has a route only if there are none.
  std::vector<Cell> run() {
    constexpr std::size_t kWalkStride = 3;
    constexpr std::size_t kStride = 6;
    std::vector<Cell> closed;
    for (std::size_t done = 0, stride = kStride; done + 1 < blocks_.size();) {
      if (const std::size_t near = std::min(done + kWalkStride, blocks_.size() - 1); walk_to(cell_in(near))) {
        done = near;
        continue;
      }
      const std::size_t next = std::min(done + stride, blocks_.size() - 1);
      if (join(done, next)) {
        done = next;
        stride = std::min(2 * stride, kStride);
      } else if (next > done + 1) {
        stride = (next - done) / 2;
      } else {
        closed.push_back(blocks_[next]);
        at_ = cell_in(done = next);
      }
    }
    return closed;
  }

  [[nodiscard]] GridRoute& route() { return route_; }

 private:
  /// An open cell near the block's middle.
  [[nodiscard]] Cell cell_in(std::size_t index) const {
    if (index + 1 == blocks_.size()) return goal_;
    const Cell corner{kSide * blocks_[index].x, kSide * blocks_[index].y};
    if (const Cell middle = corner + Cell{1, 1}; level_.cells.rows[middle]) return middle;
    const std::optional<Cell> cell =
        level_.nearest_in({corner, corner + Cell{kSide, kSide}}, kSide * centre_of(blocks_[index]));
    return cell.value_or(corner);  // An open block has one.
  }

  /// Straight there, sliding along what is in the way, which seldom fails and costs far less than a search.
  bool walk_to(Cell to) {
    const BitGrid& open = level_.cells.rows;
    const std::size_t size = route_.line.size();
    Cell last_step;
    for (Cell at = at_; at != to; at = at + last_step) {
      const Cell left = to - at;
      Cell step{std::clamp(left.x, -1, 1), std::clamp(left.y, -1, 1)};
      if (!open[at + Cell{step.x, 0}]) step.x = 0;
      if (!open[at + Cell{0, step.y}]) step.y = 0;
      if (!open[at + step]) (std::abs(left.x) > std::abs(left.y) ? step.y : step.x) = 0;
      if (step == Cell{}) {
        route_.line.resize(size);
        return false;
      }
      if (step != std::exchange(last_step, step)) extend(route_.line, centre_of(at));
    }
    extend(route_.line, centre_of(at_ = to));
    return true;
  }

  bool join(std::size_t first, std::size_t last) {
    double length = 4;  // In blocks, for the ends' places within them and a step aside.
    for (std::size_t i = first; i < last; ++i) length += 1.1 * norm(corner_of(blocks_[i + 1] - blocks_[i]));
    const Cell to = cell_in(last);
    const GridRoute part = search_jump_points(level_.cells, at_, to, kSide * length);
    route_.expanded_nodes += part.expanded_nodes;
    if (part.line.empty()) return false;
    extend(route_.line, part.line);
    at_ = to;
    return true;
  }

  const OpenCells::Level& level_;
  std::vector<Cell> blocks_;
  Cell goal_;
  Cell at_;
  GridRoute route_;
};

}  // namespace

GridRoute search_by_blocks(const OpenCells::Level& level, Cell start, Cell goal, double max_length) {
  constexpr int kPatience = 150;  // nodes
  constexpr int kMostTries = 4;
  if (!level.has_blocks() || block_of(start) == block_of(goal))
    return search_jump_points(level.cells, start, goal, max_length);
  GridRoute route = search_jump_points(level.cells, start, goal, max_length, kPatience);
  int expanded_nodes = route.expanded_nodes;
  if (!route.line.empty() || expanded_nodes < kPatience) return route;

  std::optional<CellSet> mended;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const GridRoute rough = search_jump_points(mended ? *mended : level.blocks, block_of(start),
                                               block_of(goal), max_length / kSide + 2);
    expanded_nodes += rough.expanded_nodes;
    if (rough.line.empty() && !mended) return {{}, expanded_nodes};
    if (rough.line.empty()) break;
    Refiner refiner(level, blocks_along(rough.line), start, goal);
    const std::vector<Cell> closed = refiner.run();
    expanded_nodes += refiner.route().expanded_nodes;
    if (closed.empty()) return {std::move(refiner.route().line), expanded_nodes};
    if (!mended) mended = level.blocks;
    for (const Cell block : closed) {
      mended->rows.set(block, false);
      mended->columns.set({block.y, block.x}, false);
    }
  }
  route = search_jump_points(level.cells, start, goal, max_length);
  route.expanded_nodes += expanded_nodes;
  return route;
}

}  // namespace wayfield
