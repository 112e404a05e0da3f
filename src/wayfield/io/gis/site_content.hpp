#pragma once

#include "wayfield/io/gis/station_plan.hpp"

namespace wayfield {

struct SiteContent {
  ShapeList shapes;
  std::optional<StationPlan> plan{};  ///< If the file is a ground station's.
};

/// Any of the formats, told apart by their first bytes. Throws an InputError that names the cause.
SiteContent read_site_content(const std::filesystem::path& path, std::optional<int> feature = {});

}  // namespace wayfield
