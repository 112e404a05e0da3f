#include "wayfield/io/recording/bag_message.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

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

void require_length(std::string_view what, std::uint64_t bytes, int max_megabytes) {
  if (bytes > static_cast<std::uint64_t>(max_megabytes) * 1'000'000) {
    throw InputError(
        fmt::format("{} claims {} bytes, but may have at most {} MB", what, bytes, max_megabytes));
  }
}

std::string_view checked_name(std::string_view name) {
  constexpr std::size_t kMaxBytes = 1000;
  if (name.size() <= kMaxBytes) return name;
  throw InputError(fmt::format("the name {} has {} bytes, but may have at most {}", in_quotes(name),
                               name.size(), kMaxBytes));
}

void require_scans(std::size_t count) {
  constexpr std::size_t kMaxScans = 5'000'000;  // 35 hours at 40 Hz
  if (count > kMaxScans)
    throw InputError(fmt::format("a recording may have at most {} scans of one lidar", kMaxScans));
}

void require_channels(std::size_t count) {
  // As many as MCAP can number.
  constexpr std::size_t kMaxChannels = 65'536;
  if (count > kMaxChannels)
    throw InputError(fmt::format("a bag may have at most {} topics or connections", kMaxChannels));
}

}  // namespace wayfield
