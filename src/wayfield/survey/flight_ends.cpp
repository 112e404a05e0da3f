#include "wayfield/survey/flight_ends.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/survey/autopilot.hpp"
#include "wayfield/survey/end_legs.hpp"
#include "wayfield/survey/mission_items.hpp"
#include "wayfield/survey/own_ends.hpp"

namespace wayfield {
namespace {

constexpr double kTakeoffHeight = 40;  // m
/// PX4 refuses a takeoff that is not a metre higher than NAV_ACC_RAD.
constexpr double kLowestTakeoff = 12;
/// s straight on after the climb-out, so that one that runs long has not passed the first turn.
constexpr double kLevelOffTime = 3;
constexpr double kTakeoffPitch = 15;  // degrees
/// Under PX4's limit, with room for rounding.
constexpr double kGlide = 0.9 * kSteepestGlide;
/// m by which a terrain model may differ from the ground round a strip.
constexpr double kGroundDoubt = 2;

/// The first of the choices that nothing is in the way of.
template <typename Make>
FlightEnd first_clear(const SurveySetting& setting, std::string_view name, std::span<const double> choices,
                      const Make& make) {
  std::string first_obstacle;
  for (const double choice : choices) {
    FlightEnd end = make(choice);
    const std::optional<std::string> obstacle = obstacle_to(setting, end, name);
    if (!obstacle) return end;
    if (first_obstacle.empty()) first_obstacle = *obstacle;
  }
  throw Unflyable(first_obstacle);
}

FlightEnd takeoff_along(const SurveySetting& setting, double course) {
  const SurveyJob& job = setting.job;
  const double height = std::min(job.ceiling, std::clamp(job.altitude, kLowestTakeoff, kTakeoffHeight));
  FlightEnd end = climb_out(setting, course, height, job.aircraft.hovers);
  end.items = {item_at(MissionCommand::kTakeoff, end.gate.position, height)};
  if (job.aircraft.hovers) {
    extend_takeoff(setting, end);
  } else {
    end.items[0].params[0] = kTakeoffPitch;
  }
  return end;
}

/// Along the landing strip if that is clear, and otherwise as near to it as is.
FlightEnd takeoff_of(const SurveySetting& setting, double landing_course) {
  std::vector<double> courses{landing_course};
  for (int step = 1; step <= 6 && !setting.job.aircraft.hovers; ++step) {
    for (const int side : {1, -1}) courses.push_back(landing_course + side * step * kPi / 6);
  }
  return first_clear(setting, "the climb-out", courses,
                     [&](double course) { return takeoff_along(setting, course); });
}

FlightEnd approach_from(const SurveySetting& setting, const Gate& touchdown, double height) {
  const Aircraft& aircraft = setting.job.aircraft;
  const double ground = setting.ground_at(touchdown.position);
  FlightEnd end{.gate = touchdown, .altitude = ground + height};
  if (aircraft.hovers) {
    end.gate.course.reset();
    end.track = {{0, touchdown.position, touchdown.course.value_or(0), end.altitude, ground}};
    add_vertical(end.track, aircraft, ground);
    extend_landing(setting, end);
  } else {
    const Vec2 course = direction(*touchdown.course);
    const double slope =
        std::min(std::tan(kGlide), aircraft.max_sink_rate / setting.rules.speed_along(course));
    end.gate.position = touchdown.position - height / slope * course;
    const Manoeuvre glide = straight_flight(setting.rules, {end.gate.position, touchdown.position});
    add_flight(end.track, setting, std::array{glide}, {{{0, end.altitude}, {glide.duration, ground}}});
    end.items = {command_item(MissionCommand::kLandStart),
                 item_at(MissionCommand::kWaypoint, end.gate.position, end.altitude)};
  }
  end.items.push_back(item_at(MissionCommand::kLand, touchdown.position, ground));
  return end;
}

FlightEnd landing_of(const SurveySetting& setting, const Gate& touchdown) {
  const SurveyJob& job = setting.job;
  if (!job.aircraft.hovers && !touchdown.course)
    throw InputError("a fixed wing's landing needs its heading as well as its point");
  // A lower approach is shorter, and a higher one starts beyond rising ground.
  const double usual = std::min(30.0, job.altitude);
  const std::array heights{usual, 0.7 * usual, std::min(1.5 * usual, job.altitude),
                           std::min(2 * usual, job.altitude)};
  return first_clear(setting, "the landing approach", heights,
                     [&](double height) { return approach_from(setting, touchdown, height); });
}

/// Over the ground, on the last step that moves.
double final_course_of(const FlightEnd& landing, Vec2 wind) {
  const Vec2 touchdown = landing.track.back().position;
  const auto away = std::find_if(landing.track.rbegin(), landing.track.rend(), [&](const FlightPoint& row) {
    return distance(row.position, touchdown) > 1;
  });
  return heading_of(away == landing.track.rend() ? -wind : touchdown - away->position);
}

void warn_of_buffer(const SurveySetting& setting, FlightEnds& ends) {
  double least = kInfinity;
  for (const FlightEnd* end : {&ends.takeoff, &ends.landing}) {
    for (const FlightPoint& row : end->track)
      least = std::min(least, setting.limits.clearance_at(row.position));
  }
  if (least >= setting.rules.airspace.buffer()) return;
  ends.warnings.push_back(
      fmt::format("The takeoff or the landing passes {:.0f} m from a no-fly zone or the fence, within the "
                  "buffer of {:.0f} m.",
                  least, setting.rules.airspace.buffer()));
}

void add_advice(const SurveySetting& setting, FlightEnds& ends) {
  if (setting.job.aircraft.hovers) return;
  const double launch = *ends.takeoff.gate.course;
  if (setting.job.own_ends.takeoff.empty()) {
    ends.warnings.push_back(
        fmt::format("Launch towards {:03}°: the climb-out is planned that way, for {:.0f} m. Trees, wires "
                    "and buildings are not "
                    "checked, there or on the approach.",
                    compass_of(launch), distance(setting.home, ends.takeoff.gate.position)));
  }
  const double tailwind = dot(setting.job.wind, direction(final_course_of(ends.landing, setting.job.wind)));
  if (tailwind > 1)
    ends.warnings.push_back(fmt::format("The landing has a tailwind of {:.1f} m/s.", tailwind));
}

}  // namespace

FlightEnd climb_out(const SurveySetting& setting, double course, double height, bool vertical) {
  const Aircraft& aircraft = setting.job.aircraft;
  FlightEnd end{.gate = {setting.home}, .altitude = height};
  if (!aircraft.hovers) end.gate.course = course;
  if (vertical) {
    end.track = {{0, setting.home, course}};
    add_vertical(end.track, aircraft, height);
    return end;
  }
  const double climb = height / aircraft.max_climb_rate;
  const double time = climb + kLevelOffTime;
  end.gate.position = setting.home + time * setting.rules.speed_along(direction(course)) * direction(course);
  add_flight(end.track, setting,
             std::array{straight_flight(setting.rules, {setting.home, end.gate.position})},
             {{{0, 0}, {climb, height}, {time, height}}});
  return end;
}

std::optional<std::string> obstacle_to(const SurveySetting& setting, const FlightEnd& end,
                                       std::string_view name) {
  const double strip = std::min(end.track.front().altitude, end.track.back().altitude);
  for (std::size_t i = 0; i < end.track.size(); ++i) {
    const FlightPoint& row = end.track[i];
    if (!setting.limits.allows(Segment{end.track[std::max<std::size_t>(i, 1) - 1].position, row.position}))
      return fmt::format("{} enters a no-fly zone or leaves the fence {}", name,
                         setting.place_of(row.position));
    // The ground may take up half of the height over the strip.
    const double needed = std::min((row.altitude - strip) / 2 - kGroundDoubt, setting.safe_height());
    if (row.altitude - row.ground < needed) {
      return fmt::format("{} meets rising ground {}, which comes {:.0f} m too high", name,
                         setting.place_of(row.position), std::ceil(needed - (row.altitude - row.ground)));
    }
  }
  const Airspace& airspace = setting.rules.airspace;
  if (!airspace.allows(Segment{end.gate.position, end.gate.position})) {
    return fmt::format(
        "{} joins the route {}, within the buffer of {:.0f} m round a no-fly zone or the fence", name,
        setting.place_of(end.gate.position), airspace.buffer());
  }
  const double height = end.altitude - setting.ground_at(end.gate.position);
  if (!setting.job.aircraft.hovers && height < setting.safe_height()) {
    return fmt::format("{} joins the route {}, only {:.0f} m above the ground", name,
                       setting.place_of(end.gate.position), height);
  }
  return {};
}

std::optional<FlightEnds> flight_ends_of(const SurveySetting& setting) {
  const SurveyJob& job = setting.job;
  if (!job.landing && job.own_ends.landing.empty()) return {};
  FlightEnds ends;
  ends.landing =
      job.own_ends.landing.empty() ? landing_of(setting, *job.landing) : own_landing(setting, ends.warnings);
  const double course = final_course_of(ends.landing, job.wind);
  ends.takeoff = job.own_ends.takeoff.empty() ? takeoff_of(setting, course) : own_takeoff(setting, course);
  warn_of_buffer(setting, ends);
  add_advice(setting, ends);
  return ends;
}

}  // namespace wayfield
