#include "wayfield/estimation/particle_cloud.hpp"

#include <bitset>

#include "wayfield/estimation/resampling.hpp"

namespace wayfield {
namespace {

constexpr double kFieldCellSize = 0.1;  // m
constexpr double kHitError = 0.12;      // m
/// How much likelier a hit on a mapped surface is than one on something else.
constexpr double kHitOdds = 20;
/// A scan counts as this many independent beams, as the errors of neighbours go together.
constexpr double kIndependentBeams = 12;

constexpr std::size_t kSize = ParticleBlock::kSize;
constexpr std::size_t kBlocksPerDraw = 64;

/// Drawing normal numbers afresh would take longer than all the rest of an update, so runs of them are taken
/// from a table, each from a random place.
const float* some_noise(Random& random) {
  constexpr std::size_t kPlaces = 8192;
  static const std::vector<float> table = [] {
    Random source(0);
    std::vector<float> numbers(kPlaces + kBlocksPerDraw * kSize);
    for (float& number : numbers) number = static_cast<float>(source.normal());
    return numbers;
  }();
  return &table[static_cast<std::size_t>(random.uniform() * kPlaces)];
}

}  // namespace

NearnessGrid likelihood_field(std::span<const SurfacePoint> surfaces, const Box& bounds) {
  return {surfaces, bounds, kFieldCellSize, SurfaceMap::kReach, [](double gap) {
            const double odds = kHitOdds * std::exp(-squared(gap / kHitError) / 2);
            return static_cast<std::uint8_t>(255 * std::log1p(odds) / std::log1p(kHitOdds));
          }};
}

int kld_sample_count(int bins) {
  constexpr double kDivergence = 0.05;
  constexpr double kQuantile = 2.326;
  if (bins < 2) return 1;
  const double term = 2.0 / (9 * (bins - 1));
  return static_cast<int>(
      std::ceil((bins - 1) / (2 * kDivergence) * std::pow(1 - term + std::sqrt(term) * kQuantile, 3)));
}

ParticleCloud::ParticleCloud(const NearnessGrid& field, const Guess& guess, int count, Random& random)
    : field_(&field), blocks_((count + kSize - 1) / kSize) {
  const Vec2 position = field.frame().grid_from_map(guess.pose.position);
  const Vec2 along = direction(guess.pose.heading);
  for (ParticleBlock& block : blocks_) {
    std::ranges::fill(block.x, position.x);
    std::ranges::fill(block.y, position.y);
    std::ranges::fill(block.cos, along.x);
    std::ranges::fill(block.sin, along.y);
  }
  make_even(count);
  move({{}, guess.position_error, guess.heading_error}, random);
}

void ParticleCloud::make_even(int count) {
  log_weights_.assign(count, 0);
  weights_.assign(count, 1.0 / count);
}

void ParticleCloud::move(const Guess& step, Random& random) {
  for (std::size_t first = 0; first < blocks_.size(); first += kBlocksPerDraw) {
    move_particles(std::span(blocks_).subspan(first, std::min(kBlocksPerDraw, blocks_.size() - first)),
                   {{step.pose.position / kFieldCellSize, step.pose.heading},
                    step.position_error / kFieldCellSize,
                    step.heading_error,
                    {some_noise(random), some_noise(random), some_noise(random)}});
  }
}

void ParticleCloud::weigh(std::span<const Vec2> hits) {
  if (hits.empty()) return;
  std::vector<Vec2> in_cells(hits.size());
  std::ranges::transform(hits, in_cells.begin(), [](Vec2 hit) { return hit / kFieldCellSize; });
  std::vector<std::int32_t> sums(blocks_.size() * kSize);
  weigh_particles(blocks_, *field_, in_cells, sums.data());
  const double scale =
      std::log1p(kHitOdds) / 255 * std::min(kIndependentBeams / static_cast<double>(hits.size()), 1.0);
  for (std::size_t i = 0; i < log_weights_.size(); ++i) log_weights_[i] += scale * sums[i];
  weights_ = normalised(log_weights_);
}

Pose2 ParticleCloud::operator[](int index) const {
  const ParticleBlock& block = blocks_[index / kSize];
  const std::size_t i = index % kSize;
  return {field_->frame().map_from_grid({block.x[i], block.y[i]}), heading_of({block.cos[i], block.sin[i]})};
}

ParticleCloud::Estimate ParticleCloud::estimate() const {
  Vec2 mean;
  Vec2 along;
  double mean_square = 0;
  for (std::size_t index = 0; index < weights_.size(); ++index) {
    const ParticleBlock& block = blocks_[index / kSize];
    const std::size_t i = index % kSize;
    const Vec2 position{block.x[i], block.y[i]};
    mean = mean + weights_[index] * position;
    mean_square += weights_[index] * squared_norm(position);
    along = along + weights_[index] * Vec2{block.cos[i], block.sin[i]};
  }
  return {{field_->frame().map_from_grid(mean), heading_of(along)},
          kFieldCellSize * std::sqrt(std::max(mean_square - squared_norm(mean), 0.0))};
}

bool ParticleCloud::is_uneven() const { return effective_count(weights_) < size() / 2.0; }

int ParticleCloud::bins_of(std::span<const int> picks) const {
  // A bin is a cell by about 3 degrees. Two may share a bit, which undercounts a little.
  constexpr int kHashBits = 14;
  std::bitset<1U << kHashBits> seen;
  for (const int pick : picks) {
    const ParticleBlock& block = blocks_[pick / kSize];
    const std::size_t i = pick % kSize;
    std::uint32_t hash = 0;
    for (const float value : {block.x[i], block.y[i], 14 * block.cos[i] + 14, 14 * block.sin[i] + 14})
      hash = (hash + static_cast<std::uint32_t>(static_cast<std::int64_t>(value))) * 0x9e3779b1U;
    seen.set(hash >> (32 - kHashBits));
  }
  return static_cast<int>(seen.count());
}

void ParticleCloud::resample(int least, int most, Random& random) {
  const double offset = random.uniform();
  std::vector<int> picks = resampled(weights_, size(), offset);
  const int count = std::clamp(kld_sample_count(bins_of(picks)), least, most);
  if (count != size()) picks = resampled(weights_, count, offset);
  // The spare lanes hold a real particle too, so that they stay finite.
  std::vector<ParticleBlock> blocks((count + kSize - 1) / kSize);
  picks.resize(blocks.size() * kSize, picks.back());
  for (std::size_t index = 0; index < picks.size(); ++index) {
    const ParticleBlock& from = blocks_[picks[index] / kSize];
    ParticleBlock& to = blocks[index / kSize];
    const std::size_t i = picks[index] % kSize;
    to.x[index % kSize] = from.x[i];
    to.y[index % kSize] = from.y[i];
    to.cos[index % kSize] = from.cos[i];
    to.sin[index % kSize] = from.sin[i];
  }
  blocks_ = std::move(blocks);
  make_even(count);
}

}  // namespace wayfield
