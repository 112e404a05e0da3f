#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "wayfield/core/motion.hpp"
#include "wayfield/core/sweep.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

struct MappingOptions {
  static constexpr int kMaxParticles = 1000;

  double resolution = 0.05;  ///< m; of the map that is drawn. No pose depends on it.
  /// 0 closes loops with a pose graph. 1 keeps one hypothesis, and more run a particle filter.
  int particles = 0;
  std::uint64_t seed = 0;
  bool keep_particles = false;  ///< Fills in BuiltMap::particles.
  /// Called from finish() with the share that is done, from 0 to 1.
  std::function<void(double)> on_progress{};
};

/// A filter's particles, or an even sample of them, just after one sweep.
struct ParticleFrame {
  std::size_t sweep = 0;  ///< Counted from 0.
  std::vector<Pose2> poses{};
};

/// All in the map's frame, in which the first sweep has its odometry's pose, or else lies at the origin.
struct BuiltMap {
  OccupancyGrid map;
  std::vector<TracePoint> trajectory{};  ///< The robot at each sweep, in the order given.
  std::size_t keyframes = 0;             ///< The sweeps that the map is drawn from.
  std::size_t unmatched = 0;             ///< Sweeps that fitted nothing, and were placed by motion alone.
  /// When the view changed wholly at once, as if the robot had been carried. The map may be torn there.
  std::vector<double> breaks{};
  /// m driven with no odometry where the scans did not hold the pose, as along a bare corridor.
  double blind_length = 0;
  std::vector<Segment> loops{};  ///< Each joins two visits that the pose graph tied together.
  std::vector<ParticleFrame> particles{};
};

/// Builds a map from a robot's sweeps. It keeps the points of keyframes only, and a pose for every sweep.
class Mapper {
 public:
  /// Throws InputError on a bad option.
  explicit Mapper(MappingOptions options = {});
  Mapper(Mapper&&) noexcept;
  Mapper& operator=(Mapper&&) noexcept;
  ~Mapper();

  /// Takes sweeps in the order in which they were made.
  void add(const Sweep& sweep) { add(std::span(&sweep, 1)); }
  /// Many at once are shared among threads, to the same result.
  void add(std::span<const Sweep> sweeps);

  /// Closes loops and draws the map. Throws InputError if no beam hit anything, or the map is too large.
  [[nodiscard]] BuiltMap finish() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wayfield
