#include "wayfield/estimation/node_chain.hpp"

namespace wayfield {
namespace {

constexpr double kNodeTurn = 2;  // rad
constexpr double kUsualDisputes = 2;
/// Over a gap in the scans, a pose drifts this many times as fast for each metre as the crow flies.
constexpr double kBlindDrift = 8;

double upper_quartile(std::vector<double>& values) {
  const auto quartile = values.begin() + 3 * std::ssize(values) / 4;
  std::ranges::nth_element(values, quartile);
  return *quartile;
}

/// There is one on each side of a break, so that its correction bends nothing else.
std::vector<std::size_t> nodes_among(std::span<const Keyframe> keyframes) {
  std::vector<std::size_t> nodes = spaced_out(poses_of(keyframes), NodeChain::kNodeDistance, kNodeTurn);
  for (std::size_t i = 1; i < keyframes.size(); ++i) {
    if (keyframes[i].broke) nodes.insert(nodes.end(), {i - 1, i});
  }
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

}  // namespace

NodeChain::NodeChain(std::span<const Keyframe> keyframes)
    : keyframes_(keyframes), nodes_(nodes_among(keyframes)) {
  for (const std::size_t keyframe : nodes_) sights_.emplace_back(keyframes[keyframe].points());
  std::vector<double> positions{0};
  std::vector<double> headings{0};
  for (int node = 1; node < std::ssize(nodes_); ++node) {
    positions.push_back(norm(dispute_at(node).position));
    headings.push_back(std::abs(dispute_at(node).heading));
  }
  usual_position_dispute_ = upper_quartile(positions);
  usual_heading_dispute_ = upper_quartile(headings);
}

std::span<const Keyframe> NodeChain::stretch_round(int node, std::size_t each_side) const {
  const std::size_t middle = nodes_[node];
  std::size_t first = middle;
  std::size_t last = middle;
  while (first > 0 && middle - first < each_side && !keyframes_[first].broke) --first;
  while (last + 1 < keyframes_.size() && last - middle < each_side && !keyframes_[last + 1].broke) ++last;
  return keyframes_.subspan(first, last + 1 - first);
}

SurfaceMap NodeChain::surfaces_round(int node, std::size_t each_side, std::size_t stride) const {
  const std::span<const Keyframe> stretch = stretch_round(node, each_side);
  SurfaceMap map;
  for (std::size_t i = 0; i < stretch.size(); i += stride)
    map.add(stretch[i].points(), relative_to(tracked(node), stretch[i].pose));
  return map;
}

/// By how much the lidar and the wheels disagree over the step to a node.
Pose2 NodeChain::dispute_at(int node) const {
  return step_between(relative_to(keyframes_[nodes_[node - 1]].by_wheels, keyframes_[nodes_[node]].by_wheels),
                      relative_to(tracked(node - 1), tracked(node)));
}

/// The tracker's step, held as firmly as its weakest scans held it. Where the wheels disagree far more than
/// usual, either may be wrong: wheels slip, and on a slope the lidar takes the ground for a wall.
PoseGraph::Edge NodeChain::step_to(int node) const {
  // With no odometry there is never a dispute.
  const Information by_wheels =
      usual_position_dispute_ > 1e-6
          ? Information::of(0.02 + usual_position_dispute_, 0.005 + usual_heading_dispute_)
          : Information::of(0.1, 0.05);
  Information information = Information::of(
      kLeastPositionError +
          std::max(norm(dispute_at(node).position) - kUsualDisputes * usual_position_dispute_, 0.0),
      kLeastHeadingError +
          std::max(std::abs(dispute_at(node).heading) - kUsualDisputes * usual_heading_dispute_, 0.0));
  double leap = 0;
  for (std::size_t i = nodes_[node - 1] + 1; i <= nodes_[node]; ++i) {
    const Keyframe& keyframe = keyframes_[i];
    if (keyframe.broke) leap += distance(keyframes_[i - 1].pose.position, keyframe.pose.position);
    const PoseDrift drift(kBlindDrift * leap);
    information = information.blurred_by(
        keyframe.broke ? Information::of(1 + drift.position / 3, 0.1 + drift.heading / 3)
                       : keyframe.information + by_wheels);
  }
  const Pose2 step = relative_to(tracked(node - 1), tracked(node));
  return {.from = node - 1,
          .to = node,
          .step = step,
          .information = information.in_axes_at(tracked(node - 1).heading),
          .length = length_of(information, norm(step.position) + kBlindDrift * leap)};
}

double NodeChain::length_of(const Information& information, double driven) {
  return std::max(
      {driven, std::min(std::sqrt(information.worst_variance()), 1.0) / PoseDrift::kPerMetre,
       std::min(1 / std::sqrt(information.hh) - 2 * kLeastHeadingError, 0.1) / PoseDrift::kVeerPerMetre});
}

}  // namespace wayfield
