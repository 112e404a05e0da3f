#include "wayfield/io/recording/frame_tree.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

bool differ(const Pose3& a, const Pose3& b) {
  constexpr double kPlay = 0.01;  // m or rad
  const auto apart = [](Vec3 p, Vec3 q) { return squared_norm(p - q) > squared(kPlay); };
  return apart(a.origin, b.origin) || apart(a.x_axis, b.x_axis) || apart(a.y_axis, b.y_axis);
}

}  // namespace

std::string_view last_part_of(std::string_view name) { return name.substr(name.rfind('/') + 1); }

bool is_map_frame(std::string_view frame) {
  const std::string_view name = last_part_of(frame);
  return name == "map" || name.ends_with("_map") || name == "earth" || name == "utm";
}

bool is_odometry_frame(std::string_view frame) {
  const std::string name = lower_case(last_part_of(frame));
  return name.find("odom") != std::string::npos && !name.ends_with("_link");
}

bool is_base_frame(std::string_view frame) {
  const std::string_view name = last_part_of(frame);
  return name == "base" || name == "base_link" || name == "base_footprint";
}

void FrameTree::add(const StampedPose& transform, bool is_static) {
  const std::string_view parent = transform.header.frame;
  if (is_map_frame(parent) || is_odometry_frame(parent) || parent == "world") return;
  const Pose3 pose = transform.pose.frame();
  const auto joint = joints_.find(transform.child);
  if (joint == joints_.end() || is_static) {
    joints_[std::string(transform.child)] = {std::string(parent), {pose}};
    if (joints_.size() > kMaxFrames)
      throw InputError(fmt::format("tf may have at most {} frames", kMaxFrames));
  } else if (joint->second.parent == parent) {
    Chain& known = joint->second.parent_from_child;
    known.moves |= differ(known.pose, pose);
  }
}

std::optional<FrameTree::Chain> FrameTree::chain(const std::string& reference,
                                                 const std::string& frame) const {
  const auto of_reference = lineage_of(reference);
  for (const auto& [ancestor, from_frame] : lineage_of(frame)) {
    for (const auto& [other, from_reference] : of_reference) {
      if (other != ancestor) continue;
      return Chain{inverse(from_reference.pose) * from_frame.pose, from_reference.moves || from_frame.moves};
    }
  }
  return std::nullopt;
}

std::optional<std::string> FrameTree::relative_named(const std::string& frame, std::string_view name) const {
  const std::string root = root_of(frame);
  if (last_part_of(root) == name) return root;
  for (const auto& [child, joint] : joints_) {
    if (last_part_of(child) == name && root_of(child) == root) return child;
  }
  return std::nullopt;
}

std::vector<std::pair<std::string, FrameTree::Chain>> FrameTree::lineage_of(const std::string& frame) const {
  std::vector<std::pair<std::string, Chain>> lineage{{frame, {}}};
  while (true) {
    const auto joint = joints_.find(lineage.back().first);
    if (joint == joints_.end()) break;
    const auto& [parent, step] = joint->second;
    const bool loops =
        std::ranges::any_of(lineage, [&](const auto& seen) { return seen.first == joint->second.parent; });
    if (loops) break;
    if (lineage.size() > kMaxDepth)
      throw InputError(fmt::format("tf may be at most {} frames deep", kMaxDepth));
    const Chain below = lineage.back().second;
    lineage.emplace_back(parent, Chain{step.pose * below.pose, step.moves || below.moves});
  }
  return lineage;
}

}  // namespace wayfield
