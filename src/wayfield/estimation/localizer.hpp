#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "wayfield/core/motion.hpp"
#include "wayfield/core/sweep.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

struct LocalizerOptions {
  static constexpr int kMaxParticles = 100'000;
  static constexpr int kMaxBeams = 1000;

  /// The robot at the first sweep, in the map's frame. Without it, the whole map is searched.
  std::optional<Pose2> start{};
  int particles = 2000;  ///< The most; KLD sampling takes fewer as the pose grows certain.
  int beams = 60;        ///< That weigh each particle.
  std::uint64_t seed = 0;
  /// For a vehicle that is driving. It spreads a search of the whole map over many updates, so that none
  /// takes more than a few ms, and believes the wheels over anything that has not been seen to stay put.
  bool real_time = false;
  /// Trusts a start outside the mapped free space, even if nothing there fits.
  bool may_leave_map = false;
};

enum class Certainty : std::uint8_t {
  kFound,
  kUnsure,  ///< Several places fit, or too little is in view to hold the pose.
  kLost,    ///< No known place fits.
};

/// "found", "unsure" or "lost".
std::string_view to_string(Certainty certainty);

struct Location {
  Pose2 pose;  ///< The best guess, in the map's frame. Trust it only when found.
  Certainty certainty = Certainty::kLost;
  double fit = 0;     ///< The share of the sweep's points that lie on something mapped.
  double spread = 0;  ///< m; the particles' standard deviation about the best place
  int places = 0;     ///< How many separate places are still possible.

  /// Too wide a spread to count as found.
  static constexpr double kWidestSpread = 0.5;  ///< m
  [[nodiscard]] bool is_vague() const { return spread > kWidestSpread; }
};

/// Finds a robot in a map, and follows it.
class Localizer {
 public:
  /// It keeps no reference to the map. Throws InputError on a bad option.
  explicit Localizer(const OccupancyGrid& map, const LocalizerOptions& options = {});
  Localizer(Localizer&&) noexcept;
  Localizer& operator=(Localizer&&) noexcept;
  ~Localizer();

  /// Takes sweeps in the order in which they were made.
  Location update(const Sweep& sweep);
  /// Takes this as the pose at the next sweep, and forgets all else.
  void restart_at(const Pose2& pose);

  /// For display: an even sample of up to `most`, as they stand after the last update.
  [[nodiscard]] std::vector<Pose2> particles(std::size_t most) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace wayfield
