#include "wayfield/estimation/match_kernel.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wayfield/estimation/match_kernel.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "wayfield/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wayfield::HWY_NAMESPACE {
namespace {

constexpr double kPostWeight = 0.3;
constexpr double kTrustedScans = 2;
constexpr double kDoubtedScans = 2;
constexpr double kCut = 2.5;
constexpr double kFlat = 0.7;  // The square of a flat point's mean normal.
constexpr std::size_t kBlock = SurfacePoints::kBlock;
/// Points go through each stage this many at a time, as a load just after a store of another width stalls.
constexpr std::size_t kBatch = 8 * kBlock;

enum Sum : std::uint8_t { kXx, kXy, kYy, kXh, kYh, kHh, kPullX, kPullY, kPullH, kFit, kSupport, kSums };

struct Batch {
  float arm_x[kBatch], arm_y[kBatch];  ///< From the robot, along the map's axes.
  float normal_x[kBatch], normal_y[kBatch];
  std::int32_t cell_x[kBatch], cell_y[kBatch];           ///< From the robot's cell.
  std::int32_t nearest[kBatch], nearest_normal[kBatch];  ///< Two 16-bit numbers in each.
  float scans[kBatch];
};

HWY_INLINE void place(std::span<const SurfacePoints::Block> blocks, Vec2 turn, Vec2 in_cell, Batch& batch) {
  const Pack cos = all(turn.x);
  const Pack sin = all(turn.y);
  const auto cell_of = [](Pack arm, Pack normal, double offset) HWY_ATTR {
    const Pack probe = hn::Add(hn::Add(arm, all(offset)), hn::Mul(normal, all(SurfaceMap::kStandOff)));
    return hn::ConvertTo(Ints(), hn::Floor(hn::Mul(probe, all(1 / SurfaceMap::kCellSize))));
  };
  for (std::size_t at = 0; at < blocks.size() * kBlock; at += hn::Lanes(Floats())) {
    const SurfacePoints::Block& block = blocks[at / kBlock];
    const std::size_t i = at % kBlock;
    const auto [x, y] = turned(load(block.x + i), load(block.y + i), cos, sin);
    const auto [normal_x, normal_y] = turned(load(block.normal_x + i), load(block.normal_y + i), cos, sin);
    store(x, batch.arm_x + at);
    store(y, batch.arm_y + at);
    store(normal_x, batch.normal_x + at);
    store(normal_y, batch.normal_y + at);
    hn::StoreU(cell_of(x, normal_x, in_cell.x), Ints(), batch.cell_x + at);
    hn::StoreU(cell_of(y, normal_y, in_cell.y), Ints(), batch.cell_y + at);
  }
}

/// Plain loads, since tiles lie anywhere in memory, and a gather reaches only from one base.
HWY_INLINE void look_up(const SurfaceMap& map, Cell robot, std::size_t count, Batch& batch) {
  const auto pair = [](std::int16_t low, std::int16_t high) {
    return static_cast<std::int32_t>(static_cast<std::uint16_t>(low)) | (high << 16);
  };
  for (std::size_t i = 0; i < hwy::RoundUpTo(count, kBlock); ++i) {
    const SurfaceMap::Packed nearest =
        i < count ? map.nearest(robot + Cell{batch.cell_x[i], batch.cell_y[i]}) : SurfaceMap::kNothing;
    batch.nearest[i] = pair(nearest.x, nearest.y);
    batch.nearest_normal[i] = pair(nearest.normal_x, nearest.normal_y);
    batch.scans[i] = nearest.scans;
  }
}

HWY_INLINE PackPair unpack(const std::int32_t* pairs, double scale) {
  const auto both = hn::LoadU(Ints(), pairs);
  return {hn::Mul(hn::ConvertTo(Floats(), hn::ShiftRight<16>(hn::ShiftLeft<16>(both))), all(scale)),
          hn::Mul(hn::ConvertTo(Floats(), hn::ShiftRight<16>(both)), all(scale))};
}

/// A flat point holds a hit along its normal only, and a post holds it both ways.
HWY_INLINE void add_up(const Batch& batch, std::size_t count, Vec2 in_cell, double tolerance,
                       double doubted_scans, float (&sums)[kSums][kBlock]) {
  using Packed = SurfaceMap::Packed;
  const auto error_along = [&](const std::int32_t* cell, Pack in_it, Pack arm, double offset) HWY_ATTR {
    const Pack corner = hn::Mul(hn::ConvertTo(Floats(), hn::LoadU(Ints(), cell)), all(SurfaceMap::kCellSize));
    return hn::Sub(hn::Add(hn::Sub(corner, arm), in_it), all(offset));
  };
  for (std::size_t at = 0; at < hwy::RoundUpTo(count, kBlock); at += hn::Lanes(Floats())) {
    const Pack x = load(batch.arm_x + at);
    const Pack y = load(batch.arm_y + at);
    const auto [in_x, in_y] = unpack(batch.nearest + at, SurfaceMap::kCellSize / Packed::kPerCell);
    const auto [nx, ny] = unpack(batch.nearest_normal + at, 1 / Packed::kPerNormal);
    const Pack ex = error_along(batch.cell_x + at, in_x, x, in_cell.x);
    const Pack ey = error_along(batch.cell_y + at, in_y, y, in_cell.y);

    const Pack flatness = sum_of_products(nx, nx, ny, ny);
    const Pack round = hn::Max(hn::Sub(all(1), hn::Mul(flatness, all(1 / kFlat))), all(0));
    const Pack across = sum_of_products(nx, ex, ny, ey);
    const Pack gap = sum_of_products(ex, ex, ey, ey);
    const Pack error = sum_of_products(across, across, round, gap);
    const Pack facing = sum_of_products(nx, load(batch.normal_x + at), ny, load(batch.normal_y + at));
    const auto counts = hn::And(hn::Lt(gap, all(1)), hn::Ge(facing, all(0)));
    const auto share_within = [&](double scale) HWY_ATTR {
      return hn::IfThenElseZero(counts, hn::Div(all(scale * scale), hn::Add(all(scale * scale), error)));
    };
    const Pack share = share_within(tolerance);
    const Pack trust = hn::Min(
        hn::Mul(hn::Max(hn::Sub(load(batch.scans + at), all(doubted_scans)), all(0)), all(1 / kTrustedScans)),
        all(1));
    // Cut off, as else a new thing in front of a wall would slowly be drawn on to it.
    const Pack weight = hn::IfThenElseZero(hn::Lt(error, all(squared(kCut * tolerance))),
                                           hn::Mul(trust, hn::Mul(share, share)));

    const Pack both_ways = hn::Mul(round, all(kPostWeight));
    const Pack xx = hn::Mul(weight, hn::Add(hn::Mul(nx, nx), both_ways));
    const Pack xy = hn::Mul(weight, hn::Mul(nx, ny));
    const Pack yy = hn::Mul(weight, hn::Add(hn::Mul(ny, ny), both_ways));
    const Pack xh = difference_of_products(xy, x, xx, y);
    const Pack yh = difference_of_products(yy, x, xy, y);
    const auto add = [&](Sum sum, Pack value) HWY_ATTR {
      float* lanes = sums[sum] + at % kBlock;
      store(hn::Add(load(lanes), value), lanes);
    };
    add(kXx, xx);
    add(kXy, xy);
    add(kYy, yy);
    add(kXh, xh);
    add(kYh, yh);
    add(kHh, difference_of_products(yh, x, xh, y));
    add(kPullX, sum_of_products(xx, ex, xy, ey));
    add(kPullY, sum_of_products(xy, ex, yy, ey));
    add(kPullH, sum_of_products(xh, ex, yh, ey));
    const Pack fit = share_within(kFitScale);
    add(kFit, fit);
    add(kSupport, hn::Mul(trust, fit));
  }
}

}  // namespace

