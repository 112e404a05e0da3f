#pragma once

#include "wayfield/core/random.hpp"
#include "wayfield/estimation/cloud_kernel.hpp"
#include "wayfield/estimation/scan_matcher.hpp"

namespace wayfield {

/// The logarithm of a hit's likelihood at each place, ready for a ParticleCloud.
NearnessGrid likelihood_field(std::span<const SurfacePoint> surfaces, const Box& bounds);

/// Monte Carlo localisation about one place, with KLD sampling (Fox 2003). The field must outlive it.
class ParticleCloud {
 public:
  struct Estimate {
    Pose2 pose;
    double spread = 0;  ///< m; standard deviation
  };

  ParticleCloud(const NearnessGrid& field, const Guess& guess, int count, Random& random);

  /// `step` is in each particle's own frame.
  void move(const Guess& step, Random& random);
  /// `hits` are in the robot's frame.
  void weigh(std::span<const Vec2> hits);
  [[nodiscard]] Estimate estimate() const;
  [[nodiscard]] bool is_uneven() const;
  /// Draws as many as the particles' spread calls for, from `least` to `most`.
  void resample(int least, int most, Random& random);

  [[nodiscard]] int size() const { return static_cast<int>(weights_.size()); }
  Pose2 operator[](int index) const;

 private:
  /// How many bins of the pose space these particles fall into.
  [[nodiscard]] int bins_of(std::span<const int> picks) const;
  void make_even(int count);

  const NearnessGrid* field_;
  std::vector<ParticleBlock> blocks_;
  std::vector<double> log_weights_;
  std::vector<double> weights_;
};

/// How many samples keep the divergence from a belief over this many bins under 0.05, 99 times in 100.
int kld_sample_count(int bins);

}  // namespace wayfield
