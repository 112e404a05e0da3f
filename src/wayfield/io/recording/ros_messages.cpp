#include "wayfield/io/recording/ros_messages.hpp"

#include "wayfield/core/error.hpp"
#include "wayfield/core/sweep.hpp"

namespace wayfield {
namespace {

double seconds_of(std::int64_t whole, std::int64_t nanoseconds) {
  return static_cast<double>(whole) + static_cast<double>(nanoseconds) / 1e9;
}

std::string_view read_frame(WireReader& wire) {
  const std::string_view frame = checked_name(wire.text());
  return frame.substr(std::min(frame.find_first_not_of('/'), frame.size()));
}

}  // namespace

MessageHeader read_header(WireReader& wire, std::int64_t received_ns) {
  const bool is_ros1 = wire.encoding() == Encoding::kRos1;
  if (is_ros1) wire.number<std::uint32_t>();  // The sequence number.
  const std::int64_t whole =
      is_ros1 ? std::int64_t{wire.number<std::uint32_t>()} : wire.number<std::int32_t>();
  double stamp = seconds_of(whole, wire.number<std::uint32_t>());
  if (stamp == 0) stamp = seconds_of(received_ns / 1'000'000'000, received_ns % 1'000'000'000);
  return {stamp, read_frame(wire)};
}

StampedPose read_stamped_pose(WireReader& wire, std::int64_t received_ns) {
  const auto next = [&] { return wire.number<double>(); };
  // Braces evaluate from left to right.
  return {read_header(wire, received_ns),
          read_frame(wire),
          {{next(), next(), next()}, next(), next(), next(), next()}};
}

LaserScanBody read_laser_scan(WireReader& wire) {
  LaserScanBody body;
  Scan& scan = body.scan;
  scan.first_angle = wire.number<float>();
  const double last_angle = wire.number<float>();
  scan.angle_step = wire.number<float>();
  body.beam_interval = wire.number<float>();
  wire.number<float>();  // The time between scans.
  body.min_range = wire.number<float>();
  body.max_range = wire.number<float>();
  const std::size_t beams = wire.count(sizeof(float));
  require_within("the number of beams", static_cast<double>(beams), 0, Sweep::kMaxBeams);
  scan.ranges.resize(beams);
  for (float& range : scan.ranges) range = wire.number<float>();
  // The last angle is only a fallback: many drivers give it one step more or less than their beams span.
  if (scan.angle_step == 0 && beams > 1)
    scan.angle_step = (last_angle - scan.first_angle) / static_cast<double>(beams - 1);
  return body;
}

PointCloudBody read_point_cloud(WireReader& wire) {
  constexpr std::size_t kLeastFieldSize = 13;
  PointCloudBody cloud;
  cloud.height = wire.number<std::uint32_t>();
  cloud.width = wire.number<std::uint32_t>();
  const std::size_t fields = wire.count(kLeastFieldSize);
  require_within("the number of point fields", static_cast<double>(fields), 0, 1000);
  for (std::size_t i = 0; i < fields; ++i) {
    cloud.fields.push_back({wire.text(), wire.number<std::uint32_t>(), wire.number<PointField::Type>()});
    wire.number<std::uint32_t>();  // How many numbers the field holds.
  }
  cloud.big_endian = wire.number<std::uint8_t>() != 0;
  cloud.point_step = wire.number<std::uint32_t>();
  cloud.row_step = wire.number<std::uint32_t>();
  cloud.data = wire.blob();
  return cloud;
}

}  // namespace wayfield
