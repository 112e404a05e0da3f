#include "cli/survey_request.hpp"

#include <fmt/core.h>

#include "cli/flag_text.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::cli {
namespace {

void require_camera(const SurveyRequest& request) {
  const CameraRequest& camera = request.camera;
  if (camera.name) return;
  if (camera.is_given()) {
    if (camera.sensor_width_mm && camera.focal_length_mm && camera.image_size) return;
    throw InputError(
        "without --camera, give all of --sensor-width MM, --focal-length MM and --image-size W,H");
  }
  const auto refuse = [](const auto& value, std::string_view flag) {
    if (!value) return;
    throw InputError(fmt::format(
        "{} needs a camera: give --camera NAME|FILE, or --sensor-width, --focal-length and --image-size",
        flag));
  };
  refuse(request.resolution_cm, "--resolution");
  refuse(request.side_overlap, "--sidelap");
  refuse(request.front_overlap, "--frontlap");
  refuse(camera.min_interval, "--min-interval");
}

}  // namespace

void require_complete(const SurveyRequest& request) {
  require_camera(request);
  std::vector<std::string> missing;
  if (!request.altitude && !request.resolution_cm)
    missing.emplace_back("--altitude M above the ground, or --resolution CM a pixel");
  if (!request.camera.is_given() && !request.job.spacing)
    missing.emplace_back("--camera NAME|FILE, or --spacing M between the lines");
  if (!request.vehicle && !(request.airspeed && request.turn_radius))
    missing.emplace_back(
        "--vehicle NAME|FILE, or both --airspeed M/S and --turn-radius M (0 for a multirotor)");
  require_none_missing(missing);
}

}  // namespace wayfield::cli