MatchSums match_sums(const SurfaceMap& map, const SurfacePoints& points, const Pose2& pose, double tolerance,
                     Trust trust) {
  const Cell robot = SurfaceMap::cell_of(pose.position);
  const Vec2 in_cell = pose.position - SurfaceMap::kCellSize * corner_of(robot);
  const Vec2 turn = direction(pose.heading);
  float sums[kSums][kBlock] = {};
  Batch batch;
  for (std::size_t first = 0; first < points.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, points.size() - first);
    place(points.blocks().subspan(first / kBlock, hwy::DivCeil(count, kBlock)), turn, in_cell, batch);
    look_up(map, robot, count, batch);
    add_up(batch, count, in_cell, tolerance, trust == Trust::kWary ? kDoubtedScans : 0, sums);
  }
  const auto total = [&](Sum sum) { return std::accumulate(sums[sum], sums[sum] + kBlock, 0.0); };
  return {{total(kXx), total(kXy), total(kYy), total(kXh), total(kYh), total(kHh)},
          {{total(kPullX), total(kPullY)}, total(kPullH)},
          total(kFit),
          total(kSupport)};
}

}  // namespace wayfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfield {

HWY_EXPORT(match_sums);

MatchSums match_sums(const SurfaceMap& map, const SurfacePoints& points, const Pose2& pose, double tolerance,
                     Trust trust) {
  return HWY_DYNAMIC_DISPATCH(match_sums)(map, points, pose, tolerance, trust);
}

}  // namespace wayfield
#endif
