#include "wayfield/report/replay_data.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/letters.hpp"
#include "wayfield/report/lines_data.hpp"
#include "wayfield/report/page.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

// What a page has room for.
constexpr std::size_t kMaxRanges = 1'200'000;
constexpr std::size_t kMaxMovers = 30'000;

// A range is one code. web/replay.js reads them back.
constexpr int kNoMeasurement = kLargestCode;
constexpr int kNothingInRange = kLargestCode - 1;
constexpr int kLongestRange = kLargestCode - 2;

/// One frame in `every` keeps its entry, as do the last and those with nothing in them. The rest are null.
json thinned(std::span<const Frame> frames, std::size_t room, const auto& size_of, const auto& data_of) {
  std::size_t total = 0;
  for (const Frame& frame : frames) total += size_of(frame);
  const std::size_t every = total / room + 1;
  json entries = json::array();
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const bool kept = i % every == 0 || i + 1 == frames.size() || size_of(frames[i]) == 0;
    entries.push_back(kept ? data_of(frames[i]) : json());
  }
  return {{"every", every}, {"entries", std::move(entries)}};
}

json scan_data(const Frame& frame) {
  const Scan& scan = frame.scan;
  double longest = 1;
  for (const float range : scan.ranges) {
    if (std::isfinite(range)) longest = std::max<double>(longest, range);
  }
  const double unit = longest / kLongestRange;
  std::string letters;
  letters.reserve(2 * scan.ranges.size());
  for (const float range : scan.ranges) {
    int code = range > 0 ? kNothingInRange : kNoMeasurement;
    if (std::isfinite(range)) code = floor_to_int(std::max(range, 0.0F) / unit + 0.5);
    append_code(letters, code);
  }
  return json::array({rounded(scan.first_angle), scan.angle_step, unit, std::move(letters)});
}

json movers_data(std::span<const Mover> movers) {
  json data = json::array();
  for (const Mover& mover : movers) {
    data.push_back({rounded(mover.position), rounded(mover.velocity), rounded(mover.radius)});
  }
  return data;
}

/// A state and its reason last for many frames, so only their changes are listed.
json state_changes(std::span<const Frame> frames) {
  json changes = json::array();
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Frame& frame = frames[i];
    if (i > 0 && frame.state == frames[i - 1].state && frame.reason == frames[i - 1].reason) continue;
    changes.push_back({{"frame", i}, {"state", frame.state}, {"reason", frame.reason}});
  }
  return changes;
}

}  // namespace

json replay_data(const Run& run) {
  const auto column = [&](const auto& value_at) {
    json values = json::array();
    for (const Frame& frame : run.frames) values.push_back(rounded(std::invoke(value_at, frame)));
    return values;
  };
  json route_indices = json::array();
  std::vector<Polyline> arcs;
  for (const Frame& frame : run.frames) {
    route_indices.push_back(frame.route ? json(*frame.route) : json());
    arcs.push_back(frame.chosen_arc);
  }
  const auto range_count = [](const Frame& at) { return at.scan.ranges.size(); };
  const auto mover_count = [](const Frame& at) { return at.true_movers.size() + at.tracked_movers.size(); };
  const auto both_movers = [](const Frame& at) {
    return json::array({movers_data(at.true_movers), movers_data(at.tracked_movers)});
  };
  return {{"time", column(&Frame::time)},
          {"position", column([](const Frame& at) { return at.pose.position; })},
          {"heading", column([](const Frame& at) { return at.pose.heading; })},
          {"believedPosition", column([](const Frame& at) { return at.believed_pose.position; })},
          {"believedHeading", column([](const Frame& at) { return at.believed_pose.heading; })},
          {"speed", column([](const Frame& at) { return at.twist.speed; })},
          {"clearance", column(&Frame::clearance)},
          {"lateralError", column(&Frame::lateral_error)},
          {"cycleTime", column(&Frame::step_ms)},
          {"goalsReached", column(&Frame::goals_reached)},
          {"route", std::move(route_indices)},
          {"routes", lines_data(run.routes)},
          {"arcs", lines_data(arcs)},
          {"stateChanges", state_changes(run.frames)},
          {"scans", thinned(run.frames, kMaxRanges, range_count, scan_data)},
          {"movers", thinned(run.frames, kMaxMovers, mover_count, both_movers)}};
}

}  // namespace wayfield
