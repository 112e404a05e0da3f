#pragma once

#include "wayfield/core/polyline.hpp"
#include "wayfield/maps/distance_field.hpp"
#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// Everything solid in a scenario, which must outlive it.
class TrueWorld {
 public:
  struct Cells {
    GridFrame frame;
    DistanceField field;
  };

  explicit TrueWorld(const Scenario& scenario);
  TrueWorld(std::span<const Polygon> polygons, std::span<const LoopingMover> movers);
  TrueWorld(const TrueWorld&) = delete;
  TrueWorld& operator=(const TrueWorld&) = delete;

  [[nodiscard]] const std::optional<Cells>& cells() const { return cells_; }
  [[nodiscard]] std::span<const Polygon> polygons() const { return polygons_; }
  [[nodiscard]] const Box& polygon_bounds(std::size_t index) const { return polygon_bounds_[index]; }
  [[nodiscard]] std::size_t mover_count() const { return loops_.size(); }
  [[nodiscard]] Mover mover_at(std::size_t index, double time) const;
  [[nodiscard]] std::vector<Mover> movers_at(double time) const;

 private:
  std::span<const Polygon> polygons_;
  std::span<const LoopingMover> movers_;
  std::optional<Cells> cells_;
  std::vector<Box> polygon_bounds_;
  std::vector<Polyline> closed_loops_;
  std::vector<MeasuredPolyline> loops_;  ///< Of closed_loops_.
};

}  // namespace wayfield
