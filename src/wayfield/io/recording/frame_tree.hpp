#pragma once

#include <map>
#include <optional>
#include <string>

#include "wayfield/io/recording/ros_messages.hpp"

namespace wayfield {

/// What a frame is for, by the names that ROS has made customary. A prefix such as "robot1/" is ignored.
bool is_map_frame(std::string_view frame);
bool is_odometry_frame(std::string_view frame);
bool is_base_frame(std::string_view frame);
std::string_view last_part_of(std::string_view name);

/// The transforms between the parts of a robot, from the whole recording.
class FrameTree {
 public:
  static constexpr std::size_t kMaxFrames = 10'000;
  static constexpr std::size_t kMaxDepth = 100;

  struct Chain {
    Pose3 pose;
    bool moves = false;  ///< A joint on the way does, and is taken as it was first seen.
  };

  /// A later static transform replaces an earlier one, as in tf.
  void add(const StampedPose& transform, bool is_static);
  /// Parts the frame from its parent.
  void detach(const std::string& frame) { joints_.erase(frame); }

  /// The pose of `frame` in `reference`, if they are joined.
  [[nodiscard]] std::optional<Chain> chain(const std::string& reference, const std::string& frame) const;
  [[nodiscard]] std::string root_of(const std::string& frame) const { return lineage_of(frame).back().first; }
  /// A frame that is joined to `frame`, and has this name after any prefix.
  [[nodiscard]] std::optional<std::string> relative_named(const std::string& frame,
                                                          std::string_view name) const;

 private:
  struct Joint {
    std::string parent;
    Chain parent_from_child;
  };

  /// The frame's pose in itself, and then in each of its ancestors.
  [[nodiscard]] std::vector<std::pair<std::string, Chain>> lineage_of(const std::string& frame) const;

  std::map<std::string, Joint, std::less<>> joints_;  ///< By child.
};

}  // namespace wayfield
