#include "wayfield/control/margin_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wayfield/control/margin_kernel.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "wayfield/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wayfield::HWY_NAMESPACE {

struct Side {
  float x, y, dx, dy, end_y, inverse_squared_length;
};

std::vector<Side> sides_of(const Polygon& corners) {
  std::vector<Side> sides;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 end = corners[(i + 1) % corners.size()];
    const Vec2 along = end - corners[i];
    sides.push_back({static_cast<float>(corners[i].x), static_cast<float>(corners[i].y),
                     static_cast<float>(along.x), static_cast<float>(along.y), static_cast<float>(end.y),
                     static_cast<float>(1 / squared_norm(along))});
  }
  return sides;
}

HWY_INLINE Pack signed_distance(std::span<const Side> sides, Pack x, Pack y) {
  const Floats floats;
  Pack nearest = all(1e30);
  auto inside = hn::FirstN(floats, 0);
  for (const Side& side : sides) {
    const Pack dx = hn::Set(floats, side.dx);
    const Pack dy = hn::Set(floats, side.dy);
    const Pack px = hn::Sub(x, hn::Set(floats, side.x));
    const Pack py = hn::Sub(y, hn::Set(floats, side.y));
    const Pack along = hn::Mul(sum_of_products(px, dx, py, dy), hn::Set(floats, side.inverse_squared_length));
    const Pack share = hn::Min(hn::Max(along, all(0)), all(1));
    const Pack ex = hn::Sub(px, hn::Mul(share, dx));
    const Pack ey = hn::Sub(py, hn::Mul(share, dy));
    nearest = hn::Min(nearest, sum_of_products(ex, ex, ey, ey));
    if (side.dy == 0) continue;
    const auto straddles = hn::Xor(hn::Lt(py, all(0)), hn::Lt(y, hn::Set(floats, side.end_y)));
    const auto before_side = hn::Gt(hn::Mul(difference_of_products(dx, py, dy, px), dy), all(0));
    inside = hn::Xor(inside, hn::And(straddles, before_side));
  }
  const Pack distance = hn::Sqrt(nearest);
  return hn::IfThenElse(inside, hn::Neg(distance), distance);
}

/// The paths as columns. Each interval of an arc is the same step and turn, in the vehicle's frame.
struct Columns {
  enum Column : std::uint8_t { kX, kY, kCos, kSin, kStepX, kStepY, kStepCos, kStepSin, kTime, kCount };

  Columns(std::span<const StoppingPath> paths, int intervals, std::size_t padded)
      : rows(padded), values(kCount * rows) {
    for (std::size_t i = 0; i < rows; ++i) {
      const StoppingPath& path = paths[std::min(i, paths.size() - 1)];
      const Vec2 facing = direction(path.reached.heading);
      const double half_turn = path.turn / intervals / 2;
      const Vec2 half = direction(half_turn);
      const Vec2 step = path.length / intervals * (half_turn == 0 ? 1 : half.y / half_turn) * half;
      const Vec2 turn = rotated(half, half);
      std::size_t at = i;
      for (const double value : {path.reached.position.x, path.reached.position.y, facing.x, facing.y, step.x,
                                 step.y, turn.x, turn.y, path.braking_time}) {
        values[at] = static_cast<float>(value);
        at += rows;
      }
    }
  }

  [[nodiscard]] Pack load(Column column, std::size_t first) const {
    return hn::LoadU(Floats(), values.data() + column * rows + first);
  }

  std::size_t rows;
  std::vector<float> values;
};

std::vector<float> least_margins(const MarginJob& job) {
  const Floats floats;
  const std::size_t lanes = hn::Lanes(floats);
  const Columns columns(job.paths, job.intervals, (job.paths.size() + lanes - 1) / lanes * lanes);
  const std::vector<Side> sides = sides_of(job.hull->corners());
  const Pack radius = all(job.hull->enclosing_radius());
  std::vector<float> margins(columns.rows);
  for (std::size_t first = 0; first < columns.rows; first += lanes) {
    Pack x = columns.load(Columns::kX, first);
    Pack y = columns.load(Columns::kY, first);
    Pack cos = columns.load(Columns::kCos, first);
    Pack sin = columns.load(Columns::kSin, first);
    Pack least = all(job.comfort);
    for (int interval = 0; interval <= job.intervals; ++interval) {
      const double time_share = 1 - std::sqrt(1 - static_cast<double>(interval) / job.intervals);
      const Pack time =
          hn::Add(all(job.period), hn::Mul(all(time_share), columns.load(Columns::kTime, first)));
      for (const Hazard& hazard : job.hazards) {
        const Pack dx = hn::Sub(hn::Add(all(hazard.position.x), hn::Mul(all(hazard.velocity.x), time)), x);
        const Pack dy = hn::Sub(hn::Add(all(hazard.position.y), hn::Mul(all(hazard.velocity.y), time)), y);
        const Pack keep = all(hazard.keep);
        const Pack squared_range = sum_of_products(dx, dx, dy, dy);
        // Most hazards are too far from the enclosing disc to lower any lane's margin.
        const Pack matters_within = hn::Add(hn::Max(hn::Add(keep, least), all(0)), radius);
        if (hn::AllFalse(floats, hn::Lt(squared_range, hn::Mul(matters_within, matters_within)))) continue;
        const Pack gap = sides.empty() ? hn::Sub(hn::Sqrt(squared_range), radius)
                                       : signed_distance(sides, sum_of_products(cos, dx, sin, dy),
                                                         difference_of_products(cos, dy, sin, dx));
        least = hn::Min(least, hn::Sub(gap, keep));
      }
      const Pack step_x = columns.load(Columns::kStepX, first);
      const Pack step_y = columns.load(Columns::kStepY, first);
      const Pack step_cos = columns.load(Columns::kStepCos, first);
      const Pack step_sin = columns.load(Columns::kStepSin, first);
      x = hn::Add(x, difference_of_products(cos, step_x, sin, step_y));
      y = hn::Add(y, sum_of_products(sin, step_x, cos, step_y));
      const Pack next_cos = difference_of_products(cos, step_cos, sin, step_sin);
      sin = sum_of_products(sin, step_cos, cos, step_sin);
      cos = next_cos;
    }
    hn::StoreU(least, floats, margins.data() + first);
  }
  margins.resize(job.paths.size());
  return margins;
}

}  // namespace wayfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfield {

HWY_EXPORT(least_margins);

std::vector<float> least_margins(const MarginJob& job) { return HWY_DYNAMIC_DISPATCH(least_margins)(job); }

}  // namespace wayfield
#endif
