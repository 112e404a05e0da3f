#pragma once

#include <filesystem>
#include <string>

#include "wayfield/io/recording/decompressor.hpp"
#include "wayfield/io/recording/ros_messages.hpp"

// Bags for cases that the committed ones do not cover.

struct sqlite3;  // NOLINT(readability-identifier-naming)

namespace wayfield {

std::string compressed(std::string_view plain, Compression compression);

template <typename Number>
std::string bytes_of(Number value, bool big_endian = false) {
  std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
  if (big_endian) std::ranges::reverse(bytes);
  return bytes;
}

RosPose ros_pose(Vec3 position, double yaw = 0, double pitch = 0, double roll = 0);

struct TestScan {
  double stamp = 1;
  std::vector<float> ranges{2, 3};
  float first_angle = 0;
  float angle_step = kPi / 2;
  float last_angle = kPi / 2;
  float beam_interval = 0;
  float max_range = 20;
  std::string frame = "laser";
  std::string topic = "/scan";
};

class BagWriter {
 public:
  void add_scan(const TestScan& scan);
  void add_cloud(double stamp, const PointCloudBody& cloud, std::string_view frame = "laser");
  void add_odometry(double stamp, const RosPose& pose, std::string_view topic = "/odom",
                    std::string_view parent = "odom", std::string_view child = "base_link");
  void add_transform(double stamp, std::string_view parent, std::string_view child, const RosPose& pose,
                     std::string_view topic = "/tf_static", std::string_view type = "tf2_msgs/msg/TFMessage");

  /// Without a summary. It has one chunk if a compression is named: "", "lz4" or "zstd".
  [[nodiscard]] std::string mcap(std::optional<std::string_view> compression = {}) const;
  void write_rows(sqlite3* database) const;
  void write_db3(const std::filesystem::path& path) const;

  double received = 1;  ///< s, for the messages that follow
  bool big_endian = false;

 private:
  struct Message {
    std::uint16_t channel = 0;
    std::int64_t received_ns = 0;
    std::string bytes;
  };

  void add(std::string_view topic, std::string_view type, std::string bytes);

  std::vector<std::pair<std::string, std::string>> channels_;  ///< Topic and type.
  std::vector<Message> messages_;
};

}  // namespace wayfield
