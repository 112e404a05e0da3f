#include "wayfield/maps/ridge.hpp"

#include "wayfield/maps/row_spans.hpp"

namespace wayfield {
namespace {

/// The corner of a blocked box that is nearest to `point`.
Cell nearest_corner(const Box& box, Vec2 point) { return cell_at(box.closest_to(point) + Vec2{0.5, 0.5}); }

/// Finds the blocked corner nearest to a centre, if any is closer than a known one.
class CornerSearch {
 public:
  CornerSearch(const DistanceField& field, Vec2 centre, Cell known)
      : field_(field), centre_(centre), limit_(squared_norm(corner_of(known) - centre) * (1 - 1e-11)) {}

  std::optional<Cell> run() {
    const Box map{{}, corner_of(field_.cells().high) - Vec2{0.5, 0.5}};
    const Cell cell = cell_at(map.closest_to(centre_));
    // The field's answer is nearly always the nearest, and any closer corner makes progress.
    offer(square_of(field_.nearest_blocked(cell)));
    if (found_) return found_;

    constexpr double kLargestScannedWhole = 48;
    const double radius = std::sqrt(limit_);
    if (radius <= kLargestScannedWhole) {
      for_each_blocked_box(field_.free_cells(), {centre_, centre_}, radius,
                           [&](const Box& box) { offer(box); });
    } else {
      const Vec2 reach{radius, radius};
      search(CellRange{cell_at(centre_ - reach), cell_at(centre_ + reach) + Cell{1, 1}}.within(
          field_.cells().grown(1)));
    }
    return found_;
  }

 private:
  void offer(const Box& box) {
    const Cell corner = nearest_corner(box, centre_);
    const double cost = squared_norm(corner_of(corner) - centre_);
    if (cost >= limit_) return;
    limit_ = cost;
    found_ = corner;
  }

  /// Halves the range until it is outside the circle, empty by the field, or small.
  void search(const CellRange& range) {
    const Box box{corner_of(range.low), corner_of(range.high)};
    if (range.empty() || squared_norm(box.closest_to(centre_) - centre_) >= limit_) return;
    const Cell size = range.high - range.low;
    const Cell middle = range.low + Cell{size.x / 2, size.y / 2};
    if (field_.distance(middle) > norm(corner_of(size)) / 2 + 1) return;
    if (size.x <= 64 && size.y <= 16) {
      for (int y = range.low.y; y < range.high.y; ++y) {
        field_.free_cells().for_each_clear_run(y, range.low.x, range.high.x - 1, [&](int first, int last) {
          offer({corner_of({first, y}), corner_of({last + 1, y + 1})});
        });
      }
      return;
    }
    const bool split_x = size.x > std::max(size.y, 64);
    search({range.low, split_x ? Cell{middle.x, range.high.y} : Cell{range.high.x, middle.y}});
    search({split_x ? Cell{middle.x, range.low.y} : Cell{range.low.x, middle.y}, range.high});
  }

  const DistanceField& field_;
  Vec2 centre_;
  double limit_;  ///< Squared.
  std::optional<Cell> found_;
};

struct Contact {
  Vec2 centre;
  Cell corner;
};

/// An empty circle through `anchor` has its centre at `from`. Slides the centre along `forward` until the
/// circle meets another corner.
Contact slide_circle(const DistanceField& field, Cell anchor, Vec2 from, Vec2 forward) {
  const auto centre_through = [&](Cell corner) {
    const Vec2 chord = corner_of(corner - anchor);
    const Vec2 to_middle = 0.5 * corner_of(corner + anchor) - from;
    return from + dot(to_middle, chord) / dot(forward, chord) * forward;
  };
  std::optional<Cell> inside;
  for (double stride = 2 / norm(forward); !inside; stride *= 3) {
    inside = CornerSearch(field, from + stride * forward, anchor).run();
  }
  Contact contact;
  while (inside) {
    contact = {centre_through(*inside), *inside};
    inside = CornerSearch(field, contact.centre, anchor).run();
  }
  return contact;
}

}  // namespace

RidgeJunction climb_to_ridge(const DistanceField& field, Vec2 point) {
  Cell anchor = nearest_corner(square_of(field.nearest_blocked(cell_at(point))), point);
  while (const auto closer = CornerSearch(field, point, anchor).run()) anchor = *closer;
  const auto [centre, corner] = slide_circle(field, anchor, point, point - corner_of(anchor));
  return {centre, {Gate{anchor, corner}, Gate{corner, anchor}}};
}

RidgeJunction follow_ridge(const DistanceField& field, const Gate& gate, Vec2 from) {
  const auto [centre, corner] = slide_circle(field, gate.left, from, gate.forward());
  return {centre, {Gate{gate.left, corner}, Gate{corner, gate.right}}};
}

bool is_wall(const DistanceField& field, const Gate& gate) {
  if (squared_norm(gate.forward()) > 1) return false;
  return !field.free_cells()[cell_at(gate.middle() + 0.5 * gate.forward())];
}

}  // namespace wayfield
