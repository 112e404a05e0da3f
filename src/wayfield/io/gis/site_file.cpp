#include "wayfield/io/gis/site_file.hpp"

#include <fmt/format.h>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/gis/crossings.hpp"
#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/io/gis/site_content.hpp"
#include "wayfield/io/gis/zone_placing.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

constexpr double kWidestArea = 100'000;  // m; at its edge, the frame's scale is out by 0.003%
constexpr double kHighestLatitude = 88;
constexpr double kLeastSize = 1;  // m^2

using Notes = std::vector<std::string>;

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

[[noreturn]] void refuse_as_empty(std::string_view what, const ShapeList& shapes) {
  throw InputError(fmt::format("{}: there is {}", what,
                               shapes.flat_shapes() > 0
                                   ? "no polygon, but only points or straight lines, which enclose nothing"
                                   : "no shape with coordinates"));
}

/// The polygons, or without any the closed lines, or else the open ones.
Area outlines_in(const ShapeList& shapes, std::string_view role, Notes& notes) {
  const std::array kinds{&shapes.polygons(), &shapes.closed_lines(), &shapes.open_lines()};
  const auto best = std::ranges::find_if_not(kinds, &Area::empty);
  if (best == kinds.end()) refuse_as_empty(fmt::format("the {} is empty", role), shapes);
  std::size_t others = shapes.flat_shapes();
  for (auto kind = best + 1; kind != kinds.end(); ++kind) others += (*kind)->size();
  if (others > 0) {
    notes.push_back(fmt::format("The file of the {} also holds {}, left out.", role,
                                counted(others, "point or line", "points or lines")));
  }
  return **best;
}

/// Here a line counts even beside a polygon, as it may be a zone's outline.
Area zones_in(const ShapeList& shapes, Notes& notes) {
  Area zones;
  for (const Area* kind : {&shapes.polygons(), &shapes.closed_lines(), &shapes.open_lines()}) {
    zones.insert(zones.end(), kind->begin(), kind->end());
  }
  if (zones.empty()) refuse_as_empty("no zone can be read", shapes);
  if (!shapes.open_lines().empty()) {
    notes.push_back(fmt::format("The file of no-fly zones holds {}, closed to make a zone.",
                                counted(shapes.open_lines().size(), "open line", "open lines, each")));
  }
  if (shapes.flat_shapes() > 0) {
    notes.push_back(
        fmt::format("The file of no-fly zones holds {}, NOT avoided: a zone needs an outline.",
                    counted(shapes.flat_shapes(), "point or straight line", "points or straight lines")));
  }
  if (shapes.empty_features() > 0) {
    notes.push_back(fmt::format("The file of no-fly zones holds {} without a shape, NOT avoided.",
                                counted(shapes.empty_features(), "feature", "features")));
  }
  return zones;
}

void require_feature(const SiteContent& content, std::optional<int> feature) {
  const int count = content.shapes.features();
  if (count == 0 && content.plan) {
    throw InputError(
        "the area is empty: the plan has no survey or structure scan whose polygon could be used");
  }
  if (feature && count > 0 && (*feature < 0 || *feature >= count)) {
    throw InputError(fmt::format("there is no feature {}: the file has {}, counted from 0", *feature,
                                 counted(count, "feature", "features")));
  }
}

/// `choices` is the number of features that the area is made of.
LocalFrame frame_round(const Area& degrees, int choices) {
  const Box bounds = bounds_of(degrees);
  const Vec2 centre = between(bounds.low, bounds.high, 0.5);
  const Vec2 lengths = degree_lengths_at(centre.y);
  const double span =
      std::max(lengths.x * (bounds.high.x - bounds.low.x), lengths.y * (bounds.high.y - bounds.low.y));
  if (span > kWidestArea) {
    throw InputError(fmt::format("the area spans {:.0f} km, but may span {} km at most: {}",
                                 std::ceil(span / 1000), kWidestArea / 1000,
                                 choices > 1
                                     ? fmt::format("choose one of the {} features with --feature", choices)
                                     : "a corner may be mistyped, or not in degrees"));
  }
  if (std::abs(centre.y) > kHighestLatitude) {
    throw InputError(
        fmt::format("the area is at latitude {:.2f}, but must be within {}° of the equator: "
                    "latitude and longitude may be swapped",
                    centre.y, kHighestLatitude));
  }
  return LocalFrame({.latitude = centre.y, .longitude = longitude_near(centre.x, 0)});
}

