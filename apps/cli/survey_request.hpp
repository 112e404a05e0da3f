#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/survey_values.hpp"

namespace wayfield::cli {

/// A built-in camera or a file, and what replaces parts of it or stands in its place.
struct CameraRequest {
  std::optional<std::string> name{};
  std::optional<double> sensor_width_mm{};
  std::optional<double> focal_length_mm{};
  std::optional<ImageSize> image_size{};
  std::optional<double> min_interval{};  ///< s

  [[nodiscard]] bool is_given() const { return name || sensor_width_mm || focal_length_mm || image_size; }
};

/// The flags of `wayfield survey`.
struct SurveyRequest {
  std::filesystem::path area{};
  std::optional<int> feature{};
  std::vector<std::filesystem::path> no_fly{};
  std::optional<std::filesystem::path> fence{};
  std::optional<std::filesystem::path> own_plan{};
  std::optional<std::filesystem::path> terrain{};

  std::optional<double> altitude{};
  std::optional<double> resolution_cm{};
  CameraRequest camera{};
  std::optional<double> side_overlap{};
  std::optional<double> front_overlap{};

  std::optional<std::string> vehicle{};
  std::optional<double> airspeed{};
  std::optional<double> turn_radius{};
  CompassWind wind{};

  std::optional<LatLon> home{};
  std::optional<Touchdown> landing{};
  std::optional<double> reserve{};

  SurveyJob job{};  ///< Holds the flags that need no more work.
};

/// Throws an InputError that names what is missing, or what another flag would make idle.
void require_complete(const SurveyRequest& request);

}  // namespace wayfield::cli
