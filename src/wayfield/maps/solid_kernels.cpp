#include "wayfield/maps/solid_kernels.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wayfield/maps/solid_kernels.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "wayfield/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wayfield::HWY_NAMESPACE {
namespace {

using Node = SolidTree::Node;
using Packs = std::array<Pack, 3>;
using Lanes = std::array<float, SolidTree::kWidth>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));
constexpr std::size_t kMostWaiting = std::size_t{SolidTree::kWidth} * SolidTree::kDeepest;

HWY_INLINE Pack square(Pack a) { return hn::Mul(a, a); }
HWY_INLINE Pack clamped(Pack a, Pack low, Pack high) { return hn::Min(hn::Max(a, low), high); }
HWY_INLINE Pack excess(Pack a, Pack low, Pack high) { return hn::Sub(a, clamped(a, low, high)); }
template <typename Term>
HWY_INLINE Pack sum_over_axes(const Term& term) {
  return hn::Add(hn::Add(term(0), term(1)), term(2));
}
HWY_INLINE Packs packs_of(Vec3 a) { return {all(a.x), all(a.y), all(a.z)}; }

/// Some of a node's boxes, seen from a point.
struct Boxes {
  HWY_INLINE Boxes(const Node& node, int first, const Packs& from) {
    const auto side = [&](const auto& values, int axis) HWY_ATTR {
      const auto shorts = hn::LoadU(hn::Rebind<std::int16_t, Floats>(), values[axis].data() + first);
      return hn::Sub(hn::ConvertTo(Floats(), hn::PromoteTo(Ints(), shorts)), from[axis]);
    };
    low = {side(node.low, 0), side(node.low, 1), side(node.low, 2)};
    high = {side(node.high, 0), side(node.high, 1), side(node.high, 2)};
  }

  Packs low;
  Packs high;
};

/// A bit for each of the node's boxes for which `test(boxes, first_lane)` gives one.
template <typename Test>
HWY_INLINE std::uint32_t select(const Node& node, const Packs& from, const Test& test) {
  std::uint32_t bits = 0;
  for (int first = 0; first < SolidTree::kWidth && node.used >> first != 0; first += kLanes) {
    bits |= test(Boxes(node, first, from), first) << first;
  }
  return bits & node.used;
}

/// Calls `visit(leaf, bits)` with the solid boxes that `near(node)` selects, until it returns false.
template <typename Near, typename Visit>
HWY_INLINE bool walk(const SolidTree& tree, const Near& near, const Visit& visit) {
  std::array<int, kMostWaiting>
      waiting;  // NOLINT(cppcoreguidelines-pro-type-member-init): costs a third of a query
  waiting[0] = SolidTree::kRoot;
  waiting[1] = SolidTree::kBorder;
  for (std::size_t count = 2; count > 0;) {
    const Node& node = tree.nodes[waiting[--count]];
    std::uint32_t bits = near(node);
    if (node.first_child == 0) {
      if (bits != 0 && !visit(node, bits)) return false;
      continue;
    }
    for (; bits != 0; bits &= bits - 1) waiting[count++] = node.first_child + std::countr_zero(bits);
  }
  return true;
}

template <typename Visit>
HWY_INLINE bool walk_near_box(const SolidTree& tree, const Box3& box, double reach, const Visit& visit) {
  const Packs from = packs_of(box.low);
  const Packs size = packs_of(box.high - box.low);
  const Pack limit = all(squared(reach));
  const auto near = [&](const Boxes& boxes, int) HWY_ATTR {
    const auto gap = [&](int axis) HWY_ATTR {
      return square(excess(all(0), hn::Sub(boxes.low[axis], size[axis]), boxes.high[axis]));
    };
    return bits_of(hn::Le(sum_over_axes(gap), limit));
  };
  return walk(
      tree, [&](const Node& node) HWY_ATTR { return select(node, from, near); }, visit);
}

class Probe {
 public:
  HWY_INLINE explicit Probe(const Segment3& segment)
      : from_(packs_of(segment.from)), along_(packs_of(segment.to - segment.from)) {
    is_point_ = segment.from == segment.to;
    for (int axis = 0; axis < 3; ++axis) {
      const auto length = hn::CopySign(hn::Max(hn::Abs(along_[axis]), all(1e-12)), along_[axis]);
      inverse_[axis] = hn::Div(all(1), length);
    }
  }