Fences fences_of(const StationPlan& plan, const LocalFrame& frame) {
  Fences fences;
  fences.no_fly = placed_zones(plan.exclusions, "keep-out zone", frame, fences.notes);
  // Autopilots differ on whether one inclusion zone must hold the aircraft, or all. What they share suits
  // both.
  for (const Region& inclusion : plan.inclusions) {
    const Area placed = placed_zones({inclusion}, "part of an inclusion fence", frame, fences.notes);
    fences.fence = fences.fence.empty() ? placed : overlap_of(fences.fence, placed);
    if (fences.fence.empty()) {
      throw InputError(
          "the inclusion fences share no ground, but ArduPilot keeps an aircraft inside all of them");
    }
  }
  if (plan.inclusions.size() > 1) {
    fences.notes.push_back(
        fmt::format("The plan has {} inclusion fences, and the flight stays inside all of them.",
                    plan.inclusions.size()));
  }
  return fences;
}

OwnPlan own_plan_of(const StationPlan& plan, const LocalFrame& frame) {
  OwnPlan own{.home_elevation = plan.home_elevation, .fences = fences_of(plan, frame)};
  if (plan.home) own.home = placed_point(*plan.home, "the plan's home", frame);
  own.ends = ends_of(plan.items, own.notes);
  for (std::vector<MissionItem>* end : {&own.ends.takeoff, &own.ends.landing}) {
    for (MissionItem& item : *end) {
      if (item.position) item.position = placed_point(*item.position, "the plan's takeoff or landing", frame);
    }
  }
  return own;
}

Site read_site(const std::filesystem::path& path, std::optional<int> feature) {
  const SiteContent content = read_site_content(path, feature);
  require_feature(content, feature);
  Site site{.features = content.shapes.features(), .notes = content.shapes.notes};
  Area degrees = outlines_in(content.shapes, "area", site.notes);
  const double meridian = degrees[0].outline[0].x;
  for (Region& region : degrees) region = unwrapped(std::move(region), meridian);
  site.frame = frame_round(degrees, feature ? 1 : site.features);
  require_few_crossings(degrees);
  site.area = united(local_from_degrees(degrees, site.frame));
  if (size_of(site.area) < kLeastSize) {
    throw InputError(fmt::format("the area is empty: its outline encloses less than {} m²", kLeastSize));
  }
  if (content.plan) site.plan = own_plan_of(*content.plan, site.frame);
  return site;
}

enum class Side { kOutside, kInside };

Fences read_fences(const std::filesystem::path& path, Side side, const LocalFrame& frame) {
  const SiteContent content = read_site_content(path);
  if (content.plan) {
    if (content.plan->inclusions.empty() && content.plan->exclusions.empty())
      throw InputError("the plan has no fence");
    return fences_of(*content.plan, frame);
  }
  Fences fences{.notes = content.shapes.notes};
  if (side == Side::kOutside) {
    fences.no_fly = placed_zones(zones_in(content.shapes, fences.notes), "no-fly zone", frame, fences.notes);
  } else {
    fences.fence =
        placed_zones(outlines_in(content.shapes, "fence", fences.notes), "fence", frame, fences.notes);
  }
  if (fences.no_fly.empty() && fences.fence.empty()) throw InputError("the outlines enclose no ground");
  return fences;
}

}  // namespace

Site load_site(const std::filesystem::path& path, std::optional<int> feature) {
  return at_place({path}, [&] { return read_site(path, feature); });
}

Fences load_no_fly(const std::filesystem::path& path, const LocalFrame& frame) {
  return at_place({path}, [&] { return read_fences(path, Side::kOutside, frame); });
}

Fences load_fence(const std::filesystem::path& path, const LocalFrame& frame) {
  return at_place({path}, [&] { return read_fences(path, Side::kInside, frame); });
}

OwnPlan load_own_plan(const std::filesystem::path& path, const LocalFrame& frame) {
  return at_place({path}, [&] {
    const SiteContent content = read_site_content(path);
    if (!content.plan) throw InputError("this holds shapes, but must be a .plan or a QGC WPL 110 mission");
    return own_plan_of(*content.plan, frame);
  });
}

}  // namespace wayfield
