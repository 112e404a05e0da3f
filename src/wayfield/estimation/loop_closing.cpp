#include "wayfield/estimation/loop_closing.hpp"

#include <ranges>

#include "wayfield/estimation/loop_finding.hpp"

namespace wayfield {
namespace {

/// Nodes that the graph already joins by a shorter way need no loop.
constexpr double kShortestLoop = 12;  // m
constexpr double kLongestWay = 1200;  // m
/// Keyframes. A closer loop would only repeat what the tracker made of the same scans.
constexpr std::size_t kLeastGap = 60;
constexpr double kDriftPerStride = 10;  // m
constexpr int kViewPerStride = 2;
/// A wider search, or a larger correction, is more often wrong and needs more proof.
constexpr double kSmallCorrection = 0.3;  // m
constexpr double kLargeCorrection = 2;    // m
constexpr double kProof = 0.7;
constexpr int kPatience = 12;  // nodes

class LoopCloser {
 public:
  explicit LoopCloser(std::span<const Keyframe> keyframes) : chain_(keyframes), nodes_(chain_.nodes()) {}

  std::vector<Loop> close(std::vector<Pose2>& poses, const OnProgress& on_progress) {
    const int count = chain_.size();
    graph_.add_pose(chain_.tracked(0));
    std::vector<int> untied;
    for (int node = 1; node < count; ++node) {
      const PoseGraph::Edge step = chain_.step_to(node);
      graph_.add_pose(composed(graph_.poses().back(), step.step));
      graph_.add_edge(step);
      if (!look_for_loops(node)) untied.push_back(node);
      on_progress(0.8 * node / count);
    }
    graph_.relax();
    if (closed_large_loop_) {
      // Narrower searches can now find the loops that the wide ones missed.
      for (const int node : untied) {
        look_for_loops(node);
        on_progress(0.8 + 0.2 * node / count);
      }
      graph_.relax();
    }
    poses = carried_along(poses, nodes_, graph_.poses());
    std::vector<Loop> loops;
    for (const PoseGraph::Edge& edge : graph_.edges()) {
      if (edge.may_be_wrong) loops.push_back({nodes_[edge.from], nodes_[edge.to]});
    }
    return loops;
  }

 private:
  /// No shorter than the truth. Far nodes are measured afresh only now and then, as that takes the whole
  /// graph.
  std::vector<double> ways_from(int node) {
    constexpr int kNodesPerSurvey = 16;
    constexpr double kNearWay = 60;  // m
    if (surveyed_ < 0 || std::abs(node - surveyed_) >= kNodesPerSurvey)
      far_ways_ = graph_.ways_from(surveyed_ = node, kLongestWay);
    std::vector<double> ways = graph_.ways_from(node, kNearWay);
    if (ways[surveyed_] == kNearWay) far_ways_ = graph_.ways_from(surveyed_ = node, kLongestWay);
    const double to_surveyed = ways[surveyed_];
    for (std::size_t i = 0; i < far_ways_.size(); ++i) {
      if (ways[i] == kNearWay) ways[i] = std::min(far_ways_[i] + to_surveyed, kLongestWay);
    }
    return ways;
  }

  /// The nearest node of each earlier visit that the graph joins only by a long way, loosest first.
  [[nodiscard]] std::vector<int> visits_near(int node, std::span<const double> ways) const {
    const auto gap_to = [&](int other) {
      return distance(composed(graph_.poses()[other], {chain_.sight(other).middle}).position,
                      composed(graph_.poses()[node], {chain_.sight(node).middle}).position);
    };
    std::vector<int> visits;
    bool in_visit = false;
    for (int other = 0; other < node && nodes_[other] + kLeastGap < nodes_[node]; ++other) {
      const bool near =
          ways[other] > shortest_loop(node) + gap_to(other) &&
          gap_to(other) < std::max(std::min(chain_.sight(node).radius, chain_.sight(other).radius), 2.0) +
                              PoseDrift(ways[other]).position;
      if (near && !in_visit) visits.push_back(other);
      if (near && gap_to(other) < gap_to(visits.back())) visits.back() = other;
      in_visit = near;
    }
    std::ranges::stable_sort(visits, std::greater(), [&](int other) { return ways[other]; });
    return visits;
  }

  bool look_for_loops(int node) {
    std::vector<double> ways = ways_from(node);
    std::vector<int> visits = visits_near(node, ways);
    if (visits.empty()) return false;
    // A wide search is dear, so it takes a wider view and is made less often, unless a loop awaits a witness.
    const int stride = 1 + static_cast<int>(drift_over(ways[visits.front()]).position / kDriftPerStride);
    std::erase_if(waiting_, [&](const Claim& old) { return std::abs(node - old.loop.to) > kPatience; });
    const bool awaited = !waiting_.empty() && std::abs(node - waiting_.back().loop.to) <= 2;
    if (!awaited && node % stride != 0) return false;
    // The loosest has the most to gain, and the tightest is the likeliest to be recognised.
    if (visits.size() > 2) visits = {visits.back(), visits.front()};

    const SurfacePoints view = view_from(chain_, node, kViewKeyframes + kViewPerStride * stride);
    bool tied = false;
    for (const int visit : visits) {
      if (tied) ways = ways_from(node);
      if (ways[visit] < shortest_loop(node)) continue;
      const std::optional<Claim> claim =
          claim_of(chain_, graph_.poses(), visit, node, view, drift_over(ways[visit]));
      if (claim && take(*claim)) tied = true;
    }
    failures_ = tied ? 0 : failures_ + 1;
    return tied;
  }

  /// If it keeps failing to recognise places that should be near, it has drifted further than is usual.
  [[nodiscard]] PoseDrift drift_over(double way) const {
    return PoseDrift(std::max(way, std::min(way * std::min(1 + failures_ / 6.0, 3.0), kLongestWay / 2)));
  }

  [[nodiscard]] double shortest_loop(int node) const {
    return std::max(kShortestLoop, 2 * chain_.sight(node).radius);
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
    for (const PoseGraph::Edge& edge : agreeing) graph_.add_edge(edge);
    graph_.relax();
    waiting_.clear();
    surveyed_ = -1;
    closed_large_loop_ |= large;
    return true;
  }

  NodeChain chain_;
  std::span<const std::size_t> nodes_;
  PoseGraph graph_;
  std::vector<Claim> waiting_;
  int failures_ = 0;  ///< Nodes in a row that were near an earlier visit, but not tied to it.
  bool closed_large_loop_ = false;
  int surveyed_ = -1;  ///< The node that the far ways are from.
  std::vector<double> far_ways_;
};

}  // namespace

std::vector<Loop> close_loops(std::span<const Keyframe> keyframes, std::vector<Pose2>& poses,
                              const OnProgress& on_progress) {
  return LoopCloser(keyframes).close(poses, on_progress);
}

}  // namespace wayfield
