#include "bench/baselines/scalar_cloud.hpp"

#include "wayfield/core/motion.hpp"
#include "wayfield/estimation/resampling.hpp"

namespace wayfield::bench {
namespace {

/// What a scan is worth if every beam ends on a surface. ParticleCloud gives about as much.
constexpr double kBestLogWeight = 36;

}  // namespace

ScalarCloud::ScalarCloud(const NearnessGrid& field, const Guess& guess, int count, Random& random)
    : field_(&field), poses_(count, guess.pose), weights_(count, 1.0 / count) {
  move({{}, guess.position_error, guess.heading_error}, random);
}

void ScalarCloud::move(const Guess& step, Random& random) {
  for (Pose2& pose : poses_) {
    const Vec2 slip{random.normal(), random.normal()};
    pose = composed(pose, {step.pose.position + step.position_error * slip,
                           step.pose.heading + step.heading_error * random.normal()});
  }
}

void ScalarCloud::weigh(std::span<const Vec2> hits) {
  const GridFrame& frame = field_->frame();
  const double scale = kBestLogWeight / 255 / static_cast<double>(hits.size());
  std::vector<double> log_weights(poses_.size());
  for (std::size_t i = 0; i < poses_.size(); ++i) {
    const Vec2 place = frame.grid_from_map(poses_[i].position);
    const Vec2 along = direction(poses_[i].heading) / frame.resolution();
    int sum = 0;
    for (const Vec2 hit : hits) {
      const auto [x, y] = place + rotated(hit, along);
      if (x >= 0 && y >= 0 && x < field_->width() && y < field_->height())
        sum += field_->row(static_cast<int>(y))[static_cast<int>(x)];
    }
    log_weights[i] = std::log(weights_[i]) + scale * sum;
  }
  weights_ = normalised(log_weights);
}

ParticleCloud::Estimate ScalarCloud::estimate() const {
  Vec2 mean;
  Vec2 along;
  double mean_square = 0;
  for (std::size_t i = 0; i < poses_.size(); ++i) {
    mean = mean + weights_[i] * poses_[i].position;
    mean_square += weights_[i] * squared_norm(poses_[i].position);
    along = along + weights_[i] * direction(poses_[i].heading);
  }
  return {{mean, heading_of(along)}, std::sqrt(std::max(mean_square - squared_norm(mean), 0.0))};
}

void ScalarCloud::resample(int /*least*/, int most, Random& random) {
  std::vector<Pose2> drawn;
  drawn.reserve(most);
  for (const int pick : resampled(weights_, most, random.uniform())) drawn.push_back(poses_[pick]);
  poses_ = std::move(drawn);
  weights_.assign(most, 1.0 / most);
}

}  // namespace wayfield::bench
