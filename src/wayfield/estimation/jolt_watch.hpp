#pragma once

#include "wayfield/estimation/hypothesis.hpp"

namespace wayfield {

/// Notices a robot being carried, which then sees a view that fits neither its last sweeps nor the map.
/// Either alone is common: at a doorway, or beside something new.
class JoltWatch {
 public:
  /// A sudden change of view, until the fit is back or the map has been searched.
  struct Jolt {
    double fit_before;
    bool total;  ///< The sweep had nothing in common with those before.
    int sweeps = 0;
    bool at_start = false;
  };
  enum class Change : std::uint8_t { kNone, kBegan, kEnded };

  /// For every sweep that shows something, once the best place has followed it.
  Change watch(const TrackedSweep& tracked, const Sighting& sighting, const Hypothesis& best,
               const KnownGround& ground);
  /// Has a start checked as if the robot had been carried there.
  void doubt_start(bool totally);
  void dismiss() { jolt_.reset(); }
  /// For when another place has become the best.
  void go_on_from(const Hypothesis& best) { fit_before_ = best.fit(); }

  [[nodiscard]] const std::optional<Jolt>& jolt() const { return jolt_; }
  [[nodiscard]] bool is_total() const { return jolt_ && jolt_->total; }
  /// Whether it has lasted longer than a bump does.
  [[nodiscard]] bool has_lasted() const { return jolt_ && jolt_->sweeps >= kSweepsOfABump; }

 private:
  static constexpr int kSweepsOfABump = 3;

  std::optional<Jolt> jolt_;
  double fit_before_ = 0;
  double fitting_before_ = 0;
  double tracked_fit_before_ = 0;
};

}  // namespace wayfield
