#include "wayfield/simulation/flight_judge.hpp"

#include <fmt/core.h>

#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

constexpr double kEnoughCoverage = 0.99;

}  // namespace

bool is_shooting(const FlightTracePoint& point) {
  return point.camera && std::abs(point.state.bank) <= to_radians(15);
}

Area required_area(const FlightScenario& scenario) {
  Area buildings;
  for (const Polygon& polygon : scenario.polygons) buildings.push_back({polygon});
  // Chords cut inside a grown corner, so a little more ground is asked for there.
  return without(scenario.mission.area,
                 grown(buildings, scenario.aircraft.clearance + scenario.mission.swath / 2));
}

void FlightJudge::close_strip() {
  if (run_.size() > 1) {
    const Area strip = swept_by(run_, scenario_.mission.swath);
    strips_.insert(strips_.end(), strip.begin(), strip.end());
  }
  run_.clear();
}

void FlightJudge::note_pictures(const FlightTracePoint& point) {
  if (is_shooting(point)) {
    run_.push_back(point.state.pose.position);
  } else {
    close_strip();
  }
}

FlightJudge::Clearances FlightJudge::observe(const FlightTracePoint& point) {
  const Vec2 place = point.state.pose.position;
  Clearances now;
  for (std::size_t i = 0; i < world_.polygons().size(); ++i) {
    if (distance(place, world_.polygon_bounds(i).closest_to(place)) < now.fixed)
      now.fixed = std::min(now.fixed, gap_to(world_.polygons()[i], place));
  }
  for (std::size_t i = 0; i < world_.mover_count(); ++i) {
    const Mover mover = world_.mover_at(i, point.time);
    now.moving = std::min(now.moving, distance(place, mover.position) - mover.radius);
  }
  least_ = {std::min(least_.fixed, now.fixed), std::min(least_.moving, now.moving)};

  const bool near_fixed = now.fixed < scenario_.aircraft.clearance;
  if (near_fixed || now.moving < scenario_.aircraft.separation) {
    time_in_breach_ += last_ ? point.time - last_->time : 0;
    if (first_breach_.empty()) {
      first_breach_ = fmt::format("at {:.1f} s, at ({:.0f}, {:.0f}), the aircraft came within {} m of a {}",
                                  point.time, place.x, place.y,
                                  near_fixed ? scenario_.aircraft.clearance : scenario_.aircraft.separation,
                                  near_fixed ? "building" : "mover");
    }
  }
  if (last_) length_ += distance(last_->state.pose.position, place);
  note_pictures(point);
  last_ = point;
  return now;
}

void FlightJudge::conclude(bool is_done, Flight& flight) {
  close_strip();
  const Area required = required_area(scenario_);
  flight.missed = without(required, strips_);
  FlightScores& scores = flight.scores;
  scores.duration = last_->time;
  scores.length = length_;
  scores.coverage = required.empty() ? 1 : 1 - size_of(flight.missed) / size_of(required);
  scores.static_clearance = least_.fixed;
  scores.mover_clearance = least_.moving;
  scores.violation_share = time_in_breach_ / std::max(scores.duration, 1e-9);

  const std::string seen =
      fmt::format("with {:.2f}% of the area seen", std::floor(1e4 * scores.coverage) / 100);
  if (!first_breach_.empty()) {
    flight.outcome = FlightOutcome::kMarginBroken;
    flight.reason = first_breach_;
  } else if (!is_done || (scores.coverage < kEnoughCoverage && scores.duration > scenario_.time_limit - 1)) {
    flight.outcome = FlightOutcome::kTimeLimit;
    flight.reason = fmt::format("the time limit of {} s ran out, {}", scenario_.time_limit, seen);
  } else if (scores.coverage < kEnoughCoverage) {
    flight.outcome = FlightOutcome::kIncomplete;
    flight.reason = "the Pilot found no way to the rest, and ended " + seen;
  }
}

}  // namespace wayfield
