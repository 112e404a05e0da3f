#pragma once

#include <optional>

#include "wayfield/core/scan.hpp"

namespace wayfield {

/// Carries on from where a clock was when it is set back, or old scans would seem fresh and new ones stale.
class RisingClock {
 public:
  explicit RisingClock(double period) : period_(period) {}

  /// For a Driver's or a Pilot's senses. Their scan lasts until the next call.
  template <typename AnySenses>
  AnySenses restamped(AnySenses senses) {
    senses.time = read(senses.time);
    if (senses.scan != nullptr && (offset_ != 0 || step_back_)) {
      scan_ = *senses.scan;
      scan_.time = stamp_of(scan_.time);
      senses.scan = &scan_;
    }
    return senses;
  }

 private:
  struct StepBack {
    double time;  ///< s; on this clock
    double size;  ///< s
    double offset_before;
  };

  double read(double reading);
  [[nodiscard]] double stamp_of(double reading) const;

  double period_;
  double last_reading_ = -kInfinity;
  double offset_ = 0;
  std::optional<StepBack> step_back_;  ///< The last, while it is recent.
  Scan scan_;
};

}  // namespace wayfield
