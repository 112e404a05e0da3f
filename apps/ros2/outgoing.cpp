#include "ros2/outgoing.hpp"

#include <ros_types.h>

#include "wayfield/core/error.hpp"

namespace wayfield::ros2 {
namespace {

// The generated structs take no const, but DDS only reads them.
char* chars(const std::string& text) { return const_cast<char*>(text.c_str()); }

template <typename Sequence, typename Items>
void lend(Sequence& sequence, const Items& items) {
  sequence._length = sequence._maximum = items.size();
  sequence._buffer = const_cast<typename Items::value_type*>(items.data());
}

template <typename Message>
void send(const Writer& writer, Type type, const Message& message) {
  WAYFIELD_ASSERT(writer.type() == type);
  writer.write(&message);
}

builtin_interfaces_msg_dds__Time_ ros_time(double seconds) {
  const double whole = std::floor(seconds);
  return {static_cast<std::int32_t>(whole),
          static_cast<std::uint32_t>(std::min(std::round((seconds - whole) * 1e9), 999'999'999.0))};
}

std_msgs_msg_dds__Header_ ros_header(const Header& header) {
  return {ros_time(header.stamp), chars(header.frame)};
}

geometry_msgs_msg_dds__Pose_ ros_pose(const Pose2& pose) {
  if (pose.heading == kNoHeading) return {{pose.position.x, pose.position.y, 0}, {}};
  return {{pose.position.x, pose.position.y, 0},
          {0, 0, std::sin(pose.heading / 2), std::cos(pose.heading / 2)}};
}

geometry_msgs_msg_dds__Twist_ ros_twist(Twist twist) {
  return {{twist.speed, 0, 0}, {0, 0, twist.turn_rate}};
}

/// DiagnosticStatus's OK, WARN and ERROR.
std::uint8_t level_of(State state) {
  if (state == State::kFailed || state == State::kEmergencyStop) return 2;
  return state == State::kWaiting ? 1 : 0;
}

}  // namespace

void send_command(const Writer& writer, const Header& header, Twist command) {
  if (writer.type() == Type::kTwist) return send(writer, Type::kTwist, ros_twist(command));
  send(writer, Type::kTwistStamped,
       geometry_msgs_msg_dds__TwistStamped_{ros_header(header), ros_twist(command)});
}

void send_poses(const Writer& writer, const Header& header, std::span<const Pose2> poses) {
  const auto stamped = [&](const Pose2& pose) {
    return geometry_msgs_msg_dds__PoseStamped_{ros_header(header), ros_pose(pose)};
  };
  const auto send_list = [&](auto message, auto convert) {
    std::vector<decltype(convert(Pose2()))> items(poses.size());
    std::ranges::transform(poses, items.begin(), convert);
    message.header = ros_header(header);
    lend(message.poses, items);
    writer.write(&message);
  };
  if (writer.type() == Type::kPath) return send_list(nav_msgs_msg_dds__Path_{}, stamped);
  if (writer.type() == Type::kPoseArray) return send_list(geometry_msgs_msg_dds__PoseArray_{}, ros_pose);
  if (writer.type() == Type::kPoseStamped) return send(writer, Type::kPoseStamped, stamped(poses.front()));
  send(writer, Type::kPoseWithCovarianceStamped,
       geometry_msgs_msg_dds__PoseWithCovarianceStamped_{ros_header(header), {ros_pose(poses.front()), {}}});
}

void send_transform(const Writer& writer, const Header& header, const std::string& child, const Pose2& pose,
                    double height) {
  const std::array transforms{geometry_msgs_msg_dds__TransformStamped_{
      ros_header(header),
      chars(child),
      {{pose.position.x, pose.position.y, height}, ros_pose(pose).orientation}}};
  tf2_msgs_msg_dds__TFMessage_ message{};
  lend(message.transforms, transforms);
  send(writer, Type::kTfMessage, message);
}

void send_map(const Writer& writer, const Header& header, const OccupancyGrid& map) {
  constexpr std::array<std::int8_t, 4> kValues{0, -1, 100, 100};  // In the order of Occupancy.
  std::vector<std::int8_t> cells;
  cells.reserve(static_cast<std::size_t>(map.width()) * map.height());
  for (int y = 0; y < map.height(); ++y) {
    for (const Occupancy cell : map.row(y)) cells.push_back(kValues[static_cast<std::size_t>(cell)]);
  }
  nav_msgs_msg_dds__OccupancyGrid_ message{
      ros_header(header),
      {ros_time(header.stamp), static_cast<float>(map.frame().resolution()),
       static_cast<std::uint32_t>(map.width()), static_cast<std::uint32_t>(map.height()),
       ros_pose(map.frame().origin())},
      {}};
  lend(message.data, cells);
  send(writer, Type::kOccupancyGrid, message);
}

void send_status(const Writer& writer, double stamp, const Status& status) {
  const std::array<std::pair<std::string, std::string>, 4> texts{
      {{"state", std::string(to_string(status.state))},
       {"reason", status.reason},
       {"goals_reached", std::to_string(status.goals_reached)},
       {"goals", std::to_string(status.goals)}}};
  std::array<diagnostic_msgs_msg_dds__KeyValue_, texts.size()> values{};
  for (std::size_t i = 0; i < texts.size(); ++i) values[i] = {chars(texts[i].first), chars(texts[i].second)};
  const std::string name = "wayfield";
  const std::string text = status.text();
  const std::string none;
  std::array entries{diagnostic_msgs_msg_dds__DiagnosticStatus_{
      level_of(status.state), chars(name), chars(text), chars(none), {}}};
  lend(entries[0].values, values);
  diagnostic_msgs_msg_dds__DiagnosticArray_ message{{ros_time(stamp), chars(none)}, {}};
  lend(message.status, entries);
  send(writer, Type::kDiagnosticArray, message);
}

void send_odometry(const Writer& writer, const Header& header, const std::string& child,
                   const Motion& motion) {
  send(writer, Type::kOdometry,
       nav_msgs_msg_dds__Odometry_{
           ros_header(header), chars(child), {ros_pose(motion.pose), {}}, {ros_twist(motion.twist), {}}});
}

void send_scan(const Writer& writer, const Header& header, const Scan& scan, const Lidar& lidar) {
  sensor_msgs_msg_dds__LaserScan_ message{};
  message.header = ros_header(header);
  message.angle_min = static_cast<float>(scan.first_angle);
  message.angle_max = static_cast<float>(scan.angle_of(scan.ranges.size() - 1));
  message.angle_increment = static_cast<float>(scan.angle_step);
  message.scan_time = static_cast<float>(1 / lidar.rate);
  message.range_max = static_cast<float>(lidar.range);
  lend(message.ranges, scan.ranges);
  send(writer, Type::kLaserScan, message);
}

void send_time(const Writer& writer, double time) {
  send(writer, Type::kClock, rosgraph_msgs_msg_dds__Clock_{ros_time(time)});
}

}  // namespace wayfield::ros2
