#pragma once

#include <functional>
#include <vector>

#include "wayfield/estimation/information.hpp"

namespace wayfield {

/// Poses, and measurements of one from another. The first pose stays where it is.
class PoseGraph {
 public:
  struct Edge {
    int from;
    int to;
    Pose2 step;               ///< `to` as seen from `from`.
    Information information;  ///< Along the axes of `from`.
    bool may_be_wrong = false;
    double length = 0;  ///< How much drift it can hide, as metres of driving.
  };

  int add_pose(const Pose2& pose);
  void add_edge(const Edge& edge);

  [[nodiscard]] const std::vector<Pose2>& poses() const { return poses_; }
  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  /// The shortest way from one pose to each, by the edges' lengths; `longest` for those further off.
  /// No way leads to a pose that is shut.
  [[nodiscard]] std::vector<double> ways_from(int pose, double longest,
                                              const std::function<bool(int)>& is_shut = {}) const;

  /// Moves the poses to the least squared error. A doubtful edge counts less, the more the rest disagree.
  void relax() { relax(0, static_cast<int>(poses_.size())); }
  /// The same for the poses from `first` up to `end`, while the others stay.
  void relax(int first, int end);

 private:
  /// An edge as seen from one of its ends.
  struct Link {
    int other;
    float length;
  };

  std::vector<Pose2> poses_;
  std::vector<Edge> edges_;
  std::vector<std::vector<Link>> links_at_;
};

}  // namespace wayfield
