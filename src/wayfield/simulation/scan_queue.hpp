#pragma once

#include <deque>

#include "wayfield/core/random.hpp"
#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// The way from a lidar to the vehicle's software. Scans are lost or come late, under their own stamps and
/// never out of order.
class ScanQueue {
 public:
  ScanQueue(const ScanDelivery& delivery, const Random& random) : delivery_(delivery), random_(random) {}

  /// Call it once a cycle, with the scan taken at `time`, if any. Returns the newest that has arrived since
  /// the last call, or null. That lasts until the next call.
  const Scan* pass(double time, const Scan* taken);

 private:
  struct UnderWay {
    Scan scan;
    double due;
  };

  ScanDelivery delivery_;
  Random random_;
  std::deque<UnderWay> under_way_;
  Scan arrived_;
};

}  // namespace wayfield
