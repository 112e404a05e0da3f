#include "wayfield/estimation/match_kernel.hpp"

#include <limits>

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
/// Points are looked up this many at a time, as a load just after a store of another width stalls.
constexpr std::size_t kBatch = 16 * kBlock;

enum Sum : std::uint8_t { kXx, kXy, kYy, kXh, kYh, kHh, kPullX, kPullY, kPullH, kFit, kSupport, kSums };

/// The robot, from the anchor's corner.
struct Stance {
  Vec2 position;
  Vec2 turn;
};

/// Some lanes of a block of points, from the robot and along the map's axes.
struct Placed {
  PackPair arm;
  PackPair normal;
};

HWY_INLINE Placed placed(const SurfacePoints::Block& block, std::size_t i, Vec2 turn) {
  return {turned(load(block.x + i), load(block.y + i), all(turn.x), all(turn.y)),
          turned(load(block.normal_x + i), load(block.normal_y + i), all(turn.x), all(turn.y))};
}

/// Lists the points of one batch that have come into another cell, and returns how many they are.
HWY_INLINE std::size_t find_moved(Pairing& pairing, Stance robot, std::size_t first, std::int32_t* moved) {
  const auto cell_of = [](Pack arm, Pack normal, double offset) HWY_ATTR {
    const Pack probe = hn::Add(hn::Add(arm, all(offset)), hn::Mul(normal, all(SurfaceMap::kStandOff)));
    return hn::ConvertTo(Ints(), hn::Floor(hn::Mul(probe, all(1 / SurfaceMap::kCellSize))));
  };
  const std::size_t end = std::min(first + kBatch, pairing.points.size());
  std::size_t count = 0;
  for (std::size_t at = first; at < end; at += hn::Lanes(Floats())) {
    Pairing::Block& pairs = pairing.blocks[at / kBlock];
    const std::size_t i = at % kBlock;
    const auto [arm, normal] = placed(pairing.points.blocks()[at / kBlock], i, robot.turn);
    const auto x = cell_of(arm.x, normal.x, robot.position.x);
    const auto y = cell_of(arm.y, normal.y, robot.position.y);
    const auto stayed = hn::And(hn::Eq(x, hn::LoadU(Ints(), pairs.cell_x + i)),
                                hn::Eq(y, hn::LoadU(Ints(), pairs.cell_y + i)));
    hn::StoreU(x, Ints(), pairs.cell_x + i);
    hn::StoreU(y, Ints(), pairs.cell_y + i);
    const auto mask = hn::AndNot(stayed, hn::FirstN(Ints(), std::min(end - at, kBlock)));
    const auto indices = hn::Add(hn::Iota(Ints(), 0), hn::Set(Ints(), static_cast<std::int32_t>(at)));
    hn::StoreU(hn::Compress(indices, mask), Ints(), moved + count);
    count += hn::CountTrue(Ints(), mask);
  }
  return count;
}

/// Plain loads, since tiles lie anywhere in memory, and a gather reaches only from one base.
HWY_INLINE void look_up(Pairing& pairing, std::span<const std::int32_t> moved) {
  for (const std::size_t index : moved) {
    Pairing::Block& pairs = pairing.blocks[index / kBlock];
    const std::size_t i = index % kBlock;
    const Cell cell{pairs.cell_x[i], pairs.cell_y[i]};
    const SurfaceMap::Spot nearest = pairing.map.nearest(pairing.anchor + cell);
    pairs.x[i] = SurfaceMap::length_of(cell.x) + nearest.x;
    pairs.y[i] = SurfaceMap::length_of(cell.y) + nearest.y;
    pairs.normal_x[i] = nearest.normal_x;
    pairs.normal_y[i] = nearest.normal_y;
    pairs.scans[i] = nearest.scans;
  }
}

