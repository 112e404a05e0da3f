#include "wayfield/io/recording/cloud_sweep.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/cloud_values.hpp"

namespace wayfield {
namespace {

ValueType value_type_of(PointField::Type type) {
  using enum ValueType::Kind;
  // In the order of PointField::Type.
  constexpr std::array<ValueType, 10> kTypes{{{kSigned, 1},
                                              {kUnsigned, 1},
                                              {kSigned, 2},
                                              {kUnsigned, 2},
                                              {kSigned, 4},
                                              {kUnsigned, 4},
                                              {kFloat, 4},
                                              {kFloat, 8},
                                              {kSigned, 8},
                                              {kUnsigned, 8}}};
  const int number = static_cast<int>(type);
  if (number >= 1 && number <= std::ssize(kTypes)) return kTypes[number - 1];
  throw InputError(fmt::format("a point field has type {}, but it must be from 1 to 10", number));
}

class PointColumn {
 public:
  PointColumn(const PointCloudBody& cloud, const PointField& field)
      : offset_(field.offset),
        type_(value_type_of(field.type)),
        order_(cloud.big_endian ? std::endian::big : std::endian::little) {
    if (const std::size_t end = offset_ + type_.size; end > cloud.point_step) {
      throw InputError(fmt::format("the field {} ends at byte {}, but a point has {} bytes", field.name, end,
                                   cloud.point_step));
    }
  }

  double operator()(const char* point) const { return type_.decode(point + offset_, order_); }

  [[nodiscard]] ValueType type() const { return type_; }

 private:
  std::size_t offset_;
  ValueType type_;
  std::endian order_;
};

std::optional<PointColumn> column_named(const PointCloudBody& cloud,
                                        std::initializer_list<std::string_view> names) {
  const auto field = std::ranges::find_first_of(cloud.fields, names, {}, &PointField::name);
  return field == cloud.fields.end() ? std::nullopt : std::optional(PointColumn(cloud, *field));
}

/// Velodyne counts seconds from the stamp, and Ouster nanoseconds. Hesai and RoboSense count seconds from the
/// epoch, and Livox nanoseconds. Whichever reading lies nearest to the stamp is meant.
float delay_of(double value, ValueType type, double stamp) {
  constexpr double kLongestDelay = 1;  // s
  double delay = type.kind == ValueType::kFloat ? value : value / 1e9;
  if (type.size == 8) {
    for (const double other : {value - stamp, value / 1e9 - stamp}) {
      if (std::abs(other) < std::abs(delay)) delay = other;
    }
  }
  return std::abs(delay) <= kLongestDelay ? static_cast<float>(delay) : 0;
}

/// Bytes from one row to the next. Many writers leave `row_step` 0 or stale, so it counts only if it fits.
std::size_t checked_row_step(const PointCloudBody& cloud) {
  const std::size_t packed = cloud.width * cloud.point_step;
  const std::size_t room = cloud.data.size() / cloud.height;
  if (packed > room) {
    throw InputError(fmt::format("the cloud claims {} by {} points of {} bytes, but holds {} bytes",
                                 cloud.width, cloud.height, cloud.point_step, cloud.data.size()));
  }
  return cloud.row_step >= packed && cloud.row_step <= room ? cloud.row_step : packed;
}

struct NearestPoint {
  double squared_range = kInfinity;
  Vec2 offset{};  ///< From the lidar.
  const char* bytes = nullptr;
};

std::vector<NearestPoint> nearest_by_bearing(const PointCloudBody& cloud, const Pose3& pose,
                                             const HeightBand& band) {
  constexpr int kBearings = 1440;
  constexpr double kShortestRange = 0.05;  // m; Ouster gives a point at the origin for no return
  constexpr double kLongestRange = 1000;   // m
  const auto x = column_named(cloud, {"x"});
  const auto y = column_named(cloud, {"y"});
  const auto z = column_named(cloud, {"z"});
  if (!x || !y) throw InputError("a point cloud must have the fields x and y");
  const std::size_t row_step = checked_row_step(cloud);

  std::vector<NearestPoint> nearest(kBearings);
  for (std::size_t row = 0; row < cloud.height; ++row) {
    for (std::size_t column = 0; column < cloud.width; ++column) {
      const char* const bytes = cloud.data.data() + row * row_step + column * cloud.point_step;
      const Vec3 point = pose.turned({(*x)(bytes), (*y)(bytes), z ? (*z)(bytes) : 0});
      if (!(point.z >= band.low && point.z <= band.high)) continue;
      const Vec2 offset{point.x, point.y};
      const double squared_range = squared_norm(offset);
      if (!(squared_range >= squared(kShortestRange) && squared_range <= squared(kLongestRange))) continue;
      // Bins are centred on round angles, where lidars put their beams.
      NearestPoint& best =
          nearest[std::lround((heading_of(offset) + kPi) * (kBearings / (2 * kPi))) % kBearings];
      if (squared_range < best.squared_range) best = {squared_range, offset, bytes};
    }
  }
  return nearest;
}

}  // namespace

HeightBand band_for(const LidarMount& mount, const HeightBand& asked) {
  constexpr double kFloorClearance = 0.15;  // m; what a pitch of 1° makes of the floor at 9 m
  constexpr HeightBand kDefault;
  if (!mount.height || asked.low != kDefault.low || asked.high != kDefault.high) return asked;
  // A cloud in the base's own frame has its origin on the floor.
  if (*mount.height == 0) return {kFloorClearance, kFloorClearance + asked.high - asked.low};
  // A low lidar still keeps its level beams.
  constexpr double kJustUnderLevel = -0.01;
  return {std::clamp(kFloorClearance - *mount.height, asked.low, kJustUnderLevel), asked.high};
}

Sweep sweep_of(const PointCloudBody& cloud, double stamp, const LidarMount& mount, const HeightBand& band) {
  Sweep sweep{.time = stamp, .origin = mount.robot_from_lidar.planar().position};
  if (cloud.width == 0 || cloud.height == 0) return sweep;
  const auto time = column_named(cloud, {"time", "t", "timestamp", "time_stamp", "offset_time"});
  for (const NearestPoint& point : nearest_by_bearing(cloud, mount.robot_from_lidar, band)) {
    if (point.bytes == nullptr) continue;
    const Vec2 end = sweep.origin + point.offset;
    sweep.beams.push_back({static_cast<float>(end.x), static_cast<float>(end.y),
                           time ? delay_of((*time)(point.bytes), time->type(), stamp) : 0});
  }
  return sweep;
}

}  // namespace wayfield
