#include "wayfield/navigation/pilot/posing.hpp"

#include <utility>

#include "wayfield/core/wind.hpp"

namespace wayfield {
namespace {

MoverForecast forecast_of(CurveTrack track, double start) {
  // The doubt of the forecast itself is capped: more would close the sky, and there is time to look again.
  constexpr double kMostDoubt = 25;  // m
  track = track.at(start);
  const double spread = track.spread();
  const double doubt_now = std::min(2 * spread, 2 * kMostDoubt);
  MoverForecast forecast{.radius = track.radius + 2 * track.radius_spread()};
  for (int node = 0; node <= kMpcSteps; ++node) {
    track = track.at(start + node * kMpcStep);
    forecast.centres[node] = track.position;
    forecast.doubts[node] =
        doubt_now + kMostDoubt * std::tanh(2 * std::max(track.spread() - spread, 0.0) / kMostDoubt);
  }
  return forecast;
}

/// Wherever it could get to.
MoverForecast reach_of(const Phantom& phantom, double start) {
  MoverForecast forecast{.radius = phantom.radius, .is_phantom = true};
  forecast.centres.fill(phantom.position);
  for (int node = 0; node <= kMpcSteps; ++node)
    forecast.doubts[node] = phantom.speed * (start - phantom.time + node * kMpcStep);
  return forecast;
}

/// Wherever a corner could take the mover before the aircraft can get out of its way. It is a phantom beside
/// the forecast, as a forecast that wide would no longer tell on which side to pass.
MoverForecast strays_of(const CurveTrack& track, double start) {
  constexpr double kTimeToAnswer = 5.5;  // s
  MoverForecast forecast{.radius = track.radius, .is_phantom = true};
  const double unseen = std::min(start - track.last_seen, 1.0);
  for (int node = 0; node <= kMpcSteps; ++node) {
    const double astray = unseen + std::min(node * kMpcStep, kTimeToAnswer);
    forecast.centres[node] = track.at(start + node * kMpcStep - astray).position;
    forecast.doubts[node] = norm(track.velocity) * astray;
  }
  return forecast;
}

/// Where there is no path to follow: straight on, or round to `anchor` once that is far behind, unless
/// another way stays clearer of what is fixed.
Manoeuvre holding_pattern(const MpcProblem& problem, const Pose2& from, const Hold& hold) {
  const Aircraft& aircraft = problem.model.aircraft;
  const double turn = problem.model.turn_rate(0.8 * aircraft.max_bank, aircraft.airspeed);
  const Vec2 back = hold.anchor - from.position;
  const double error = angle_between(aircraft.airspeed * direction(from.heading) + problem.model.wind, back);
  const double usual = std::copysign(turn, problem.start.bank);
  double wanted = hold.circles ? usual : 0;
  if (norm(back) > (hold.circles ? 2 : 6) * aircraft.airspeed / turn) {
    wanted = std::abs(error) > 2 ? usual : std::clamp(error / 3, -turn, turn);
  }
  const double reach = problem.fixed_reach() + 15;
  Manoeuvre best;
  double least = kInfinity;
  for (const double rate : {wanted, usual, -usual}) {
    const Manoeuvre pattern{from, 1.3 * kMpcSteps * kMpcStep, aircraft.airspeed, rate, problem.model.wind};
    double nearness = 0;
    for (const Vec2 point : ground_track({pattern}, 20)) {
      problem.fixed.for_each_near(point, reach, [&](Vec2, double gap) { nearness += squared(reach - gap); });
    }
    if (nearness >= 0.7 * least) continue;
    least = nearness;
    best = pattern;
  }
  return best;
}

void set_reference(MpcProblem& problem, const Reference& path, const Hold& hold) {
  const double left = hold.circles ? 0 : std::max(path.duration() - path.progress(), 0.0);
  Reference beyond;
  if (left <= 0) {
    beyond.append({holding_pattern(problem, problem.start.pose, hold)}, problem.model);
  } else if (left < kMpcSteps * kMpcStep) {
    const ReferencePoint end = path.at(path.duration());
    const double heading =
        heading_of(end.along) + crab_angle(end.along, problem.model.aircraft.airspeed, problem.model.wind);
    beyond.append({holding_pattern(problem, {end.position, heading}, {end.position})}, problem.model);
  }
  for (int k = 0; k < kMpcSteps; ++k) {
    const double time = (k + 1) * kMpcStep;
    problem.reference[k] = time <= left ? path.at(path.progress() + time) : beyond.at(time - left);
  }
}

}  // namespace

MpcProblem posed(const FlightModel& model, const AirData& start, double time, const AirPicture& picture,
                 const Reference& path, const Hold& hold) {
  MpcProblem problem{.model = model, .start = start, .fixed = FixedPoints(picture.fixed)};
  set_reference(problem, path, hold);
  constexpr double kHorizon = kMpcSteps * kMpcStep;
  const double reach = kHorizon * (model.aircraft.max_airspeed + norm(model.wind));
  for (const CurveTrack& track : picture.movers) {
    const double closing = reach + (time - track.time + kHorizon) * norm(track.velocity) + track.radius + 100;
    if (distance(track.position, start.pose.position) >= closing) continue;
    problem.movers.push_back(forecast_of(track, time));
    // One that has long been out of sight has as much doubt already.
    if (picture.movers_turn_sharply && picture.time - track.last_seen < 4)
      problem.movers.push_back(strays_of(track, time));
  }
  return problem;
}

void Fears::add_to(MpcProblem& problem, double time, std::span<const Phantom> phantoms) {
  // A swerve shows what was hidden only while scans come. Without them, it must also keep out of reach.
  constexpr double kLongestGap = 1.2;  // s
  constexpr double kLongestFear = 8;   // s; by then a mover could be anywhere
  // The start of a turn puts the threat off a little. If that ended the turn, it would never show anything.
  constexpr double kToFinishLooking = 2;  // s
  const double sooner = std::exchange(is_turning_to_look_, false) ? kToFinishLooking : 0;
  const Vec2 velocity = problem.model.ground_velocity(problem.start);
  for (const Phantom& phantom : phantoms) {
    if (time - phantom.time > kLongestFear) continue;
    if (time - phantom.time > kLongestGap) problem.movers.push_back(reach_of(phantom, time));
    if (const auto threat = phantom.threat_to(problem.start.pose.position, velocity, time, sooner)) {
      problem.movers.push_back(forecast_of(*threat, time));
      problem.movers.back().is_phantom = true;
      is_turning_to_look_ = true;
    }
  }
}

}  // namespace wayfield
