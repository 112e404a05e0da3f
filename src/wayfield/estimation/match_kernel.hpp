#pragma once

#include "wayfield/estimation/information.hpp"
#include "wayfield/estimation/surface_map.hpp"

namespace wayfield {

/// One Gauss-Newton step's sums, with each point counting as a measurement of unit variance.
struct MatchSums {
  Information information;
  Pose2 pull;          ///< Toward a better pose.
  double fit = 0;      ///< The number of points on a surface; one that is kFitScale off counts as half.
  double support = 0;  ///< The same, but a surface that was seldom hit counts less.
};

inline constexpr double kFitScale = 0.08;  // m

/// The ground and people are seldom hit twice in one place, so a surface counts fully only after several
/// scans.
enum class Trust : std::uint8_t {
  kEager,  ///< Until then it counts less.
  kWary,   ///< At first it does not count at all, so that no crowd can drag the pose along.
};

/// Points, each with the surface point that is nearest to it. From one step of a match to the next most stay
/// in their cells, and are not looked up again. The map and the points must outlive it, unchanged.
struct Pairing {
  /// Places are from the anchor's corner.
  struct Block {
    std::int32_t cell_x[SurfacePoints::kBlock], cell_y[SurfacePoints::kBlock];
    float x[SurfacePoints::kBlock], y[SurfacePoints::kBlock];
    float normal_x[SurfacePoints::kBlock], normal_y[SurfacePoints::kBlock], scans[SurfacePoints::kBlock];
  };

  /// `near` is about where the robot is.
  Pairing(const SurfaceMap& surfaces, const SurfacePoints& scan, Vec2 near);

  const SurfaceMap& map;
  const SurfacePoints& points;
  Cell anchor;
  std::vector<Block> blocks;
};

/// A point that is `tolerance` from its surface has a quarter of the weight.
MatchSums match_sums(Pairing& pairing, const Pose2& pose, double tolerance, Trust trust);

}  // namespace wayfield
