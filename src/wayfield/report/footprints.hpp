#pragma once

#include <array>

#include "wayfield/survey/survey.hpp"

namespace wayfield {

/// The ground in one picture.
struct PhotoFootprint {
  Pose2 pose;
  double width = 0;   ///< m across the heading
  double length = 0;  ///< m along it

  [[nodiscard]] std::array<Vec2, 4> corners() const;
};

/// Footprints that are alike, and evenly spaced from the first to `last`.
struct FootprintRow {
  PhotoFootprint first;
  Vec2 last;
  int count = 1;
};

/// Without a camera, each line's strip stands for one picture.
std::vector<PhotoFootprint> footprints_of(const SurveyJob& job, const Survey& survey, const Sortie& sortie);

/// `tolerance` is the share of its size by which a footprint may differ from what its row gives.
std::vector<FootprintRow> in_rows(std::span<const PhotoFootprint> footprints, double tolerance);

}  // namespace wayfield
