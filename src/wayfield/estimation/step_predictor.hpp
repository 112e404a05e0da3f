#pragma once

#include "wayfield/core/motion.hpp"
#include "wayfield/core/sweep.hpp"
#include "wayfield/estimation/scan_matcher.hpp"

namespace wayfield {

/// Says how the robot may have moved between two sweeps, and learns from the scan matcher how far wheel
/// odometry and coasting can each be trusted. All steps are in the frame of the earlier sweep.
class StepPredictor {
 public:
  /// Looks ahead to this sweep.
  void expect(const Sweep& sweep);

  /// By odometry, or else by coasting.
  [[nodiscard]] const Guess& likeliest() const { return odometry_ ? *odometry_ : coasting_; }
  [[nodiscard]] bool has_odometry() const { return odometry_.has_value(); }
  /// Whether there is odometry, and it has been right to about a centimetre for a good while.
  [[nodiscard]] bool has_proven_odometry() const {
    return odometry_ && odometry_record_.steps > 100 && odometry_record_.position < 0.012 &&
           odometry_record_.heading < 0.006;
  }
  [[nodiscard]] bool follows_long_gap() const { return periods_ == kMostPeriodsCoasted; }
  /// Whether the wheels went a long way in that gap.
  [[nodiscard]] bool leaps() const {
    return follows_long_gap() && odometry_ && norm(odometry_->pose.position) > kShortestLeap;
  }
  [[nodiscard]] const Guess& coasting() const { return coasting_; }
  /// How far the robot moves in a second, by its last steps.
  [[nodiscard]] Pose2 velocity() const;
  /// The share of a scan's points that must speak for this step, before it is believed over the likeliest.
  [[nodiscard]] double surprise_at(const Pose2& step) const;

  /// Ends the step. `measured` says that the scan matcher found it.
  void settle(const Pose2& step, bool measured);

 private:
  static constexpr double kMostPeriodsCoasted = 5;
  static constexpr double kShortestLeap = 2;  ///< m

  /// Follows the upper quartile of a source's errors.
  struct Record {
    [[nodiscard]] Guess guess_at(const Pose2& step) const;
    void note(const Pose2& predicted, const Pose2& step);

    double position = 0.03;  ///< m
    double heading = 0.02;   ///< rad
    int steps = 0;
  };

  /// The lasting errors of wheel odometry, by least squares: in length, in turn, and a veer to one side.
  struct Calibration {
    [[nodiscard]] Pose2 corrected(const Pose2& raw) const;
    void note(const Pose2& raw, const Pose2& step);

    /// Sums of products of the raw length and turn, with each other and with the errors. The first values
    /// stand for some driving with no error.
    double length_length = 0.2, length_turn = 0, turn_turn = 0.2;
    double length_shortfall = 0, length_underturn = 0, turn_underturn = 0;
  };

  Calibration calibration_;
  Pose2 raw_step_;
  bool stalled_ = false;
  Pose2 moved_while_stalled_;
  Record odometry_record_;
  Record coasting_record_;
  std::optional<Guess> odometry_;
  Guess coasting_;
  Pose2 last_step_;  ///< For one period.
  double periods_ = 1;
  double usual_period_ = 0;
  std::optional<Pose2> last_odometry_;
  std::optional<double> last_time_;
};

}  // namespace wayfield
