#include "wayfield/estimation/loop_closing.hpp"

#include "wayfield/core/motion.hpp"
#include "wayfield/estimation/pose_graph.hpp"
#include "wayfield/estimation/pose_search.hpp"

namespace wayfield {
namespace {

constexpr double kNodeDistance = 2;  // m
constexpr double kNodeTurn = 2;      // rad
/// Keyframes to each side that make up what a node saw, and what it is matched to.
constexpr int kViewKeyframes = 4;
constexpr int kPlaceKeyframes = 16;
/// Nodes that the graph already joins by a shorter way need no loop.
constexpr double kShortestLoop = 12;  // m
constexpr double kLongestWay = 1200;  // m
constexpr double kDriftPerMetre = 0.03;
constexpr double kVeerPerMetre = 0.001;  // rad
constexpr double kLeastLoopFit = 0.27;
/// A wider search, or a larger correction, is more often wrong and needs more proof.
constexpr double kWideSearch = 2;             // m
constexpr double kSmallCorrection = 0.3;      // m
constexpr double kLeastPositionError = 0.02;  // m; of an edge
constexpr double kLeastHeadingError = 0.004;  // rad
constexpr int kPatience = 8;                  // nodes
constexpr double kDriftPerStride = 10;        // m
constexpr int kViewPerStride = 2;
constexpr double kUsualDisputes = 2;
constexpr int kMostVisits = 2;
constexpr std::size_t kMostViewPoints = 400;

/// How far off a pose may be, after this much driving.
struct Drift {
  explicit Drift(double way)
      : position(0.15 + kDriftPerMetre * way * (1 + kVeerPerMetre * way)),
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

double upper_quartile(std::vector<double>& values) {
  const auto quartile = values.begin() + 3 * std::ssize(values) / 4;
  std::ranges::nth_element(values, quartile);
  return *quartile;
}

class LoopCloser {
 public:
  explicit LoopCloser(std::span<const Keyframe> keyframes)
      : keyframes_(keyframes), nodes_(spaced_out(poses_of(keyframes), kNodeDistance, kNodeTurn)) {
    for (const std::size_t keyframe : nodes_) sights_.emplace_back(keyframes[keyframe].points);
    std::vector<double> positions{0};
    std::vector<double> headings{0};
    for (int node = 1; node < std::ssize(nodes_); ++node) {
      positions.push_back(norm(dispute_at(node).position));
      headings.push_back(std::abs(dispute_at(node).heading));
    }
    usual_position_dispute_ = upper_quartile(positions);
    usual_heading_dispute_ = upper_quartile(headings);
  }

  std::vector<Loop> close(std::vector<Pose2>& poses, const OnProgress& on_progress) {
    graph_.add_pose(tracked(0));
    for (int node = 1; node < std::ssize(nodes_); ++node) {
      const PoseGraph::Edge step = step_to(node);
      graph_.add_pose(composed(graph_.poses().back(), step.step));
      graph_.add_edge(step);
      look_for_loops(node);
      on_progress(node / static_cast<double>(nodes_.size()));
    }
    // With the big loops closed, narrower searches find those that the wide ones missed.
    graph_.relax();
    for (int node = 1; node < std::ssize(nodes_); ++node) look_for_loops(node);
    graph_.relax();
    poses = carried_along(poses, nodes_, graph_.poses());
    std::vector<Loop> loops;
    for (const PoseGraph::Edge& edge : graph_.edges()) {
      if (edge.may_be_wrong) loops.push_back({nodes_[edge.from], nodes_[edge.to]});
    }
    return loops;
  }

 private:
  [[nodiscard]] const Pose2& tracked(int node) const { return keyframes_[nodes_[node]].pose; }

  /// By how much the lidar and the wheels disagree over the step to a node.
  [[nodiscard]] Pose2 dispute_at(int node) const {
    return step_between(
        relative_to(keyframes_[nodes_[node - 1]].by_wheels, keyframes_[nodes_[node]].by_wheels),
        relative_to(tracked(node - 1), tracked(node)));
  }

