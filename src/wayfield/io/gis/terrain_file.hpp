#pragma once

#include <filesystem>

#include "wayfield/io/gis/local_frame.hpp"
#include "wayfield/survey/survey.hpp"

namespace wayfield {

struct TerrainFile {
  Terrain terrain;    ///< It reads the file as it is asked, and is for one thread.
  std::string datum;  ///< The vertical datum as the file or its format states it, or that none is stated.
  std::vector<std::string> notes{};  ///< What was assumed. Show the pilot.
};

/// A DEM in any coordinate system. Throws an InputError that names the file and the cause.
TerrainFile load_terrain(const std::filesystem::path& path, const LocalFrame& frame);

}  // namespace wayfield
