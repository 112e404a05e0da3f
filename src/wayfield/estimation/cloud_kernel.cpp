#include "wayfield/estimation/cloud_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wayfield/estimation/cloud_kernel.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "wayfield/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wayfield::HWY_NAMESPACE {

constexpr std::size_t kSize = ParticleBlock::kSize;

void move_particles(std::span<ParticleBlock> blocks, const NoisyStep& noisy) {
  const Vec2 turn = direction(noisy.step.heading);
  for (std::size_t at = 0; at < blocks.size() * kSize; at += hn::Lanes(Floats())) {
    ParticleBlock& block = blocks[at / kSize];
    const std::size_t i = at % kSize;
    const auto drawn = [&](int axis, double mean, double error) HWY_ATTR {
      return hn::Add(all(mean), hn::Mul(load(noisy.noise[axis] + at), all(error)));
    };
    const Pack cos = load(block.cos + i);
    const Pack sin = load(block.sin + i);
    const auto [dx, dy] = turned(drawn(0, noisy.step.position.x, noisy.position_error),
                                 drawn(1, noisy.step.position.y, noisy.position_error), cos, sin);
    store(hn::Add(load(block.x + i), dx), block.x + i);
    store(hn::Add(load(block.y + i), dy), block.y + i);

    // A small angle is its own tangent.
    const auto [meant_x, meant_y] = turned(cos, sin, all(turn.x), all(turn.y));
    const auto [x, y] = turned(meant_x, meant_y, all(1), drawn(2, 0, noisy.heading_error));
    const Pack length = hn::Sqrt(sum_of_products(x, x, y, y));
    store(hn::Div(x, length), block.cos + i);
    store(hn::Div(y, length), block.sin + i);
  }
}

void weigh_particles(std::span<const ParticleBlock> blocks, const NearnessGrid& grid,
                     std::span<const Vec2> points, std::int32_t* sums) {
  std::vector<std::pair<float, float>> ends;
  ends.reserve(points.size());
  for (const Vec2 point : points) ends.emplace_back(point.x, point.y);
  const Ints ints;
  const auto cell_of = [&](Pack value, int count) HWY_ATTR {
    return hn::ConvertTo(ints, hn::Min(hn::Max(value, all(0)), all(count - 1)));
  };
  // No instruction gathers bytes, so it gathers words from any address and keeps the first byte of each.
  const auto* words = reinterpret_cast<const std::int32_t*>(grid.row(0));
  for (std::size_t at = 0; at < blocks.size() * kSize; at += hn::Lanes(Floats())) {
    const ParticleBlock& block = blocks[at / kSize];
    const std::size_t i = at % kSize;
    const Pack x = load(block.x + i);
    const Pack y = load(block.y + i);
    const Pack cos = load(block.cos + i);
    const Pack sin = load(block.sin + i);
    auto sum = hn::Zero(ints);
    for (const auto& [end_x, end_y] : ends) {
      const auto [dx, dy] = turned(hn::Set(Floats(), end_x), hn::Set(Floats(), end_y), cos, sin);
      const auto offset =
          hn::Add(hn::Mul(cell_of(hn::Add(y, dy), grid.height()), hn::Set(ints, grid.width())),
                  cell_of(hn::Add(x, dx), grid.width()));
      sum = hn::Add(sum, hn::And(hn::GatherOffset(ints, words, offset), hn::Set(ints, 0xff)));
    }
    hn::StoreU(sum, ints, sums + at);
  }
}

}  // namespace wayfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfield {

HWY_EXPORT(move_particles);
HWY_EXPORT(weigh_particles);

void move_particles(std::span<ParticleBlock> blocks, const NoisyStep& step) {
  HWY_DYNAMIC_DISPATCH(move_particles)(blocks, step);
}

void weigh_particles(std::span<const ParticleBlock> blocks, const NearnessGrid& grid,
                     std::span<const Vec2> points, std::int32_t* sums) {
  HWY_DYNAMIC_DISPATCH(weigh_particles)(blocks, grid, points, sums);
}

}  // namespace wayfield
#endif
