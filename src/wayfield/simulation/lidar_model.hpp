#pragma once

#include "wayfield/core/random.hpp"
#include "wayfield/simulation/true_world.hpp"

namespace wayfield {

/// A planar lidar that takes all its beams at one instant. The world must outlive it.
class LidarModel {
 public:
  LidarModel(const TrueWorld& world, const Lidar& lidar, double dropout_share, const Random& random);

  /// The scan lasts until the next call.
  const Scan& scan(double time, const Pose2& pose);

 private:
  void see_cells(const TrueWorld::Cells& cells, const Pose2& pose);
  /// These two take shapes in the vehicle's frame.
  void see_side(Segment side);
  void see_disc(Vec2 centre, double radius);
  template <typename Visit>
  void for_each_beam_near(double bearing, double half_angle, Visit visit) const;
  float measured(double range);

  const TrueWorld& world_;
  Lidar lidar_;
  double dropout_share_;
  Random random_;
  Scan scan_;
  std::vector<Vec2> beams_;  ///< Unit vectors in the vehicle's frame.
  std::vector<Vec2> beams_in_grid_;
  std::vector<double> true_ranges_;
};

}  // namespace wayfield