  [[nodiscard]] const Packs& from() const { return from_; }

  /// A cheap test that passes every box within `reach`, and some that are further.
  [[nodiscard]] HWY_INLINE std::uint32_t may_reach(const Boxes& boxes, Pack reach) const {
    Pack enter = all(0);
    Pack leave = all(1);
    for (int axis = 0; axis < 3; ++axis) {
      const Pack at_low = hn::Mul(hn::Sub(boxes.low[axis], reach), inverse_[axis]);
      const Pack at_high = hn::Mul(hn::Add(boxes.high[axis], reach), inverse_[axis]);
      enter = hn::Max(enter, hn::Min(at_low, at_high));
      leave = hn::Min(leave, hn::Max(at_low, at_high));
    }
    return bits_of(hn::Le(enter, leave));
  }

  [[nodiscard]] HWY_INLINE Pack squared_gaps(const Boxes& boxes) const {
    const Pack share = is_point_ ? all(0) : closest_share(boxes);
    return sum_over_axes([&](int axis) HWY_ATTR {
      return square(excess(hn::Mul(share, along_[axis]), boxes.low[axis], boxes.high[axis]));
    });
  }

 private:
  /// As in shortest_link, without branches.
  [[nodiscard]] HWY_INLINE Pack closest_share(const Boxes& boxes) const {
    Packs enter{};
    Packs leave{};
    for (int axis = 0; axis < 3; ++axis) {
      const Pack at_low = hn::Mul(boxes.low[axis], inverse_[axis]);
      const Pack at_high = hn::Mul(boxes.high[axis], inverse_[axis]);
      enter[axis] = hn::Min(at_low, at_high);
      leave[axis] = hn::Max(at_low, at_high);
    }
    const auto slope_at = [&](Pack share) HWY_ATTR {
      return sum_over_axes([&](int axis) HWY_ATTR {
        return hn::Mul(square(along_[axis]), excess(share, enter[axis], leave[axis]));
      });
    };
    Pack left = all(0);
    Pack right = all(1);
    const auto narrow = [&](Pack plane) HWY_ATTR {
      const Pack share = clamped(plane, all(0), all(1));
      const auto falls = hn::Le(slope_at(share), all(0));
      left = hn::Max(left, hn::IfThenElseZero(falls, share));
      right = hn::Min(right, hn::IfThenElse(falls, all(1), share));
    };
    for (int axis = 0; axis < 3; ++axis) {
      narrow(enter[axis]);
      narrow(leave[axis]);
    }
    const Pack fall = hn::Neg(slope_at(left));
    const Pack root = hn::Div(fall, hn::Max(hn::Add(slope_at(right), fall), all(1e-20)));
    return hn::Add(left, hn::Mul(clamped(root, all(0), all(1)), hn::Sub(right, left)));
  }

  Packs from_;
  Packs along_;
  Packs inverse_{};
  bool is_point_ = false;
};

HWY_INLINE std::uint32_t hidden(const Boxes& boxes, std::span<const Wall> walls, Vec3 from) {
  // So that a wall hides the other boxes of a flat face, in spite of round-off.
  constexpr double kFlush = 1e-3;
  std::uint32_t bits = 0;
  for (const Wall& wall : walls) {
    const Pack front = sum_over_axes([&](int axis) HWY_ATTR {
      const Pack normal = all(wall.normal[axis]);
      return hn::Min(hn::Mul(normal, boxes.low[axis]), hn::Mul(normal, boxes.high[axis]));
    });
    bits |= bits_of(hn::Ge(front, all(wall.gap_from(from) - kFlush)));
  }
  return bits;
}

}  // namespace

bool segment_is_clear(const SolidTree& tree, const Segment3& segment, double radius) {
  const Probe probe(segment);
  const auto near = [&](const Node& node) HWY_ATTR {
    return select(node, probe.from(), [&](const Boxes& boxes, int first) HWY_ATTR {
      const std::uint32_t bits = probe.may_reach(boxes, all(radius)) & node.used >> first;
      if (bits == 0 || node.first_child != 0) return bits;
      return bits_of(hn::Le(probe.squared_gaps(boxes), all(squared(radius))));
    });
  };
  return walk(tree, near, [](const Node&, std::uint32_t) { return false; });
}

bool box_is_clear(const SolidTree& tree, const Box3& box, double radius) {
  return walk_near_box(tree, box, radius, [](const Node&, std::uint32_t) { return false; });
}

