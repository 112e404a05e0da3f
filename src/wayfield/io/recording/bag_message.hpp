#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "wayfield/io/recording/recording_limits.hpp"

namespace wayfield {

enum class MessageKind { kLaserScan, kPointCloud, kOdometry, kTransforms, kOther };
enum class Encoding { kRos1, kCdr };

struct Channel {
  std::string topic;  ///< Always with a leading slash.
  MessageKind kind = MessageKind::kOther;
  Encoding encoding = Encoding::kRos1;
};

/// Takes the type as ROS 1 or ROS 2 spells it. A channel that is in neither "ros1" nor "cdr" is kOther.
Channel channel_of(std::string_view topic, std::string_view type, std::string_view encoding);

std::string with_leading_slash(std::string_view topic);

/// What the reader of each container hands its messages to, in the order of the file.
class MessageSink {
 public:
  virtual ~MessageSink() = default;

  /// Asked once for each message, which is passed over unread if the answer is no.
  virtual bool wants(const Channel& channel) = 0;
  virtual void take(const Channel& channel, std::int64_t received_ns, std::string_view bytes) = 0;
};

/// Calls `work`, and gives any InputError of its the message's topic and time.
void at_message(const Channel& channel, std::int64_t received_ns, const std::function<void()>& work);

/// Whether a container is whole.
enum class Ending { kWhole, kCutOff };

}  // namespace wayfield
