#include "wayfield/simulation/frame_log.hpp"

#include <utility>

namespace wayfield {

void FrameLog::add(Frame frame, std::shared_ptr<const Polyline> route) {
  append({std::move(frame), std::move(route), cycles_++});
  if (entries_.size() <= Run::kMaxFrames) return;
  stride_ *= 2;
  for (Entry& entry : std::exchange(entries_, {})) append(std::move(entry));
}

void FrameLog::append(Entry entry) {
  if (!entries_.empty() && entries_.back().cycle % stride_ != 0) {
    const Frame& dropped = entries_.back().frame;
    entry.frame.clearance = std::min(entry.frame.clearance, dropped.clearance);
    entry.frame.lateral_error = std::max(entry.frame.lateral_error, dropped.lateral_error);
    entry.frame.step_ms = std::max(entry.frame.step_ms, dropped.step_ms);
    entries_.pop_back();
  }
  entries_.push_back(std::move(entry));
}

void FrameLog::move_into(Run& run) {
  const Polyline* last_route = nullptr;
  for (Entry& entry : std::exchange(entries_, {})) {
    if (entry.route) {
      if (entry.route.get() != last_route) run.routes.push_back(*entry.route);
      last_route = entry.route.get();
      entry.frame.route = run.routes.size() - 1;
    }
    run.frames.push_back(std::move(entry.frame));
  }
}

}  // namespace wayfield
