#pragma once

#include "wayfield/estimation/particle_cloud.hpp"

namespace wayfield::bench {

/// ParticleCloud as a textbook has it: poses in doubles, one at a time, with fresh random numbers for each.
/// It reads the same field, which must outlive it.
class ScalarCloud {
 public:
  ScalarCloud(const NearnessGrid& field, const Guess& guess, int count, Random& random);

  void move(const Guess& step, Random& random);
  void weigh(std::span<const Vec2> hits);
  [[nodiscard]] ParticleCloud::Estimate estimate() const;
  /// Without KLD sampling, it always draws the most.
  void resample(int least, int most, Random& random);

 private:
  const NearnessGrid* field_;
  std::vector<Pose2> poses_;
  std::vector<double> weights_;
};

}  // namespace wayfield::bench