std::uint64_t clear_points(const SolidTree& tree, Vec3 first, double spacing, double radius) {
  static constexpr Lanes kColumns{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  static constexpr Lanes kRows{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  const Pack limit = all(squared(radius));
  std::uint64_t blocked = 0;
  const auto block = [&](const Node& leaf, int lane) HWY_ATTR {
    const auto gap = [&](Pack steps, int axis) HWY_ATTR {
      const Pack at = hn::Add(all(first[axis]), hn::Mul(steps, all(spacing)));
      return square(excess(at, all(leaf.low[axis][lane]), all(leaf.high[axis][lane])));
    };
    for (int point = 0; point < 16; point += kLanes) {
      const Pack level = hn::Add(gap(load(&kColumns[point]), 0), gap(load(&kRows[point]), 1));
      for (int z = 0; z < 4; ++z) {
        blocked |= std::uint64_t{bits_of(hn::Le(hn::Add(level, gap(all(z), 2)), limit))} << (16 * z + point);
      }
    }
  };
  walk_near_box(tree, {first, first + on_all_axes(3 * spacing)}, radius,
                [&](const Node& leaf, std::uint32_t bits) HWY_ATTR {
                  for (; bits != 0; bits &= bits - 1) block(leaf, std::countr_zero(bits));
                  return ~blocked != 0;
                });
  return ~blocked;
}

std::optional<Box3> nearest_box(const SolidTree& tree, const Segment3& segment, double limit,
                                std::span<const Wall> walls) {
  struct Waiting {
    float squared_gap;
    int node;
  };
  std::array<Waiting, kMostWaiting> waiting;  // NOLINT(cppcoreguidelines-pro-type-member-init): as in walk
  waiting[0] = {0, SolidTree::kRoot};
  waiting[1] = {0, SolidTree::kBorder};
  const Probe probe(segment);
  auto best = static_cast<float>(squared(std::min(limit, 1e6)));
  std::optional<Box3> nearest;
  Lanes gaps{};
  for (std::size_t count = 2; count > 0;) {
    const Waiting next = waiting[--count];
    if (next.squared_gap >= best) continue;
    const Node& node = tree.nodes[next.node];
    std::uint32_t bits = select(node, probe.from(), [&](const Boxes& boxes, int first) HWY_ATTR {
      std::uint32_t near = probe.may_reach(boxes, all(std::sqrt(best))) & node.used >> first;
      if (near != 0) near &= ~hidden(boxes, walls, segment.from);
      if (near == 0) return near;
      const Pack squared_gaps = probe.squared_gaps(boxes);
      store(squared_gaps, &gaps[first]);
      return near & bits_of(hn::Lt(squared_gaps, all(best)));
    });
    const std::size_t oldest = count;
    for (; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      if (node.first_child != 0) {
        // The nearest child goes on top.
        waiting[count++] = {gaps[lane], node.first_child + lane};
        if (count > oldest + 1 && waiting[count - 2].squared_gap < gaps[lane]) {
          std::swap(waiting[count - 2], waiting[count - 1]);
        }
      } else if (gaps[lane] < best) {
        best = gaps[lane];
        nearest = node.box(lane);
      }
    }
  }
  return nearest;
}

}  // namespace wayfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfield {

HWY_EXPORT(segment_is_clear);
HWY_EXPORT(box_is_clear);
HWY_EXPORT(clear_points);
HWY_EXPORT(nearest_box);

bool solid_kernels::segment_is_clear(const SolidTree& tree, const Segment3& segment, double radius) {
  return HWY_DYNAMIC_DISPATCH(segment_is_clear)(tree, segment, radius);
}

bool solid_kernels::box_is_clear(const SolidTree& tree, const Box3& box, double radius) {
  return HWY_DYNAMIC_DISPATCH(box_is_clear)(tree, box, radius);
}

std::uint64_t solid_kernels::clear_points(const SolidTree& tree, Vec3 first, double spacing, double radius) {
  return HWY_DYNAMIC_DISPATCH(clear_points)(tree, first, spacing, radius);
}

std::optional<Box3> solid_kernels::nearest_box(const SolidTree& tree, const Segment3& segment, double limit,
                                               std::span<const Wall> walls) {
  return HWY_DYNAMIC_DISPATCH(nearest_box)(tree, segment, limit, walls);
}

}  // namespace wayfield
#endif
