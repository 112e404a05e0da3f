#pragma once

#include "wayfield/estimation/node_chain.hpp"

namespace wayfield {

/// Whether the scans round a loop's end see through what stands round its start, far more than either visit
/// sees through itself. Two streets of one width fit each other well, but their doorways and bins differ.
bool is_denied(const NodeChain& chain, const PoseGraph::Edge& loop);

}  // namespace wayfield