  /// The tracker's step, held as firmly as its weakest scans held it. Where the wheels disagree far more than
  /// usual, either may be wrong: wheels slip, and on a slope the lidar takes the ground for a wall.
  [[nodiscard]] PoseGraph::Edge step_to(int node) const {
    const Information by_wheels = Information::of(0.1, 0.05);
    Information information = Information::of(
        kLeastPositionError +
            std::max(norm(dispute_at(node).position) - kUsualDisputes * usual_position_dispute_, 0.0),
        kLeastHeadingError +
            std::max(std::abs(dispute_at(node).heading) - kUsualDisputes * usual_heading_dispute_, 0.0));
    for (std::size_t i = nodes_[node - 1] + 1; i <= nodes_[node]; ++i)
      information = information.blurred_by(keyframes_[i].information + by_wheels);
    const Pose2 step = relative_to(tracked(node - 1), tracked(node));
    return {.from = node - 1,
            .to = node,
            .step = step,
            .information = information.in_axes_at(tracked(node - 1).heading),
            .length = length_of(information, norm(step.position))};
  }

  static double length_of(const Information& information, double driven) {
    return std::max({driven, std::min(std::sqrt(information.worst_variance()), 1.0) / kDriftPerMetre,
                     std::min(1 / std::sqrt(information.hh) - 2 * kLeastHeadingError, 0.1) / kVeerPerMetre});
  }

  /// In the node's own frame.
  [[nodiscard]] SurfaceMap surfaces_round(int node, std::size_t each_side) const {
    const std::size_t middle = nodes_[node];
    SurfaceMap map;
    for (std::size_t i = middle - std::min(middle, each_side);
         i <= middle + each_side && i < keyframes_.size(); ++i)
      map.add(keyframes_[i].points, relative_to(tracked(node), keyframes_[i].pose));
    return map;
  }

  [[nodiscard]] SurfacePoints view_from(int node, std::size_t each_side) const {
    const SurfaceMap map = surfaces_round(node, each_side);
    std::vector<SurfacePoint> points = map.points(2);
    if (points.size() < kMostViewPoints / 4) points = map.points();
    std::vector<SurfacePoint> some(std::min(points.size(), kMostViewPoints));
    for (std::size_t i = 0; i < some.size(); ++i) some[i] = points[i * points.size() / some.size()];
    return SurfacePoints(some);
  }

  /// The nearest node of each earlier visit that the graph joins only by a long way, loosest first.
  [[nodiscard]] std::vector<int> visits_near(int node, std::span<const double> ways) const {
    const auto gap_to = [&](int other) {
      return distance(composed(graph_.poses()[other], {sights_[other].middle}).position,
                      composed(graph_.poses()[node], {sights_[node].middle}).position);
    };
    std::vector<int> visits;
    bool in_visit = false;
    for (int other = 0; other < node && nodes_[other] + kViewKeyframes + kPlaceKeyframes < nodes_[node];
         ++other) {
      const bool near = ways[other] > kShortestLoop + gap_to(other) &&
                        gap_to(other) < std::max(std::min(sights_[node].radius, sights_[other].radius), 2.0) +
                                            Drift(ways[other]).position;
      if (near && !in_visit) visits.push_back(other);
      if (near && gap_to(other) < gap_to(visits.back())) visits.back() = other;
      in_visit = near;
    }
    std::ranges::stable_sort(visits, std::greater(), [&](int other) { return ways[other]; });
    return visits;
  }

  void look_for_loops(int node) {
    std::vector<double> ways = graph_.ways_from(node, kLongestWay);
    std::vector<int> visits = visits_near(node, ways);
    if (visits.empty()) return;
    // A wide search is dear, so it takes a wider view and is made less often, unless a loop awaits a witness.
    const int stride = 1 + static_cast<int>(Drift(ways[visits.front()]).position / kDriftPerStride);
    std::erase_if(waiting_, [&](const PoseGraph::Edge& old) { return std::abs(node - old.to) > kPatience; });
    if (waiting_.empty() && node % stride != 0) return;
    // The oldest visit too, as all the later ones are tied to it.
    if (visits.size() > kMostVisits)
      std::iter_swap(visits.begin() + 1, std::min_element(visits.begin() + 1, visits.end()));
    visits.resize(std::min<std::size_t>(visits.size(), kMostVisits));
    const SurfacePoints view = view_from(node, kViewKeyframes + kViewPerStride * stride);
    for (const int visit : visits) {
      if (ways[visit] < kShortestLoop) continue;
      const std::optional<PoseGraph::Edge> loop = find_loop(visit, node, view, Drift(ways[visit]));
      if (loop && take(*loop)) ways = graph_.ways_from(node, kLongestWay);
    }
  }

