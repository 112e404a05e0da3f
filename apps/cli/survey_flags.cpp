#include <fmt/format.h>

#include "cli/command_flags.hpp"
#include "cli/flag_text.hpp"
#include "cli/survey_command.hpp"
#include "wayfield/survey/endurance.hpp"

namespace wayfield::cli {
namespace {

void add_camera_flags(Flags& flags, CameraRequest& camera) {
  flags.value("--camera", "NAME|FILE", camera.name, parse_name,
              fmt::format("A YAML file, or one of {}", fmt::join(built_in_camera_names(), ", ")));
  flags.value("--sensor-width", "MM", camera.sensor_width_mm, parse_positive,
              "This and the next two describe a camera, or change a named one");
  flags.value("--focal-length", "MM", camera.focal_length_mm, parse_positive,
              "The lens's real one, not its 35 mm equivalent");
  flags.value("--image-size", "W,H", camera.image_size, parse_image_size,
              "Pixels across and along the track");
  flags.value("--min-interval", "S", camera.min_interval, parse_length,
              "The least time from one picture to the next");
}

void add_picture_flags(Flags& flags, SurveyRequest& request) {
  SurveyJob& job = request.job;
  flags.group("The pictures");
  flags.value("--altitude", "M", request.altitude, parse_positive, "Height above the ground");
  flags.value("--resolution", "CM", request.resolution_cm, parse_positive, "Or the ground in one pixel")
      .excludes("--altitude");
  flags.value(
      "--max-altitude", "M", job.ceiling, parse_positive,
      fmt::format("The ceiling above the ground; raise it only if you may (default: {:g})", job.ceiling));
  add_camera_flags(flags, request.camera);
  flags.value("--sidelap", "PERCENT", request.side_overlap, parse_percent,
              fmt::format("Overlap between lines (default: {:g})", 100 * job.side_overlap));
  flags
      .value("--spacing", "M", job.spacing, parse_positive,
             "Or the strip that a line covers; needs no camera")
      .excludes("--sidelap");
  flags.value("--frontlap", "PERCENT", request.front_overlap, parse_percent,
              fmt::format("Overlap along a line (default: {:g})", 100 * job.front_overlap));
  flags
      .value("--trigger-distance", "M", job.trigger_distance, parse_positive,
             "Or the distance between pictures")
      .excludes("--frontlap");
}

void add_route_flags(Flags& flags, SurveyRequest& request) {
  SurveyJob& job = request.job;
  flags.group("The aircraft and its route");
  flags.value("--vehicle", "NAME|FILE", request.vehicle, parse_name,
              fmt::format("A YAML file, or one of {}", fmt::join(built_in_aircraft_names(), ", ")));
  flags.value("--airspeed", "M/S", request.airspeed, parse_positive, "Or this, with --turn-radius")
      .excludes("--vehicle");
  flags.value("--turn-radius", "M", request.turn_radius, parse_length, "0 for a multirotor")
      .excludes("--vehicle");
  add_line_flags(flags, job.pattern, job.turns, job.turns);
  flags.value("--angle", "DEG", job.angle, parse_heading,
              "Of all lines, anticlockwise from east (default: chosen)");
  flags.value("--lead-in", "M", job.lead_in, parse_length,
              "Straight flight before each line (default: enough to level the wings)");
}

void add_site_flags(Flags& flags, SurveyRequest& request) {
  flags.group("The site");
  flags.value("--feature", "N", request.feature, parse_count,
              "The one feature to survey, from 0 in file order (default: all)");
  flags.values("--no-fly", "FILE", request.no_fly, parse_name,
               "Polygons never to enter, in any of AREA's formats; may be repeated");
  flags.value("--fence", "FILE", request.fence, parse_name, "A polygon never to leave, likewise");
  flags.value("--buffer", "M", request.job.buffer, parse_length,
              "Room kept from both (default: enough for an autopilot's corner cutting)");
  flags.value("--terrain", "FILE", request.terrain, parse_name,
              "An elevation raster to hold the height over (default: flat ground is assumed)");
  flags.value("--wind", "FROM_DEG,M/S", request.wind, parse_wind,
              "The compass degrees that it comes from, and its speed: 270,6 blows from the west");
}

void add_mission_flags(Flags& flags, SurveyRequest& request) {
  SurveyJob& job = request.job;
  flags.group("The mission");
  flags.value("--home", "LAT,LON", request.home, parse_place, "Where the flight starts and ends");
  flags.value("--landing", "LAT,LON,BEARING", request.landing, parse_touchdown,
              "The touchdown, and the compass bearing flown to it: 0 north, 90 east");
  flags.value("--own-plan", "FILE", request.own_plan, parse_name,
              "Take home, takeoff, landing and fences from your .plan or .waypoints");
  flags.value("--autopilot", "px4|ardupilot", job.autopilot, parse_autopilot,
              "Whose rules the mission keeps (default: px4)");
  flags.value("--max-items", "N", job.max_items, count_up_to(std::numeric_limits<std::uint16_t>::max()),
              "The most in one mission (default: the autopilot's)");
  flags.value("--endurance", "S", job.endurance, parse_duration,
              "Time in the air, as 2400 or 40min; a longer job is split into sorties (default: by the "
              "vehicle's battery)");
  flags.value(
      "--reserve", "PERCENT", request.reserve, parse_percent,
      fmt::format("The part of it left unused (default: the vehicle's, or {:g})", 100 * kUsualReserve));
}

}  // namespace

ExitCode survey_command(Flags& flags, const Ros2Support& /*ros2*/) {
  SurveyRequest request;
  flags
      .value("AREA", "FILE", request.area, parse_name,
             "GeoJSON, KML, KMZ, Shapefile, GeoPackage, .plan or .poly")
      .required();
  add_picture_flags(flags, request);
  add_route_flags(flags, request);
  add_site_flags(flags, request);
  add_mission_flags(flags, request);
  const std::optional<CommonOptions> common = flags.parse();
  return common ? run_survey(request, *common) : ExitCode::kDone;
}

}  // namespace wayfield::cli
