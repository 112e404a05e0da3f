#pragma once

#include <functional>
#include <optional>

#include "wayfield/maps/distance_field.hpp"

namespace wayfield {

/// Ground that the flow should keep off, but may cross.
struct Eddy {
  Segment course;
  double radius;
};

struct MeshOptions {
  static constexpr int kTileSide = 64;

  double radius = 0;  ///< What the open cells were cleared for.
  std::optional<CellRange> window{};
  /// Powers of two. With a least side of 1 the mesh holds every open cell, and so closes no door.
  int least_side = 1;
  std::optional<Segment> trip{};  ///< Near its ends the least side is always 1.
  int largest_side = kTileSide;
  std::span<const Eddy> eddies{};
};

/// The open cells as the squares of a quadtree, each about as large as the room round it, in the grid frame.
/// Its size follows the length of the walls, not the area between them.
class FlowMesh {
 public:
  struct Leaf {
    Cell corner;
    int side;
    float room;  ///< From its middle to where the open cells end.

    [[nodiscard]] Box box() const { return {corner_of(corner), corner_of(corner + Cell{side, side})}; }
    [[nodiscard]] Vec2 middle() const { return corner_of(corner) + Vec2{side / 2.0, side / 2.0}; }
    [[nodiscard]] double area() const { return squared(side); }
  };

  /// To a neighbour across a shared face.
  struct Link {
    int to;
    std::int16_t width;
    std::int8_t dx, dy;
  };

  /// It keeps no reference to its arguments.
  FlowMesh(const DistanceField& field, const BitGrid& open, const MeshOptions& options);

  [[nodiscard]] int size() const { return static_cast<int>(leaves_.size()); }
  const Leaf& operator[](int leaf) const { return leaves_[leaf]; }
  [[nodiscard]] std::span<const Link> links(int leaf) const {
    return std::span(links_).subspan(first_link_[leaf], first_link_[leaf + 1] - first_link_[leaf]);
  }
  /// Leaves that are joined have the same part: the first of them.
  [[nodiscard]] int part_of(int leaf) const { return parts_[leaf]; }
  [[nodiscard]] Segment face_between(int leaf, int neighbour) const;

  /// -1 for none.
  [[nodiscard]] int leaf_at(Cell cell) const;
  /// The nearest within the mesh's radius, in the given part if there is one; -1 for none.
  [[nodiscard]] int leaf_near(Vec2 point, std::optional<int> part = std::nullopt) const;

 private:
  class Builder;

  void link_leaves();
  void find_parts();

  CellRange tiles_;
  double reach_;
  /// The tiles, and then fours of children. Each is a leaf, -1 for nothing, or the complement of its first
  /// child.
  std::vector<int> nodes_;
  std::vector<Leaf> leaves_;
  std::vector<int> first_link_;
  std::vector<Link> links_;
  std::vector<int> parts_;
};

}  // namespace wayfield
