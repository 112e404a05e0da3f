#include "wayfield/report/flight_replay_data.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/even_sample.hpp"
#include "wayfield/report/letters.hpp"
#include "wayfield/report/lines_data.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/simulation/flight_judge.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

// What a page has room for.
constexpr double kStepsInMetre = 10;
constexpr std::size_t kMaxTrackPoints = 40'000;
constexpr std::size_t kPlanPoints = 11;
constexpr std::size_t kForecastPoints = 6;
constexpr std::size_t kMaxForecasts = 12;

/// [metres in one code, letters], where the middle code is 0.
json coded(std::span<const double> lengths) {
  constexpr int kZero = kLargestCode / 2;
  double longest = 1;
  for (const double length : lengths) longest = std::max(longest, std::abs(length));
  const double unit = std::ceil(100 * longest / kZero) / 100;
  std::string letters;
  for (const double length : lengths) append_code(letters, kZero + floor_to_int(length / unit + 0.5));
  return json::array({unit, std::move(letters)});
}

/// x and y of each point, from the aircraft.
json line_data(const Polyline& line, Vec2 aircraft) {
  std::vector<double> lengths;
  for (const Vec2 point : even_sample(line, kPlanPoints))
    lengths.insert(lengths.end(), {point.x - aircraft.x, point.y - aircraft.y});
  return coded(lengths);
}

/// For each of the nearest: x and y from the aircraft, and the radius with its doubt, at some of its nodes.
json forecasts_data(const FlightFrame& frame) {
  const Vec2 aircraft = frame.truth.pose.position;
  std::vector<MoverForecast> nearest = frame.forecasts;
  std::ranges::sort(nearest, {},
                    [&](const MoverForecast& mover) { return distance(mover.centres[0], aircraft); });
  nearest.resize(std::min(nearest.size(), kMaxForecasts));
  json data = json::array();
  for (const MoverForecast& mover : nearest) {
    std::vector<double> lengths;
    for (const std::size_t node : even_indices(mover.centres.size(), kForecastPoints)) {
      const Vec2 offset = mover.centres[node] - aircraft;
      lengths.insert(lengths.end(), {offset.x, offset.y, mover.radius + mover.doubts[node]});
    }
    data.push_back(coded(lengths));
  }
  return data;
}

/// [time, [x, y], whether pictures count from there on], where the track bends or that changes.
json track_data(std::span<const FlightTracePoint> trace) {
  constexpr double kBend = to_radians(6);
  constexpr double kLongestStep = 4;  // s
  const std::size_t stride = trace.size() / kMaxTrackPoints + 1;
  json points = json::array();
  std::size_t last = 0;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    const FlightTracePoint& point = trace[i];
    const bool is_due = point.time - trace[last].time >= kLongestStep ||
                        std::abs(wrapped(point.state.pose.heading - trace[last].state.pose.heading)) >= kBend;
    const bool is_kept = i == 0 || i + 1 == trace.size() || is_shooting(point) != is_shooting(trace[last]) ||
                         (is_due && i - last >= stride);
    if (!is_kept) continue;
    points.push_back(
        {rounded(point.time), rounded(point.state.pose.position, kStepsInMetre), is_shooting(point) ? 1 : 0});
    last = i;
  }
  return points;
}

/// [first frame, the frame after its last, corners] for each outline that the Pilot ever had.
json outlines_data(std::span<const FlightFrame> frames) {
  struct Held {
    std::size_t since;
    const Polygon* corners;
  };
  std::map<MappedOutlines::key_type, Held> held;
  json data = json::array();
  const auto close_all_but = [&](const MappedOutlines& outlines, std::size_t frame) {
    std::erase_if(held, [&](const auto& entry) {
      const auto& [since, corners] = entry.second;
      const auto now = outlines.find(entry.first);
      if (now != outlines.end() && now->second == *corners) return false;
      if (!corners->empty()) data.push_back({since, frame, points_data(*corners, kStepsInMetre)});
      return true;
    });
  };
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (!frames[i].outlines || (i > 0 && frames[i].outlines == frames[i - 1].outlines)) continue;
    close_all_but(*frames[i].outlines, i);
    for (const auto& [square, corners] : *frames[i].outlines) held.try_emplace(square, Held{i, &corners});
  }
  close_all_but({}, frames.size());
  return data;
}

json state_changes(std::span<const FlightFrame> frames) {
  json changes = json::array();
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (i == 0 || frames[i].state != frames[i - 1].state)
      changes.push_back({{"frame", i}, {"state", frames[i].state}});
  }
  return changes;
}

}  // namespace

json replay_data(const Flight& flight) {
  const auto each = [&](const auto& data_of) {
    json values = json::array();
    for (const FlightFrame& frame : flight.frames) values.push_back(data_of(frame));
    return values;
  };
  const auto column = [&](const auto& value_at, double steps_in_one) {
    return each([&](const FlightFrame& at) { return rounded(std::invoke(value_at, at), steps_in_one); });
  };
  return {{"time", column(&FlightFrame::time, 1e4)},
          {"position", column([](const FlightFrame& at) { return at.truth.pose.position; }, kStepsInMetre)},
          {"heading", column([](const FlightFrame& at) { return at.truth.pose.heading; }, 100)},
          {"wind", column(&FlightFrame::wind, 100)},
          {"believedWind", column(&FlightFrame::believed_wind, 100)},
          {"toBuildings", column(&FlightFrame::static_clearance, kStepsInMetre)},
          {"toMovers", column(&FlightFrame::mover_clearance, kStepsInMetre)},
          {"cost", column(&FlightFrame::cost, 10)},
          {"cycleTime", column(&FlightFrame::step_ms, 100)},
          {"references",
           each([](const FlightFrame& at) { return line_data(at.reference, at.truth.pose.position); })},
          {"plans", each([](const FlightFrame& at) { return line_data(at.plan, at.truth.pose.position); })},
          {"forecasts", each(forecasts_data)},
          {"outlines", outlines_data(flight.frames)},
          {"track", track_data(flight.trace)},
          {"stateChanges", state_changes(flight.frames)}};
}

}  // namespace wayfield
