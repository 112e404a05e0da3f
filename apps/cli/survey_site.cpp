#include "cli/survey_site.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield::cli {
namespace {

using Notes = std::vector<std::string>;

constexpr double kFurthestStart = 30'000;  ///< m from the area; any further is taken for a slip

/// m on a sphere, as the local frame means nothing far from its origin.
double distance_between(LatLon a, LatLon b) {
  constexpr double kEarthRadius = 6'371'000;
  const auto haversine = [](double degrees) { return squared(std::sin(to_radians(degrees) / 2)); };
  const double share = haversine(a.latitude - b.latitude) + std::cos(to_radians(a.latitude)) *
                                                                std::cos(to_radians(b.latitude)) *
                                                                haversine(a.longitude - b.longitude);
  return 2 * kEarthRadius * std::asin(std::sqrt(std::clamp(share, 0.0, 1.0)));
}

double gap_to_area(const Site& site, LatLon place) {
  const Box bounds = bounds_of(site.area);
  return distance_between(site.frame.origin(), place) - std::max(norm(bounds.low), norm(bounds.high));
}

Vec2 near_area(const Site& site, std::string_view name, LatLon place) {
  const auto is_near = [&](LatLon other) { return gap_to_area(site, other) <= kFurthestStart; };
  if (is_near(place)) return site.frame.local_from_world(place);
  const auto [latitude, longitude] = place;
  std::string cause = fmt::format("it must be within {:.0f} km", kFurthestStart / 1000);
  if (is_near({longitude, latitude})) {
    cause = "latitude and longitude are swapped, in it or in the area's file";
  } else if (is_near({-latitude, longitude}) || is_near({latitude, -longitude}) ||
             is_near({-latitude, -longitude})) {
    cause = "a sign is wrong; south and west are negative";
  }
  const LatLon middle = site.frame.origin();
  throw InputError(fmt::format("{} at {:.5f},{:.5f} is {:.0f} km from the area at {:.5f},{:.5f}: {}", name,
                               latitude, longitude, gap_to_area(site, place) / 1000, middle.latitude,
                               middle.longitude, cause));
}

void add_fences(SurveyJob& job, const Fences& fences, const std::filesystem::path& file, Notes& notes) {
  std::ranges::copy(fences.notes, std::back_inserter(notes));
  std::ranges::copy(fences.no_fly, std::back_inserter(job.no_fly));
  if (fences.fence.empty()) return;
  job.fence = job.fence.empty() ? fences.fence : overlap_of(job.fence, fences.fence);
  if (job.fence.empty())
    throw FileError({file}, "its fence shares no ground with the other fence, and both apply");
}

/// Takes whatever the job does not have yet.
void add_ends(SurveyJob& job, const OwnPlan& plan, const Site& site, Notes& notes) {
  const auto require_near = [&](std::string_view name, const std::optional<Vec2>& position) {
    if (position) near_area(site, name, site.frame.world_from_local(*position));
  };
  std::ranges::copy(plan.notes, std::back_inserter(notes));
  // A takeoff belongs to its home.
  if (!job.home) {
    require_near("its home, which --home can replace,", plan.home);
    for (const MissionItem& item : plan.ends.takeoff) require_near("its takeoff", item.position);
    job.home = plan.home;
    job.home_elevation = plan.home_elevation;
    job.own_ends.takeoff = plan.ends.takeoff;
  }
  if (!job.landing && job.own_ends.landing.empty()) {
    for (const MissionItem& item : plan.ends.landing)
      require_near("its landing, which --landing can replace,", item.position);
    job.own_ends.landing = plan.ends.landing;
  }
}

void add_plan(SurveyJob& job, const OwnPlan& plan, const std::filesystem::path& file, const Site& site,
              Placement& placement) {
  add_fences(job, plan.fences, file, placement.notes);
  at_place({file}, [&] { add_ends(job, plan, site, placement.notes); });
  if (!placement.takeoff_file && !job.own_ends.takeoff.empty()) placement.takeoff_file = file;
  if (!placement.landing_file && !job.own_ends.landing.empty()) placement.landing_file = file;
}

Gate landing_gate(const Touchdown& touchdown, const Site& site, const Aircraft& aircraft) {
  if (!touchdown.bearing_deg && !aircraft.hovers) {
    throw InputError(
        "a fixed wing needs --landing LAT,LON,BEARING, with the compass bearing that it lands towards");
  }
  Gate gate{near_area(site, "--landing", touchdown.place)};
  if (!touchdown.bearing_deg) return gate;
  // Away from the frame's origin, true north is not quite its y axis.
  const LatLon to_the_north{touchdown.place.latitude + 1e-5, touchdown.place.longitude};
  const double north = heading_of(site.frame.local_from_world(to_the_north) - gate.position);
  gate.course = wrapped(north - to_radians(*touchdown.bearing_deg));
  return gate;
}

}  // namespace

Placement place_job(SurveyJob& job, const SurveyRequest& request, const Site& site) {
  Placement placement{site.notes};
  Notes& notes = placement.notes;
  job.area = site.area;
  if (request.home) job.home = near_area(site, "--home", *request.home);
  if (request.landing) job.landing = landing_gate(*request.landing, site, job.aircraft);
  if (const auto& file = request.own_plan)
    add_plan(job, load_own_plan(*file, site.frame), *file, site, placement);
  add_plan(job, site.plan, request.area, site, placement);
  for (const auto& file : request.no_fly) add_fences(job, load_no_fly(file, site.frame), file, notes);
  if (const auto& file = request.fence) add_fences(job, load_fence(*file, site.frame), *file, notes);
  return placement;
}

}  // namespace wayfield::cli
