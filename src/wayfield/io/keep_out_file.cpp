#include "wayfield/io/keep_out_file.hpp"

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/map_file.hpp"

namespace wayfield {

void add_keep_out(OccupancyGrid& map, const std::filesystem::path& mask, bool allow_unknown) {
  const OccupancyGrid zones = load_map(mask);
  if (allow_unknown) at_place({mask}, [&] { map.grow_to_hold_zones(zones); });
  map.keep_out(zones);
}

}  // namespace wayfield
