#pragma once

#include <memory>

#include "wayfield/simulation/run.hpp"
#include "wayfield/simulation/thinned_log.hpp"

namespace wayfield {

/// Keeps evenly spaced frames of a run of any length, and its last, with only the routes that they show.
class FrameLog {
 public:
  /// `route` may be null.
  void add(Frame frame, std::shared_ptr<const Polyline> route);
  void move_into(Run& run);

 private:
  struct Entry {
    Frame frame;
    std::shared_ptr<const Polyline> route;
  };

  static void absorb(Entry& kept, const Entry& dropped);

  ThinnedLog<Entry, absorb> entries_{Run::kMaxFrames};
};

}  // namespace wayfield
