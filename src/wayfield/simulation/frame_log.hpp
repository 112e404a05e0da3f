#pragma once

#include <memory>

#include "wayfield/simulation/run.hpp"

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
    std::size_t cycle = 0;
  };

  /// Puts the entry at the end, in place of the last one if that is off the stride.
  void append(Entry entry);

  std::vector<Entry> entries_;
  std::size_t cycles_ = 0;
  std::size_t stride_ = 1;
};

}  // namespace wayfield
