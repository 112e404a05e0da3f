#pragma once

#include "wayfield/core/scan.hpp"

namespace wayfield {

/// Carries on from where a clock was when it is set back, or old scans would seem fresh and new ones stale.
class RisingClock {
 public:
  explicit RisingClock(double period) : period_(period) {}

  /// For a Driver's or a Pilot's senses. Their scan lasts until the next call.
  template <typename AnySenses>
  AnySenses restamped(AnySenses senses) {
    if (senses.time < last_) offset_ += last_ - senses.time + period_;
    last_ = senses.time;
    senses.time += offset_;
    if (senses.scan != nullptr && offset_ != 0) {
      scan_ = *senses.scan;
      scan_.time += offset_;
      senses.scan = &scan_;
    }
    return senses;
  }

 private:
  double period_;
  double last_ = -kInfinity;
  double offset_ = 0;
  Scan scan_;
};

}  // namespace wayfield
