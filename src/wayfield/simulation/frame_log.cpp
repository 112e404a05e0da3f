#include "wayfield/simulation/frame_log.hpp"

namespace wayfield {

void FrameLog::add(Frame frame, std::shared_ptr<const Polyline> route) {
  entries_.add({std::move(frame), std::move(route)});
}

void FrameLog::absorb(Entry& kept, const Entry& dropped) {
  kept.frame.clearance = std::min(kept.frame.clearance, dropped.frame.clearance);
  kept.frame.lateral_error = std::max(kept.frame.lateral_error, dropped.frame.lateral_error);
  kept.frame.step_ms = std::max(kept.frame.step_ms, dropped.frame.step_ms);
}

void FrameLog::move_into(Run& run) {
  const Polyline* last_route = nullptr;
  for (Entry& entry : entries_.take()) {
    if (entry.route) {
      if (entry.route.get() != last_route) run.routes.push_back(*entry.route);
      last_route = entry.route.get();
      entry.frame.route = run.routes.size() - 1;
    }
    run.frames.push_back(std::move(entry.frame));
  }
}

}  // namespace wayfield
