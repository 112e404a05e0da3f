#include "wayfield/estimation/loop_closing.hpp"

#include <ranges>

#include "wayfield/estimation/loop_check.hpp"
#include "wayfield/estimation/loop_finding.hpp"
#include "wayfield/estimation/visit_finder.hpp"

namespace wayfield {
namespace {

constexpr double kDriftPerStride = 10;  // m
constexpr int kViewPerStride = 2;
/// A wider search, or a larger correction, is more often wrong and needs more proof.
constexpr double kSmallCorrection = 0.3;  // m
constexpr double kLargeCorrection = 2;    // m
constexpr double kProof = 0.7;
constexpr int kPatience = 12;  // nodes
/// A small correction moves only this many nodes to each side, unless the map has grown much since all
/// moved.
constexpr int kRelaxedNodes = 400;

class LoopCloser {
 public:
  explicit LoopCloser(std::span<const Keyframe> keyframes) : chain_(keyframes) {}

  std::vector<Loop> close(std::vector<Pose2>& poses, const OnProgress& on_progress) {
    const int count = chain_.size();
    graph_.add_pose(chain_.tracked(0));
    finder_.stand_at(0);
    finder_.offer();
    std::vector<int> untied;
    for (int node = 1; node < count; ++node) {
      const PoseGraph::Edge step = chain_.step_to(node);
      graph_.add_pose(composed(graph_.poses().back(), step.step));
      graph_.add_edge(step);
      if (!look_for_loops(node)) untied.push_back(node);
      finder_.offer();
      on_progress(0.8 * node / count);
    }
    graph_.relax();
    if (closed_large_loop_) {
      finder_.refresh();
      // Narrower searches can now find the loops that the wide ones missed.
      for (const int node : untied) {
        look_for_loops(node);
        on_progress(0.8 + 0.2 * node / count);
      }
      graph_.relax();
    }
    const std::span<const std::size_t> nodes = chain_.nodes();
    poses = carried_along(poses, nodes, graph_.poses());
    std::vector<Loop> loops;
    for (const PoseGraph::Edge& edge : graph_.edges()) {
      if (edge.may_be_wrong) loops.push_back({nodes[edge.from], nodes[edge.to]});
    }
    return loops;
  }

 private:
  bool look_for_loops(int node) {
    finder_.stand_at(node);
    std::vector<int> visits = finder_.visits();
    if (visits.empty()) return false;
    // A wide search is dear, so it takes a wider view and is made less often, unless a loop awaits a witness.
    const int stride = 1 + static_cast<int>(drift_to(visits.front()).position / kDriftPerStride);
    std::erase_if(waiting_, [&](const Claim& old) { return std::abs(node - old.loop.to) > kPatience; });
    const bool awaited = !waiting_.empty() && std::abs(node - waiting_.back().loop.to) <= 2;
    if (!awaited && node % stride != 0) return false;
    // The loosest has the most to gain, and the tightest is the likeliest to be recognised.
    if (visits.size() > 2) visits = {visits.back(), visits.front()};

    const SurfacePoints view = view_from(chain_, node, kViewKeyframes + kViewPerStride * stride);
    bool tied = false;
    for (const int visit : visits) {
      if (tied) finder_.stand_at(node);
      if (finder_.way_to(visit) < finder_.shortest_loop()) continue;
      const std::optional<Claim> claim = claim_of(chain_, graph_.poses(), visit, node, view, drift_to(visit));
      if (claim && take(*claim)) tied = true;
    }
    failures_ = tied ? 0 : failures_ + 1;
    return tied;
  }

  /// If it keeps failing to recognise places that should be near, it has drifted further than is usual.
  [[nodiscard]] PoseDrift drift_to(int visit) const {
    const double way = finder_.way_to(visit);
    return PoseDrift(
        std::max(way, std::min(way * std::min(1 + failures_ / 6.0, 3.0), VisitFinder::kLongestWay / 2)));
  }

  /// Where the loop says that `node` is, by way of the steps since the loop's own end.
  [[nodiscard]] Pose2 pose_by(const PoseGraph::Edge& loop, int node) const {
    const std::vector<Pose2>& poses = graph_.poses();
    return composed(composed(poses[loop.from], loop.step), relative_to(poses[loop.to], poses[node]));
  }

  /// A loop that would move the robot far waits until other nodes agree.
  bool take(const Claim& claim) {
    const int node = claim.loop.to;
    const Pose2 pose = pose_by(claim.loop, node);
    if (is_near(pose, graph_.poses()[node], kSmallCorrection, kSmallCorrection / 5)) {
      graph_.add_edge(claim.loop);
      return true;
    }
    waiting_.push_back(claim);
    std::vector<PoseGraph::Edge> agreeing;
    double proof = 0;
    for (const auto& [loop, lead] : waiting_ | std::views::reverse) {
      const PoseDrift drift(2 * NodeChain::kNodeDistance * std::abs(node - loop.to));
      if ((!agreeing.empty() && loop.to == agreeing.back().to) ||
          !is_near(pose_by(loop, node), pose, drift.position + 0.1, drift.heading)) {
        continue;
      }
      agreeing.push_back(loop);
      proof += lead;
    }
    const bool large = distance(pose.position, graph_.poses()[node].position) > kLargeCorrection;
    if (agreeing.size() < (large ? 3U : 2U) || proof < (large ? kProof : kProof / 2)) return false;
    if (large && is_denied(chain_, claim.loop)) {
      waiting_.pop_back();
      return false;
    }
    for (const PoseGraph::Edge& edge : agreeing) graph_.add_edge(edge);
    relax_round(node, large);
    waiting_.clear();
    closed_large_loop_ |= large;
    return true;
  }

  void relax_round(int node, bool large) {
    const auto size = static_cast<int>(graph_.poses().size());
    if (large || 2 * finder_.offered() > 3 * offered_when_relaxed_) {
      graph_.relax();
      offered_when_relaxed_ = finder_.offered();
    } else {
      graph_.relax(std::max(node - kRelaxedNodes, 0), std::min(node + kRelaxedNodes, size));
    }
    finder_.refresh();
  }

  NodeChain chain_;
  PoseGraph graph_;
  VisitFinder finder_{chain_, graph_};
  std::size_t offered_when_relaxed_ = 0;
  std::vector<Claim> waiting_;
  int failures_ = 0;  ///< Nodes in a row that were near an earlier visit, but not tied to it.
  bool closed_large_loop_ = false;
};

}  // namespace

std::vector<Loop> close_loops(std::span<const Keyframe> keyframes, std::vector<Pose2>& poses,
                              const OnProgress& on_progress) {
  return LoopCloser(keyframes).close(poses, on_progress);
}

}  // namespace wayfield
