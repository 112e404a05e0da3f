#include "wayfield/survey/imaging.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr double kLeastTriggerDistance = 0.1;  // m

/// The camera is not known, so take a 3:2 picture with the job's overlaps, but no larger than the strip.
double trigger_distance_for(double spacing, const SurveyJob& job) {
  return spacing * 2 / 3 * std::min(1.0, (1 - job.front_overlap) / (1 - job.side_overlap));
}

void require_no_gap(std::string_view name, double step, double picture, double altitude) {
  if (step <= picture * (1 + 1e-9)) return;
  throw InputError(fmt::format("{} of {:.4g} m leaves gaps, as a picture spans {:.4g} m from {:.4g} m up",
                               name, step, picture, altitude));
}

/// `picture` holds its length along the track and its width across it.
Swath swath_of(const SurveyJob& job, Vec2 picture, double spacing, double trigger_distance) {
  const double crab_sine = job.aircraft.hovers ? 0 : norm(job.wind) / job.aircraft.airspeed;
  // Crabbed pictures that overlap by less than half give their strip a saw-toothed edge.
  const double teeth = std::max(0.0, 2 * trigger_distance - picture.x) * crab_sine;
  const double width = std::max(picture.y - teeth, picture.y / 4);
  // The last picture may come a whole trigger distance before the end, and a crabbed one reaches less far.
  const double overrun = std::max(0.0, trigger_distance - picture.x / 2 + spacing / 2 * crab_sine);
  if (job.spacing) return {.spacing = spacing, .overrun = overrun};
  return {.spacing = std::min(spacing, width),
          .turns_with_nose = !job.aircraft.hovers,
          .overrun = overrun,
          .width = width};
}

}  // namespace

Imaging imaging_of(const SurveyJob& job) {
  if (!job.camera && !job.spacing) throw InputError("a survey needs a camera or a line spacing");
  require_within("the side overlap in percent", 100 * job.side_overlap, 0, 99);
  require_within("the front overlap in percent", 100 * job.front_overlap, 0, 99);
  if (job.spacing) require_positive("the spacing", *job.spacing);
  if (job.trigger_distance)
    require_within("the trigger distance", *job.trigger_distance, kLeastTriggerDistance, 10'000);
  if (!job.camera) {
    const double usual = std::max(kLeastTriggerDistance, trigger_distance_for(*job.spacing, job));
    return {*job.spacing, job.trigger_distance.value_or(usual), {.spacing = *job.spacing}};
  }

  job.camera->validate();
  const Vec2 picture{job.camera->length_at(job.altitude), job.camera->width_at(job.altitude)};
  const double spacing = job.spacing.value_or(picture.y * (1 - job.side_overlap));
  const double trigger_distance = job.trigger_distance.value_or(picture.x * (1 - job.front_overlap));
  require_within("the trigger distance", trigger_distance, kLeastTriggerDistance, 10'000);
  require_no_gap("a spacing", spacing, picture.y, job.altitude);
  require_no_gap("a trigger distance", trigger_distance, picture.x, job.altitude);
  return {spacing, trigger_distance, swath_of(job, picture, spacing, trigger_distance),
          job.altitude * std::max(spacing / picture.y, trigger_distance / picture.x)};
}

void require_trigger_rate(const SurveyJob& job, const FlightRules& rules, double trigger_distance,
                          std::span<const Segment> lines) {
  if (!job.camera) return;
  double fastest = 0;
  for (const Segment& line : lines) fastest = std::max(fastest, rules.speed_along(unit(line.to - line.from)));
  if (fastest * job.camera->min_interval <= trigger_distance * (1 + 1e-9)) return;

  // Other settings may turn the lines, so the advice holds for one straight downwind.
  const double least = (job.aircraft.airspeed + norm(job.wind)) * job.camera->min_interval;
  std::string advice = fmt::format("a trigger distance of {:.1f} m or more", std::ceil(10 * least) / 10);
  if (!job.trigger_distance) {
    const double overlap = std::floor(100 * (1 - least / job.camera->length_at(job.altitude)));
    advice =
        fmt::format("an altitude of {:.0f} m or more", std::ceil(job.altitude * least / trigger_distance));
    if (overlap >= 0) advice = fmt::format("a front overlap of {:.0f}% or less, or {}", overlap, advice);
  }
  throw InputError(fmt::format(
      "the camera needs {:.3g} s between pictures, but one every {:.1f} m at {:.1f} m/s over the ground{} "
      "leaves "
      "{:.2f} s: use {}, or fly more slowly",
      job.camera->min_interval, trigger_distance, fastest,
      fastest > job.aircraft.airspeed + 0.05 ? " downwind" : "", trigger_distance / fastest, advice));
}

std::vector<Photo> photos_along(std::span<const FlightPoint> track, double trigger_distance) {
  std::vector<Photo> photos;
  double to_next = 0;
  for (std::size_t i = 1; i < track.size(); ++i) {
    const FlightPoint& from = track[i - 1];
    const FlightPoint& to = track[i];
    if (!from.camera || !to.camera) {
      to_next = 0;
      continue;
    }
    const double step = distance(from.position, to.position);
    for (; to_next < step; to_next += trigger_distance) {
      const double share = to_next / step;
      photos.push_back({{between(from.position, to.position, share), to.heading},
                        std::lerp(from.altitude - from.ground, to.altitude - to.ground, share)});
    }
    to_next -= step;
  }
  return photos;
}

}  // namespace wayfield
