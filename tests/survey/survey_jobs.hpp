#pragma once

#include "wayfield/core/random.hpp"
#include "wayfield/survey/survey.hpp"

namespace wayfield {

inline Region block(Vec2 low, Vec2 high) { return {{low, {high.x, low.y}, high, {low.x, high.y}}}; }

/// A star-shaped outline, so concave, with its corners between `least` and `most` from the centre.
inline Region blob(Random& random, Vec2 centre, double least, double most, int corners) {
  Region region;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * kPi * (i + 0.6 * random.uniform()) / corners;
    region.outline.push_back(centre + std::lerp(least, most, random.uniform()) * direction(angle));
  }
  return region;
}

/// 24 ha in strips of 40 m, with no home.
inline SurveyJob plain_job() { return {.area = {block({0, 0}, {600, 400})}, .altitude = 80, .spacing = 40}; }

/// The same from a strip to the south-west, landing eastwards.
inline SurveyJob job_with_landing() {
  SurveyJob job = plain_job();
  job.home = Vec2{-150, -200};
  job.landing = Gate{*job.home, 0};
  return job;
}

inline bool is_in_any(const Area& area, Vec2 point) {
  return std::ranges::any_of(area, [&](const Region& region) { return contains(region, point); });
}

inline std::string all_warnings_of(const Survey& survey) {
  std::string text;
  for (const std::string& warning : survey.warnings) text += warning + '\n';
  return text;
}

}  // namespace wayfield
