#include "ros2/incoming.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield::ros2 {
namespace {

constexpr std::size_t kPoseSize = 7 * sizeof(double);

// Braces evaluate from left to right.
Vec3 read_point(WireReader& wire) {
  return {wire.number<double>(), wire.number<double>(), wire.number<double>()};
}

RosPose read_pose(WireReader& wire) {
  return {read_point(wire), wire.number<double>(), wire.number<double>(), wire.number<double>(),
          wire.number<double>()};
}

double read_time(WireReader& wire) {
  const auto whole = wire.number<std::int32_t>();
  return whole + wire.number<std::uint32_t>() / 1e9;
}

}  // namespace

MessageHeader header_from(WireReader& wire, double now) { return read_header(wire, std::llround(now * 1e9)); }

Odometry odometry_from(std::string_view bytes, double now) {
  constexpr int kCovarianceSize = 36;
  WireReader wire(bytes, Encoding::kCdr);
  const StampedPose pose = read_stamped_pose(wire, std::llround(now * 1e9));
  for (int i = 0; i < kCovarianceSize; ++i) wire.number<double>();
  return {pose, read_point(wire), read_point(wire)};
}

std::vector<StampedPose> transforms_from(std::string_view bytes) {
  WireReader wire(bytes, Encoding::kCdr);
  std::vector<StampedPose> transforms(wire.count(kPoseSize));
  for (StampedPose& transform : transforms) transform = read_stamped_pose(wire, 0);
  return transforms;
}

Poses poses_from(std::string_view bytes, Type type) {
  WireReader wire(bytes, Encoding::kCdr);
  Poses list{header_from(wire, 0).frame, {}};
  list.poses.resize(type == Type::kPoseArray || type == Type::kPath ? wire.count(kPoseSize) : 1);
  for (RosPose& pose : list.poses) {
    if (type == Type::kPath) header_from(wire, 0);
    pose = read_pose(wire);
  }
  return list;
}

Mask mask_from(std::string_view bytes) {
  constexpr std::int8_t kLeastForbidden = 65;  // The usual occupied_thresh of a map's file.
  WireReader wire(bytes, Encoding::kCdr);
  const std::string_view frame = header_from(wire, 0).frame;
  read_time(wire);
  const auto resolution = wire.number<float>();
  const std::int64_t width = wire.number<std::uint32_t>();
  const std::int64_t height = wire.number<std::uint32_t>();
  const RosPose origin = read_pose(wire);
  const std::string_view cells = wire.blob();
  OccupancyGrid::require_size(width, height);
  if (std::ssize(cells) != width * height)
    throw InputError(fmt::format("it is {} x {} cells, but has {} values", width, height, cells.size()));
  if (!origin.is_valid()) throw InputError("its origin is no pose");
  // By way of its shortest digits, so that 0.05 is the 0.05 of the map and the cells' edges agree.
  const GridFrame grid(parse_finite("its resolution", fmt::format("{}", resolution)),
                       origin.frame().planar());
  Mask mask{frame, {static_cast<int>(width), static_cast<int>(height), grid}};
  for (int y = 0; y < height; ++y) {
    std::ranges::transform(cells.substr(y * width, width), mask.zones.row(y).begin(), [](char value) {
      return static_cast<std::int8_t>(value) >= kLeastForbidden ? Occupancy::kOccupied : Occupancy::kFree;
    });
  }
  return mask;
}

double time_from(std::string_view bytes) {
  WireReader wire(bytes, Encoding::kCdr);
  return read_time(wire);
}

bool flag_from(std::string_view bytes) {
  return WireReader(bytes, Encoding::kCdr).number<std::uint8_t>() != 0;
}

Twist command_from(std::string_view bytes, Type type) {
  WireReader wire(bytes, Encoding::kCdr);
  if (type == Type::kTwistStamped) header_from(wire, 0);
  return {read_point(wire).x, read_point(wire).z};
}

StampedStatus status_from(std::string_view bytes) {
  WireReader wire(bytes, Encoding::kCdr);
  StampedStatus result{header_from(wire, 0).stamp, {}};
  if (wire.count(1) != 1) throw InputError("a status must have one entry");
  wire.number<std::uint8_t>();              // The level.
  for (int i = 0; i < 3; ++i) wire.text();  // The name, the message and the hardware.
  Status& status = result.status;
  for (std::size_t left = wire.count(1); left > 0; --left) {
    const std::string_view key = wire.text();
    const std::string_view value = wire.text();
    if (key == "reason") status.reason = value;
    if (key == "goals_reached") status.goals_reached = parse_integer(key, value);
    if (key == "goals") status.goals = parse_integer(key, value);
    if (key != "state") continue;
    const auto name = std::ranges::find(kStateNames, value);
    if (name == kStateNames.end()) throw InputError(fmt::format("{} is no state", in_quotes(value)));
    status.state = static_cast<State>(name - kStateNames.begin());
  }
  return result;
}

}  // namespace wayfield::ros2
