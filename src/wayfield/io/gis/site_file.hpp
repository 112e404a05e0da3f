#pragma once

#include <filesystem>
#include <string>

#include "wayfield/core/area.hpp"
#include "wayfield/io/gis/local_frame.hpp"
#include "wayfield/survey/mission_item.hpp"

// Each function throws an InputError that names the file and the cause.
namespace wayfield {

struct Fences {
  Area no_fly{};
  Area fence{};                      ///< To stay inside; it may be empty.
  std::vector<std::string> notes{};  ///< What the file holds and was left out or assumed. Show the pilot.
};

/// What a ground station's plan holds beside its survey.
struct OwnPlan {
  std::optional<Vec2> home{};
  std::optional<double> home_elevation{};  ///< m above sea level
  OwnEnds ends{};
  Fences fences{};
  std::vector<std::string> notes{};  ///< As those of the fences, about the two ends.
};

struct Site {
  LocalFrame frame{};  ///< Centred on the area.
  Area area{};
  int features = 0;                  ///< In the file.
  OwnPlan plan{};                    ///< Empty unless the file is a .plan.
  std::vector<std::string> notes{};  ///< As those of the fences, about the area.
};

/// GeoJSON, KML, KMZ, a Shapefile (zipped too), a GeoPackage, a .plan or a .poly. `feature` counts from 0 in
/// file order; without it, all of them make one area.
Site load_site(const std::filesystem::path& path, std::optional<int> feature = {});

/// Every shape in the file is a zone, but a .plan's fences keep their own meaning.
Fences load_no_fly(const std::filesystem::path& path, const LocalFrame& frame);

/// Every shape in the file is to stay inside, but a .plan's fences keep their own meaning.
Fences load_fence(const std::filesystem::path& path, const LocalFrame& frame);

/// A .plan, or a QGC WPL 110 file.
OwnPlan load_own_plan(const std::filesystem::path& path, const LocalFrame& frame);

}  // namespace wayfield