/// A flat point holds a hit along its normal only, and a post holds it both ways.
HWY_INLINE void add_up(const Pairing& pairing, Stance robot, double tolerance, double doubted_scans,
                       float (&sums)[kSums][kBlock]) {
  for (std::size_t at = 0; at < pairing.points.size(); at += hn::Lanes(Floats())) {
    const Pairing::Block& pairs = pairing.blocks[at / kBlock];
    const std::size_t i = at % kBlock;
    const auto [arm, normal] = placed(pairing.points.blocks()[at / kBlock], i, robot.turn);
    const auto [x, y] = arm;
    const Pack nx = load(pairs.normal_x + i);
    const Pack ny = load(pairs.normal_y + i);
    const Pack ex = hn::Sub(hn::Sub(load(pairs.x + i), x), all(robot.position.x));
    const Pack ey = hn::Sub(hn::Sub(load(pairs.y + i), y), all(robot.position.y));

    const Pack flatness = sum_of_products(nx, nx, ny, ny);
    const Pack round = hn::Max(hn::Sub(all(1), hn::Mul(flatness, all(1 / kFlat))), all(0));
    const Pack across = sum_of_products(nx, ex, ny, ey);
    const Pack gap = sum_of_products(ex, ex, ey, ey);
    const Pack error = sum_of_products(across, across, round, gap);
    const Pack facing = sum_of_products(nx, normal.x, ny, normal.y);
    const auto counts = hn::And(hn::Lt(gap, all(1)), hn::Ge(facing, all(0)));
    const auto share_within = [&](double scale) HWY_ATTR {
      return hn::IfThenElseZero(counts, hn::Div(all(scale * scale), hn::Add(all(scale * scale), error)));
    };
    const Pack share = share_within(tolerance);
    const Pack trust = hn::Min(
        hn::Mul(hn::Max(hn::Sub(load(pairs.scans + i), all(doubted_scans)), all(0)), all(1 / kTrustedScans)),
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
      float* lanes = sums[sum] + i;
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

HWY_INLINE double total_of(const float (&lanes)[kBlock]) {
  const hn::CappedTag<float, 4> few;
  float quarters[4];
  for (std::size_t i = 0; i < 4; i += hn::Lanes(few)) {
    const auto part = [&](std::size_t first) HWY_ATTR { return hn::LoadU(few, lanes + first + i); };
    hn::StoreU(hn::Add(hn::Add(part(0), part(4)), hn::Add(part(8), part(12))), few, quarters + i);
  }
  return static_cast<double>(quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
}

}  // namespace

MatchSums match_sums(Pairing& pairing, const Pose2& pose, double tolerance, Trust trust) {
  const Stance robot{pose.position - SurfaceMap::kCellSize * corner_of(pairing.anchor),
                     direction(pose.heading)};
  for (std::size_t first = 0; first < pairing.points.size(); first += kBatch) {
    std::int32_t moved[kBatch];
    look_up(pairing, {moved, find_moved(pairing, robot, first, moved)});
  }
  float sums[kSums][kBlock] = {};
  add_up(pairing, robot, tolerance, trust == Trust::kWary ? kDoubtedScans : 0, sums);
  const auto total = [&](Sum sum) HWY_ATTR { return total_of(sums[sum]); };
  return {{total(kXx), total(kXy), total(kYy), total(kXh), total(kYh), total(kHh)},
          {{total(kPullX), total(kPullY)}, total(kPullH)},
          total(kFit),
          total(kSupport)};
}

}  // namespace wayfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfield {

Pairing::Pairing(const SurfaceMap& surfaces, const SurfacePoints& scan, Vec2 near)
    : map(surfaces), points(scan), anchor(SurfaceMap::cell_of(near)) {
  static constexpr Block kUnpaired = [] {
    Block block{};
    std::ranges::fill(block.cell_x, std::numeric_limits<std::int32_t>::max());
    std::ranges::fill(block.x, SurfaceMap::kNothing.x);
    return block;
  }();
  blocks.assign(points.blocks().size(), kUnpaired);
}

HWY_EXPORT(match_sums);

MatchSums match_sums(Pairing& pairing, const Pose2& pose, double tolerance, Trust trust) {
  return HWY_DYNAMIC_DISPATCH(match_sums)(pairing, pose, tolerance, trust);
}

}  // namespace wayfield
#endif
