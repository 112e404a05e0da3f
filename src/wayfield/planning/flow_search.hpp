#pragma once

#include "wayfield/core/random.hpp"
#include "wayfield/planning/flow.hpp"

namespace wayfield {

/// The stages of Baziyad et al. (2026) that follow the field: the strong flow, samples in it, and the
/// cheapest way through them. All in the grid frame. The field and the flow must outlive it.
class FlowSearch {
 public:
  struct Ends {
    Vec2 start;
    int start_leaf;
  };

  FlowSearch(const DistanceField& field, const Flow& flow, Ends ends, double safe_radius,
             double preferred_radius);

  /// Takes about `count` samples. Empty if they do not join start and goal.
  [[nodiscard]] Polyline through_samples(int count, int& expanded_nodes);

  /// These two go through the centres of cells. A drop takes each face as often as the flow does.
  [[nodiscard]] Polyline way_of_a_drop(Random& random) const;
  /// Of the ways that a drop could take. A narrow short cut carries too little flow to be sampled.
  [[nodiscard]] Polyline shortest_way_downstream(int& expanded_nodes) const;

  /// Length, closeness to obstacles and deviation from the flow, in cells.
  [[nodiscard]] double cost_of(Segment segment) const;
  [[nodiscard]] double cost_of(std::span<const Vec2> line) const;

  /// With the pressure and the streamlines of a flow on the same mesh.
  [[nodiscard]] FlowPicture picture(const Flow& shown) const;

 private:
  /// Without `random`, along the strongest flow; -1 if there is no way out.
  [[nodiscard]] int leaf_after(int leaf, Random* random) const;
  [[nodiscard]] Polyline line_through(std::span<const int> leaves) const;
  [[nodiscard]] bool is_strong(int leaf) const { return speeds_[leaf] >= least_strong_speed_; }
  /// One leaf's middle for each equal share of the weight.
  [[nodiscard]] std::vector<Vec2> spread(int count, const std::function<double(int)>& weight_of) const;

  const DistanceField& field_;
  const Flow& flow_;
  Ends ends_;
  double safe_radius_;
  double preferred_radius_;
  std::vector<float> speeds_;
  double least_strong_speed_ = 0;
  std::vector<Vec2> samples_;
};

}  // namespace wayfield
