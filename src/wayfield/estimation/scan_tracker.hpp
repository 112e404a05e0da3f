#pragma once

#include <functional>

#include "wayfield/estimation/scan_shape.hpp"
#include "wayfield/estimation/step_predictor.hpp"

namespace wayfield {

/// One sweep, placed by the tracker.
struct TrackedSweep {
  Pose2 pose{};               ///< In the tracker's frame, in which the first sweep is at the origin.
  Pose2 step{};               ///< From the sweep before, in that one's frame.
  Pose2 by_wheels{};          ///< The same pose by calibrated odometry, wherever there was some.
  std::vector<Beam> beams{};  ///< Corrected for the motion during the sweep.
  ScanShape shape{};
  Information information{};  ///< What the points say of the pose, along the tracker's axes.
  double fit = 0;             ///< To the sweeps before.
  bool broke = false;         ///< It saw nothing that the sweeps just before it saw.
  bool matched = false;       ///< If not, the step is odometry's or a guess.
  bool keyframe = false;      ///< It went into the tracker's map.
};

/// Laser odometry: matches each sweep to those before it. Wheel odometry is only a first guess, and may be
/// missing or wrong.
class ScanTracker {
 public:
  enum class Memory : std::uint8_t {
    kRecent,   ///< The last few metres, so that drift stays smooth and a back end can undo it.
    kLasting,  ///< All that was seen, so that a loop with little drift closes by itself.
  };

  /// A sweep with fewer is placed by motion alone.
  static constexpr std::size_t kFewestPoints = 5;

  /// With Trust::kWary, odometry need not prove itself before it is believed over things that are new.
  explicit ScanTracker(Memory memory, Trust trust = Trust::kEager) : memory_(memory), trust_(trust) {}

  TrackedSweep track(const Sweep& sweep);
  /// The same for each in turn, but sooner, as their shapes are found on several threads.
  void track(std::span<const Sweep> sweeps,
             const std::function<void(const Sweep&, const TrackedSweep&)>& take);

 private:
  /// `tracked` holds the sweep's beams and shape, and the predictor has expected it.
  void place(TrackedSweep& tracked);
  [[nodiscard]] Match best_match(const SurfacePoints& points) const;
  [[nodiscard]] Match match_after_leap(const SurfacePoints& points) const;
  [[nodiscard]] bool may_overrule_wheels(const Match& rival) const;
  [[nodiscard]] bool is_due_as_keyframe(const TrackedSweep& tracked) const;
  void remember(const SurfacePoints& points);

  Memory memory_;
  Trust trust_;
  StepPredictor predictor_;
  SurfaceMap map_;
  SurfaceMap next_map_;  ///< Takes over when it holds enough, which is how old sweeps are forgotten.
  int keyframes_in_next_ = 0;
  std::size_t keyframes_ = 0;
  std::size_t sweeps_since_keyframe_ = 0;
  Pose2 pose_;
  Pose2 by_wheels_;
  Pose2 last_keyframe_;
  double usual_fit_ = 0.8;
};

}  // namespace wayfield
