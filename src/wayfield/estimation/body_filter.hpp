#pragma once

#include <deque>
#include <functional>

#include "wayfield/core/sweep.hpp"
#include "wayfield/core/vehicle.hpp"

namespace wayfield {

/// Drops the returns from the robot's own body: those within a given hull, and those near the lidar that keep
/// their bearing and range while the rest of the view changes. It needs no odometry. Sweeps come out in
/// order, but the first are held back until enough different views have been seen.
class BodyFilter {
 public:
  static constexpr double kReach = 1;  ///< m from the lidar; nothing further is learnt
  /// Past either, the oldest sweep leaves as it is, and learning goes on.
  static constexpr std::size_t kMostHeldSweeps = 3000;
  static constexpr std::size_t kMostHeldBeams = 500'000;

  BodyFilter(std::optional<Footprint> hull, std::function<void(const Sweep&)> take);

  void add(Sweep sweep);
  /// Passes on what is still held.
  void finish();

  [[nodiscard]] std::size_t dropped() const { return dropped_; }

 private:
  /// The nearest return on one bearing of one sweep.
  struct Reading {
    float range = 0;        ///< m; 0 for no beam, and infinite for no return
    bool is_apart = false;  ///< It belongs to an object that lies wholly within reach.
  };
  /// The range that most views agree on for one bearing, by Boyer and Moore's majority vote.
  struct Tally {
    float range = 0;
    int lead = 0;
    int agreeing = 0;
    int apart = 0;  ///< Of the agreeing.
    int views = 0;

    void count(Reading reading);
  };

  void look_at(const Sweep& sweep);
  [[nodiscard]] bool view_is_new() const;
  void learn_from_view();
  [[nodiscard]] bool scenery_has_changed() const;
  void release_oldest();

  std::optional<Footprint> hull_;
  std::function<void(const Sweep&)> take_;
  std::deque<Sweep> held_;
  std::size_t held_beams_ = 0;
  std::size_t sweeps_ = 0;
  std::size_t dropped_ = 0;

  // These four have one entry for each bearing.
  std::vector<Reading> view_;
  std::vector<Reading> last_view_;
  std::vector<Tally> tallies_;
  std::vector<float> body_ranges_;  ///< Returns up to these are dropped.
  float longest_body_range_ = 0;
  int views_ = 0;
  bool settled_ = false;
};

}  // namespace wayfield
