#pragma once

#include "wayfield/estimation/node_chain.hpp"

namespace wayfield {

/// A few hundred points of what the keyframes within `each_side` of a node saw, in that node's frame.
SurfacePoints view_from(const NodeChain& chain, int node, std::size_t each_side);

/// That a node stands in the place of an earlier visit.
struct Claim {
  PoseGraph::Edge loop;
  double lead;  ///< Over the best other pose, as a share of its own fit.
};

/// Keyframes to each side that make up the narrowest view.
inline constexpr int kViewKeyframes = 4;

/// Looks for a node's view round a visit, within the drift of where the graph's `poses` put it.
std::optional<Claim> claim_of(const NodeChain& chain, std::span<const Pose2> poses, int visit, int node,
                              const SurfacePoints& view, const PoseDrift& drift);

}  // namespace wayfield
