#include "wayfield/io/recording/bag_survey.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

/// A transform from the map is another program's answer, and no odometry.
bool may_be_odometry(std::string_view parent, std::string_view child) {
  if (is_map_frame(parent) || is_map_frame(child) || is_odometry_frame(child)) return false;
  return is_odometry_frame(parent) || (is_base_frame(child) && !last_part_of(parent).starts_with("base"));
}

void require_room(std::size_t sources, std::string_view what) {
  if (sources >= BagSurvey::kMaxSources) {
    throw InputError(fmt::format("a bag may have at most {} sources of {}", BagSurvey::kMaxSources, what));
  }
}

}  // namespace

std::string OdometrySource::description() const {
  return from_tf ? fmt::format("{} ({} -> {})", topic, parent, child) : topic;
}

bool BagSurvey::wants(const Channel& channel) {
  ++ordinal_;
  if (channel.kind == MessageKind::kOdometry) return true;
  if (channel.kind == MessageKind::kTransforms) {
    return last_part_of(channel.topic) == "tf" || last_part_of(channel.topic) == "tf_static";
  }
  const auto known = std::ranges::find(scans, channel.topic, &ScanTopic::name);
  if (known != scans.end()) require_scans(++known->count);
  return known == scans.end();
}

void BagSurvey::take(const Channel& channel, std::int64_t received_ns, std::string_view bytes) {
  constexpr std::size_t kLeastTransformSize = 72;
  const double received = static_cast<double>(received_ns) / 1e9;
  last_received = std::max(last_received, received);
  WireReader wire(bytes, channel.encoding);
  if (channel.kind == MessageKind::kOdometry) {
    add_odometry(channel, read_stamped_pose(wire, received_ns));
  } else if (channel.kind == MessageKind::kTransforms) {
    for (std::size_t left = wire.count(kLeastTransformSize); left > 0; --left) {
      add_transform(channel, read_stamped_pose(wire, received_ns));
    }
  } else {
    require_room(scans.size(), "scans");
    const MessageHeader header = read_header(wire, received_ns);
    scans.push_back({channel.topic, channel.kind, std::string(header.frame), header.stamp, received});
  }
}

void BagSurvey::add_transform(const Channel& channel, const StampedPose& transform) {
  if (!transform.pose.is_valid()) return;
  const bool is_static = channel.topic.ends_with("_static");
  frames.add(transform, is_static);
  if (!is_static && may_be_odometry(transform.header.frame, transform.child))
    add_odometry(channel, transform);
}

void BagSurvey::add_odometry(const Channel& channel, const StampedPose& pose) {
  if (!pose.pose.is_valid()) return;
  const bool from_tf = channel.kind == MessageKind::kTransforms;
  auto source = std::ranges::find_if(odometry, [&](const OdometrySource& known) {
    return known.topic == channel.topic &&
           (!from_tf || (known.child == pose.child && known.parent == pose.header.frame));
  });
  if (source == odometry.end()) {
    require_room(odometry.size(), "odometry");
    source = odometry.insert(
        source, {channel.topic, std::string(pose.header.frame), std::string(pose.child), from_tf});
  }
  source->track.add(pose.header.stamp, pose.pose, ordinal_);
}

}  // namespace wayfield
