#pragma once

#include <functional>
#include <optional>
#include <string>

#include "wayfield/core/area.hpp"

namespace wayfield {

/// Gathers the shapes of a file in degrees (see degrees.hpp) as a reader meets them.
class ShapeList {
 public:
  static constexpr std::size_t kMaxCorners = 1'000'000;
  static constexpr int kMaxFeatures = 20'000'000;
  static constexpr std::size_t kMaxLayers = 250;

  /// With `only`, it takes the shapes of that feature alone.
  explicit ShapeList(std::optional<int> only = {}) : only_(only) {}

  /// These let a reader refuse what passes a limit before it reads all of that.
  static void require_corner_count(std::size_t count);
  static void require_layer_count(std::size_t count);
  void require_room_for_features(std::int64_t count) const;

  void count_layer() { require_layer_count(++layers_); }
  /// Counts a feature, and calls `read` if it is wanted. An InputError gains the feature's number.
  void add_feature(const std::function<void()>& read);
  /// The rings are the outline and then its holes.
  void add_polygon(std::vector<Polygon> rings);
  /// A line of one corner is a point.
  void add_line(Polyline line);

  [[nodiscard]] int features() const { return features_; }
  [[nodiscard]] const Area& polygons() const { return polygons_; }
  /// What lines enclose that end where they start, and what the others would.
  [[nodiscard]] const Area& closed_lines() const { return closed_lines_; }
  [[nodiscard]] const Area& open_lines() const { return open_lines_; }
  /// Points and straight lines.
  [[nodiscard]] std::size_t flat_shapes() const { return flat_shapes_; }
  [[nodiscard]] std::size_t empty_features() const { return empty_features_; }

  /// Turns what is added into degrees, unless it is empty.
  std::function<Region(const Region&)> degrees_from_file{};
  std::vector<std::string> notes{};

 private:
  void add(std::vector<Polygon> rings, Area& kind);

  std::optional<int> only_;
  int features_ = 0;
  std::size_t layers_ = 0;
  std::size_t corners_ = 0;
  std::size_t flat_shapes_ = 0;
  std::size_t empty_features_ = 0;
  Area polygons_;
  Area closed_lines_;
  Area open_lines_;
};

}  // namespace wayfield
