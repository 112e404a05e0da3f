#include "wayfield/planning/flow_mesh.hpp"

#include "wayfield/maps/clearance.hpp"

namespace wayfield {
namespace {

constexpr int kTileSide = MeshOptions::kTileSide;
constexpr int kNothing = -1;
static_assert(kTileSide == BitGrid::kWordBits);

Cell tile_of(Cell cell) { return {BitGrid::word_of(cell.x), BitGrid::word_of(cell.y)}; }

}  // namespace

class FlowMesh::Builder {
 public:
  Builder(FlowMesh& mesh, const DistanceField& field, const BitGrid& open, const MeshOptions& options)
      : mesh_(mesh), field_(field), open_(open), options_(options) {}

  int node_for(Cell corner, int side) {
    const BitGrid::Word mask = BitGrid::from_bit(corner.x) & BitGrid::up_to_bit(corner.x + side - 1);
    const int least_side = is_near_an_end(corner) ? 1 : options_.least_side;
    BitGrid::Word any = 0;
    BitGrid::Word every = mask;
    for (int y = corner.y; y < corner.y + side; ++y) {
      const BitGrid::Word row = y < open_.height() ? open_.row(y)[BitGrid::word_of(corner.x)] & mask : 0;
      any |= row;
      every &= row;
    }
    if (every == mask && side <= options_.largest_side) {
      Leaf leaf{corner, side, 0};
      leaf.room = static_cast<float>(room_at(leaf.middle()));
      if (side <= std::max<double>({2, 1.0 * least_side, leaf.room})) {
        mesh_.leaves_.push_back(leaf);
        return mesh_.size() - 1;
      }
    }
    if (any == 0 || side <= least_side) return kNothing;
    const auto first = static_cast<int>(mesh_.nodes_.size());
    mesh_.nodes_.resize(first + 4);
    for (int child = 0; child < 4; ++child) {
      const int node = node_for(corner + Cell{child % 2 * side / 2, child / 2 * side / 2}, side / 2);
      mesh_.nodes_[first + child] = node;
    }
    return ~first;
  }

 private:
  [[nodiscard]] bool is_near_an_end(Cell cell) const {
    const auto is_near = [&](Vec2 end) {
      return squared_norm(end - corner_of(cell)) < squared(0.75 * kTileSide);
    };
    return options_.trip && (is_near(options_.trip->from) || is_near(options_.trip->to));
  }

  [[nodiscard]] double room_at(Vec2 point) const {
    double clearance = rough_clearance(field_, point);
    for (const Eddy& eddy : options_.eddies)
      clearance = std::min(clearance, distance(eddy.course.closest_to(point), point) - eddy.radius);
    // A cell that is only just open still conducts.
    return std::max(clearance - options_.radius, 0.5);
  }

  FlowMesh& mesh_;
  const DistanceField& field_;
  const BitGrid& open_;
  const MeshOptions& options_;
};

FlowMesh::FlowMesh(const DistanceField& field, const BitGrid& open, const MeshOptions& options)
    : reach_(std::max(options.radius, 1.0)) {
  const CellRange window = options.window.value_or(open.cells()).within(open.cells());
  if (!window.empty()) tiles_ = {tile_of(window.low), tile_of(window.high - Cell{1, 1}) + Cell{1, 1}};
  const Cell count = tiles_.high - tiles_.low;
  nodes_.resize(static_cast<std::size_t>(count.x) * count.y);
  Builder builder(*this, field, open, options);
  for (int tile = 0; tile < count.x * count.y; ++tile) {
    const Cell place = tiles_.low + Cell{tile % count.x, tile / count.x};
    const int node = builder.node_for({place.x * kTileSide, place.y * kTileSide}, kTileSide);
    nodes_[tile] = node;
  }
  link_leaves();
  find_parts();
}

int FlowMesh::leaf_at(Cell cell) const {
  const Cell tile = tile_of(cell);
  if (!tiles_.contains(tile)) return kNothing;
  int node = nodes_[(tile.y - tiles_.low.y) * (tiles_.high.x - tiles_.low.x) + tile.x - tiles_.low.x];
  for (int half = kTileSide / 2; node < kNothing; half /= 2)
    node =
        nodes_[~node + static_cast<int>((cell.x & half) != 0) + 2 * static_cast<int>((cell.y & half) != 0)];
  return node;
}

int FlowMesh::leaf_near(Vec2 point, std::optional<int> part) const {
  if (!(std::abs(point.x) + std::abs(point.y) < 1e8)) return kNothing;
  const Cell own = cell_at(point);
  int best = kNothing;
  double nearest = reach_;
  for (int ring = 0; ring - 1 < nearest; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const int leaf = leaf_at(own + Cell{x, y});
        if (leaf == kNothing || (part && parts_[leaf] != *part)) continue;
        if (ring == 0) return leaf;
        const double gap = distance(leaves_[leaf].box().closest_to(point), point);
        if (gap >= nearest) continue;
        nearest = gap;
        best = leaf;
      }
    }
  }
  return best;
}

Segment FlowMesh::face_between(int leaf, int neighbour) const {
  const Box own = leaves_[leaf].box();
  const Box other = leaves_[neighbour].box();
  return {own.closest_to(other.low), own.closest_to(other.high)};
}

void FlowMesh::link_leaves() {
  first_link_.reserve(leaves_.size() + 1);
  links_.reserve(4 * leaves_.size());
  for (const Leaf& leaf : leaves_) {
    first_link_.push_back(static_cast<int>(links_.size()));
    for (const Cell out : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
      const auto beyond = [&](int step) { return step > 0 ? leaf.side : step; };
      for (int along = 0, width = 1; along < leaf.side; along += width) {
        const int other =
            leaf_at(leaf.corner + (out.x != 0 ? Cell{beyond(out.x), along} : Cell{along, beyond(out.y)}));
        width = other == kNothing ? 1 : std::min(leaf.side, leaves_[other].side);
        if (other == kNothing) continue;
        links_.push_back({other, static_cast<std::int16_t>(width), static_cast<std::int8_t>(out.x),
                          static_cast<std::int8_t>(out.y)});
      }
    }
  }
  first_link_.push_back(static_cast<int>(links_.size()));
}

void FlowMesh::find_parts() {
  parts_.assign(leaves_.size(), kNothing);
  std::vector<int> open;
  for (int first = 0; first < size(); ++first) {
    if (parts_[first] != kNothing) continue;
    parts_[first] = first;
    for (open.push_back(first); !open.empty();) {
      const int leaf = open.back();
      open.pop_back();
      for (const Link& link : links(leaf)) {
        if (parts_[link.to] != kNothing) continue;
        parts_[link.to] = first;
        open.push_back(link.to);
      }
    }
  }
}

}  // namespace wayfield
