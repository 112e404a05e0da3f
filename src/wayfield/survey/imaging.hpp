#pragma once

#include "wayfield/survey/survey.hpp"

namespace wayfield {

/// How far apart a job's lines and pictures are.
struct Imaging {
  double spacing = 0;           ///< m, before any allowance for crabbing
  double trigger_distance = 0;  ///< m
  Swath swath{};
  double gapless_height = 0;  ///< m above the ground below which the pictures part; 0 without a camera
};

/// Throws InputError on a bad camera, overlap, spacing or trigger distance. The wind must be the slower.
Imaging imaging_of(const SurveyJob& job);

/// Throws an InputError that says what would work, if the camera is too slow for the fastest of the lines.
void require_trigger_rate(const SurveyJob& job, const FlightRules& rules, double trigger_distance,
                          std::span<const Segment> lines);

/// One where the camera starts on each line, and one more at each trigger distance.
std::vector<Photo> photos_along(std::span<const FlightPoint> track, double trigger_distance);

}  // namespace wayfield
