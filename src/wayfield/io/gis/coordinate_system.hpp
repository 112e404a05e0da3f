#pragma once

#include <optional>

#include "wayfield/io/gis/gdal.hpp"
#include "wayfield/io/gis/shape_list.hpp"

namespace wayfield {

/// Empty if the text is no WKT. Unlike GDAL's other readers of a system, it follows no name or address.
GdalHandle system_in_wkt(std::string_view text);

/// A file's coordinates, easting or longitude first, and the way between them and degrees on WGS 84.
/// It is for use within a GdalScope. Each function throws an InputError that names the cause.
class CoordinateSystem {
 public:
  explicit CoordinateSystem(OGRSpatialReferenceH system);
  /// Nothing if there is no such code, or the text is no WKT.
  static std::optional<CoordinateSystem> from_epsg(int code);
  static std::optional<CoordinateSystem> from_wkt(std::string_view text);

  [[nodiscard]] std::string name() const;
  /// What the pilot must know if no shift from the file's datum to WGS 84 is known.
  [[nodiscard]] const std::optional<std::string>& caveat() const { return caveat_; }

  /// Counts a layer, calls `read`, and turns what it adds to the shapes into degrees.
  void read_into(ShapeList& shapes, const std::function<void()>& read) const;
  /// Nothing where the system does not reach.
  [[nodiscard]] std::optional<Vec2> file_from_degrees(Vec2 degrees) const;

 private:
  [[nodiscard]] Vec2 degrees_from_file(Vec2 point) const;

  GdalHandle system_;
  GdalHandle to_degrees_;
  mutable GdalHandle from_degrees_;  ///< Made on first use.
  std::optional<Box> meant_for_;     ///< In degrees.
  std::optional<std::string> caveat_;
};

}  // namespace wayfield
