#pragma once

#include <optional>

#include "wayfield/estimation/surface_map.hpp"

namespace wayfield {

/// In a laser map a wall lies within its cells, and in a drawn one at their faces. A map does not say which
/// it is, and with coarse cells the wrong guess shifts the pose. This learns from the scans whether it was
/// wrong.
class WallDepth {
 public:
  /// `depth` is how far behind the faces the map's surfaces were put.
  explicit WallDepth(double depth) : depth_(depth) {}

  /// `pose` need only be near the truth.
  void learn(const SurfaceMap& surfaces, const SurfacePoints& points, const Pose2& pose);
  /// The points as they are to be matched to those surfaces.
  [[nodiscard]] SurfacePoints adapted(SurfacePoints points) const;

 private:
  [[nodiscard]] SurfacePoints sunk(const SurfacePoints& points) const;

  double depth_;
  std::optional<Pose2> last_view_;
  int views_ = 0;
  double lead_ = 0;  ///< Of the faces, in their usual fit.
};

}  // namespace wayfield
