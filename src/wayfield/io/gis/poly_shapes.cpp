#include "wayfield/io/file_error.hpp"
#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/io/gis/number_rows.hpp"
#include "wayfield/io/gis/shape_formats.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {

void read_poly(std::string_view text, const std::filesystem::path& path, ShapeList& shapes) {
  Polygon ring;
  for_each_row(text, path, [&](const std::vector<std::string_view>& row) {
    if (row.size() < 2 || row.size() > 3) {
      throw InputError("a line must hold a latitude and a longitude, with decimal points");
    }
    ring.push_back(degrees_of({parse_finite("the latitude", row[0]), parse_finite("the longitude", row[1])}));
    require_degrees(ring.back());
    ShapeList::require_corner_count(ring.size());
  });
  // A fence file starts with the place to return to, and a closed ring follows.
  if (ring.size() > 4 && ring[1] == ring.back()) ring.erase(ring.begin());
  shapes.add_feature([&] { shapes.add_polygon({ring}); });
}

}  // namespace wayfield
