#include "wayfield/simulation/scan_queue.hpp"

namespace wayfield {

const Scan* ScanQueue::pass(double time, const Scan* taken) {
  if (taken != nullptr && random_.uniform() >= delivery_.lost_share) {
    under_way_.push_back(
        {*taken, time + std::lerp(delivery_.least_delay, delivery_.most_delay, random_.uniform())});
  }
  constexpr double kRoundOff = 1e-9;  // s; a delay of one period is not two
  const Scan* newest = nullptr;
  for (; !under_way_.empty() && under_way_.front().due <= time + kRoundOff; under_way_.pop_front()) {
    arrived_ = std::move(under_way_.front().scan);
    newest = &arrived_;
  }
  return newest;
}

}  // namespace wayfield
