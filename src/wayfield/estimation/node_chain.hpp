#pragma once

#include "wayfield/estimation/keyframes.hpp"
#include "wayfield/estimation/pose_graph.hpp"

namespace wayfield {

/// How far off a pose may be, after this much driving.
struct PoseDrift {
  static constexpr double kPerMetre = 0.03;
  static constexpr double kVeerPerMetre = 0.001;  ///< rad

  explicit PoseDrift(double way)
      : position(0.15 + kPerMetre * way * (1 + kVeerPerMetre * way)),
        heading(std::min(0.03 + kVeerPerMetre * way, 0.45)) {}

  double position;
  double heading;
};

/// Roughly what a scan saw, in the robot's frame. Two visits that face each other share more than two that
/// stand back to back.
struct Sight {
  explicit Sight(const SurfacePoints& points) {
    const std::vector<Vec2> some = points.sample(32);
    const auto count = static_cast<double>(some.size());
    for (const Vec2 point : some) middle = middle + point / count;
    for (const Vec2 point : some) radius += distance(point, middle) / count;
  }

  Vec2 middle;
  double radius = 0;
};

/// The keyframes that are a pose graph's nodes, and what the tracker says of the steps between them.
class NodeChain {
 public:
  static constexpr double kNodeDistance = 2;  ///< m
  /// No edge is held more firmly.
  static constexpr double kLeastPositionError = 0.02;  ///< m
  static constexpr double kLeastHeadingError = 0.004;  ///< rad

  /// The keyframes must outlive it.
  explicit NodeChain(std::span<const Keyframe> keyframes);

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  /// The index of each node's keyframe.
  [[nodiscard]] std::span<const std::size_t> nodes() const { return nodes_; }
  [[nodiscard]] const Pose2& tracked(int node) const { return keyframes_[nodes_[node]].pose; }
  [[nodiscard]] const Sight& sight(int node) const { return sights_[node]; }
  /// The keyframes within `each_side` of a node, up to any break.
  [[nodiscard]] std::span<const Keyframe> stretch_round(int node, std::size_t each_side) const;
  /// What one in every `stride` of them saw, in that node's frame.
  [[nodiscard]] SurfaceMap surfaces_round(int node, std::size_t each_side, std::size_t stride) const;
  /// From the node before.
  [[nodiscard]] PoseGraph::Edge step_to(int node) const;

  /// How much drift an edge can hide, as metres of driving.
  static double length_of(const Information& information, double driven);

 private:
  [[nodiscard]] Pose2 dispute_at(int node) const;

  std::span<const Keyframe> keyframes_;
  std::vector<std::size_t> nodes_;
  std::vector<Sight> sights_;
  double usual_position_dispute_ = 0;
  double usual_heading_dispute_ = 0;
};

}  // namespace wayfield
