#pragma once

#include "wayfield/core/scan.hpp"
#include "wayfield/io/recording/pose3.hpp"
#include "wayfield/io/recording/wire_reader.hpp"

// The ROS messages that mapping needs. Their views point into the message's bytes.

namespace wayfield {

struct MessageHeader {
  double stamp = 0;        ///< s; the receive time if the sender left it 0
  std::string_view frame;  ///< Without a leading slash, as are all frames here.
};

/// Of an Odometry message, or one transform of a tf message. The header's frame is the parent.
struct StampedPose {
  MessageHeader header;
  std::string_view child;
  RosPose pose;
};

struct LaserScanBody {
  Scan scan;  ///< Its time is left 0.
  double beam_interval = 0;
  double min_range = 0;
  double max_range = 0;
};

struct PointField {
  enum class Type : std::uint8_t {
    kInt8 = 1,
    kUint8,
    kInt16,
    kUint16,
    kInt32,
    kUint32,
    kFloat32,
    kFloat64,
    kInt64,
    kUint64
  };

  std::string_view name;
  std::size_t offset = 0;
  Type type = Type::kFloat32;
};

struct PointCloudBody {
  std::size_t height = 0;
  std::size_t width = 0;
  std::vector<PointField> fields;
  bool big_endian = false;
  std::size_t point_step = 0;
  std::size_t row_step = 0;
  std::string_view data;
};

MessageHeader read_header(WireReader& wire, std::int64_t received_ns);
StampedPose read_stamped_pose(WireReader& wire, std::int64_t received_ns);

/// Each reads what follows the header.
LaserScanBody read_laser_scan(WireReader& wire);
PointCloudBody read_point_cloud(WireReader& wire);

}  // namespace wayfield
