#include "wayfield/io/recording/bag_message.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

MessageKind kind_of(std::string_view type) {
  const std::string_view package = type.substr(0, type.find('/'));
  const std::string_view name = type.substr(type.rfind('/') + 1);
  if (package == "sensor_msgs" && name == "LaserScan") return MessageKind::kLaserScan;
  if (package == "sensor_msgs" && name == "PointCloud2") return MessageKind::kPointCloud;
  if (package == "nav_msgs" && name == "Odometry") return MessageKind::kOdometry;
  if ((package == "tf2_msgs" && name == "TFMessage") || (package == "tf" && name == "tfMessage")) {
    return MessageKind::kTransforms;
  }
  return MessageKind::kOther;
}

}  // namespace

Channel channel_of(std::string_view topic, std::string_view type, std::string_view encoding) {
  return {with_leading_slash(checked_name(topic)),
          encoding == "ros1" || encoding == "cdr" ? kind_of(type) : MessageKind::kOther,
          encoding == "cdr" ? Encoding::kCdr : Encoding::kRos1};
}

std::string with_leading_slash(std::string_view topic) {
  return std::string(topic.starts_with('/') ? "" : "/").append(topic);
}

void at_message(const Channel& channel, std::int64_t received_ns, const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("the message on {} received at {:.3f} s: {}", channel.topic,
                                 1e-9 * static_cast<double>(received_ns), error.what()));
  }
}

}  // namespace wayfield
