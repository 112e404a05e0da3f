#pragma once

#include "wayfield/io/recording/frame_tree.hpp"
#include "wayfield/io/recording/odometry_track.hpp"

namespace wayfield {

struct ScanTopic {
  std::string name;
  MessageKind kind = MessageKind::kLaserScan;
  std::string frame;  ///< Of its first message, as are the two times.
  double stamp = 0;
  double received = 0;
  std::size_t count = 1;
};

struct OdometrySource {
  std::string topic;
  std::string parent;
  std::string child;
  bool from_tf = false;
  OdometryTrack track{};

  /// Such as "/odom" or "/tf (odom -> base_link)".
  [[nodiscard]] std::string description() const;
};

/// The first of two passes over a bag: its lidars, its frames and all its odometry.
class BagSurvey : public MessageSink {
 public:
  static constexpr std::size_t kMaxSources = 256;  ///< Of scans, and of odometry.

  bool wants(const Channel& channel) override;
  void take(const Channel& channel, std::int64_t received_ns, std::string_view bytes) override;

  std::vector<ScanTopic> scans;
  std::vector<OdometrySource> odometry;
  FrameTree frames;
  double last_received = 0;  ///< s; the latest of the messages that were read

 private:
  void add_transform(const Channel& channel, const StampedPose& transform);
  void add_odometry(const Channel& channel, const StampedPose& pose);

  std::int64_t ordinal_ = 0;
};

}  // namespace wayfield
