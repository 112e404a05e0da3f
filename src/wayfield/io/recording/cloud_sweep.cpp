#include "wayfield/io/recording/cloud_sweep.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

using FieldType = PointField::Type;

/// Calls `work` with a value of the C++ type that `type` stands for.
template <typename Work>
auto with_type(FieldType type, const Work& work) {
  switch (type) {
    case FieldType::kFloat32:
      return work(float{});
    case FieldType::kFloat64:
      return work(double{});
    case FieldType::kInt8:
      return work(std::int8_t{});
    case FieldType::kUint8:
      return work(std::uint8_t{});
    case FieldType::kInt16:
      return work(std::int16_t{});
    case FieldType::kUint16:
      return work(std::uint16_t{});
    case FieldType::kInt32:
      return work(std::int32_t{});
    case FieldType::kUint32:
      return work(std::uint32_t{});
    case FieldType::kInt64:
      return work(std::int64_t{});
    case FieldType::kUint64:
      return work(std::uint64_t{});
  }
  throw InputError(
      fmt::format("a point field has type {}, but it must be from 1 to 10", static_cast<int>(type)));
}

class PointColumn {
 public:
  PointColumn(const PointCloudBody& cloud, const PointField& field)
      : field_(field), big_endian_(cloud.big_endian) {
    const std::size_t end = field.offset + with_type(field.type, [](auto value) { return sizeof value; });
    if (end > cloud.point_step) {
      throw InputError(fmt::format("the field {} ends at byte {}, but a point has {} bytes", field.name, end,
                                   cloud.point_step));
    }
  }

  double operator()(const char* point) const {
    const char* const place = point + field_.offset;
    if (field_.type == FieldType::kFloat32 && !big_endian_) return number_at<float>(place, false);
    return with_type(field_.type, [&](auto value) {
      return static_cast<double>(number_at<decltype(value)>(place, big_endian_));
    });
  }

  [[nodiscard]] FieldType type() const { return field_.type; }

 private:
  PointField field_;
  bool big_endian_;
};

std::optional<PointColumn> column_named(const PointCloudBody& cloud,
                                        std::initializer_list<std::string_view> names) {
  const auto field = std::ranges::find_first_of(cloud.fields, names, {}, &PointField::name);
  return field == cloud.fields.end() ? std::nullopt : std::optional(PointColumn(cloud, *field));
}

/// Velodyne counts seconds from the stamp, and Ouster nanoseconds. Hesai and RoboSense count seconds from the
/// epoch, and Livox nanoseconds. Whichever reading lies nearest to the stamp is meant.
float delay_of(double value, FieldType type, double stamp) {
  constexpr double kLongestDelay = 1;  // s
  const bool is_real = type == FieldType::kFloat32 || type == FieldType::kFloat64;
  double delay = is_real ? value : value / 1e9;
  if (type == FieldType::kFloat64 || type == FieldType::kInt64 || type == FieldType::kUint64) {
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
      const Point3 point = pose.turned({(*x)(bytes), (*y)(bytes), z ? (*z)(bytes) : 0});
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