  [[nodiscard]] std::optional<PoseGraph::Edge> find_loop(int visit, int node, const SurfacePoints& view,
                                                         const Drift& drift) const {
    const SurfaceMap place =
        surfaces_round(visit, std::min<std::size_t>(kPlaceKeyframes + 2 * drift.position,
                                                    nodes_[node] - kViewKeyframes - nodes_[visit]));
    const Pose2 expected = relative_to(graph_.poses()[visit], graph_.poses()[node]);
    const Vec2 reach{drift.position, drift.position};
    double range = 0;
    for (const Vec2 point : view.sample(view.size())) range = std::max(range, squared_norm(point));
    const SearchGround ground(place.points(), {expected.position - reach, expected.position + reach},
                              std::sqrt(range));
    PoseSearch search(ground, view, expected.heading, drift.heading);
    search.advance();

    std::vector<Match> matches;
    for (const Pose2& peak : search.peaks(6)) matches.push_back(match(place, view, {peak}));
    if (matches.empty()) return std::nullopt;
    const Match best = std::ranges::max(matches, {}, &Match::fit);
    double rival = 0;
    for (const Match& other : matches) {
      if (!is_near(other.pose, best.pose, 0.2, 0.05)) rival = std::max(rival, other.fit);
    }
    const bool has_rival = rival > (drift.position < kWideSearch ? 0.85 : 0.7) * best.fit;
    if (best.fit < kLeastLoopFit || has_rival ||
        !is_near(best.pose, expected, 1.5 * drift.position, 1.5 * drift.heading))
      return std::nullopt;
    const Information information = (0.2 * best.information + Information::of(10, 1))
                                        .blurred_by(Information::of(kLeastPositionError, kLeastHeadingError));
    return PoseGraph::Edge{visit,       node, best.pose,
                           information, true, length_of(information, norm(best.pose.position))};
  }

  /// Where the loop says that `node` is, by way of the steps since the loop's own end.
  [[nodiscard]] Pose2 pose_by(const PoseGraph::Edge& loop, int node) const {
    const std::vector<Pose2>& poses = graph_.poses();
    return composed(composed(poses[loop.from], loop.step), relative_to(poses[loop.to], poses[node]));
  }

  /// A loop that would move the robot far waits until others agree.
  bool take(const PoseGraph::Edge& loop) {
    const Pose2 pose = pose_by(loop, loop.to);
    if (is_near(pose, graph_.poses()[loop.to], kSmallCorrection, kSmallCorrection / 5)) {
      graph_.add_edge(loop);
      return true;
    }
    std::vector<PoseGraph::Edge> agreeing{loop};
    for (const PoseGraph::Edge& old : waiting_) {
      const Drift drift(2 * kNodeDistance * (loop.to - old.to));
      if (old.to != loop.to && old.to != agreeing.back().to &&
          is_near(pose_by(old, loop.to), pose, drift.position, drift.heading)) {
        agreeing.push_back(old);
      }
    }
    if (agreeing.size() <
        (distance(pose.position, graph_.poses()[loop.to].position) < kWideSearch ? 2U : 3U)) {
      waiting_.push_back(loop);
      return false;
    }
    for (const PoseGraph::Edge& edge : agreeing) graph_.add_edge(edge);
    waiting_.clear();
    graph_.relax();
    return true;
  }

  std::span<const Keyframe> keyframes_;
  std::vector<std::size_t> nodes_;  ///< Their keyframes.
  std::vector<Sight> sights_;
  double usual_position_dispute_ = 0;
  double usual_heading_dispute_ = 0;
  PoseGraph graph_;
  std::vector<PoseGraph::Edge> waiting_;
};

}  // namespace

std::vector<Loop> close_loops(std::span<const Keyframe> keyframes, std::vector<Pose2>& poses,
                              const OnProgress& on_progress) {
  return LoopCloser(keyframes).close(poses, on_progress);
}

}  // namespace wayfield
