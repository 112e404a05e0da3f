#include "ros2/sensor_feed.hpp"

#include <fmt/core.h>

#include <utility>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/navigation/sight.hpp"

namespace wayfield::ros2 {

void require_in_reach(Vec2 place) {
  constexpr double kFurthest = 1e7;  // m; as far as UTM goes
  require_within("its x", place.x, -kFurthest, kFurthest);
  require_within("its y", place.y, -kFurthest, kFurthest);
}

void SensorFeed::Stream::offer(double new_stamp, double now, const std::function<void()>& accept) {
  try {
    // Without the figure, so that the reason stays the same from one message to the next.
    if (std::abs(now - new_stamp) > timeout) {
      throw InputError(fmt::format("its stamp is over {:g} s {} the clock; check the clocks, and --sim-time",
                                   timeout, new_stamp < now ? "behind" : "ahead of"));
    }
    if (new_stamp <= stamp) throw InputError("its stamp is no later than the one before");
    accept();
    stamp = new_stamp;
    came_at = now;
    refusal.clear();
  } catch (const InputError& error) {
    refusal = error.what();
  }
}

SensorFeed::SensorFeed(GroundVehicle vehicle, RecordingOptions options)
    : vehicle_(std::move(vehicle)),
      options_(std::move(options)),
      // A scan is a period old when it comes, and two when the next does.
      scans_{"scan", std::max(0.5, 3.5 / vehicle_.lidar->rate)},
      odometry_{"odometry", std::max(0.35, 2.5 / vehicle_.lidar->rate)} {}

void SensorFeed::take_transform(const StampedPose& transform, bool is_static) {
  if (transform.pose.is_valid()) frames_.add(transform, is_static);
}

void SensorFeed::take_odometry(const Odometry& odometry, double now) {
  const double stamp = odometry.pose.header.stamp;
  odometry_.offer(stamp, now, [&] {
    if (!odometry.pose.pose.is_valid()) throw InputError("its pose is not finite, or has no orientation");
    if (odometry.pose.header.frame.empty()) throw InputError("it has no frame_id");
    const std::string child(odometry.pose.child.empty() ? "base_link" : odometry.pose.child);
    const std::string base = robot_frame_of(frames_, child, child);
    const Pose3 child_from_base = frames_.chain(child, base).value_or(FrameTree::Chain{}).pose;
    const Pose3 base_from_child = inverse(child_from_base);
    const double turn_rate = base_from_child.turned(odometry.angular).z;
    const Motion motion{
        (odometry.pose.pose.frame() * child_from_base).planar(),
        {base_from_child.turned(odometry.linear).x + turn_rate * base_from_child.origin.y, turn_rate}};
    require_in_reach(motion.pose.position);
    // With room for being driven by hand.
    const MotionLimits& limits = vehicle_.limits;
    const Twist most{2 * limits.max_speed + 2, 2 * limits.max_turn_rate + 4};
    if (!(std::abs(motion.twist.speed) <= most.speed && std::abs(turn_rate) <= most.turn_rate))
      throw InputError("its velocity is not finite, or far past the vehicle's limits");

    // A base that restarts counts from zero again, but has not moved for that.
    const double gap = std::isfinite(odometry_.stamp) ? stamp - odometry_.stamp : 0;
    // That takes long enough to have driven there, so the zero itself must tell.
    const bool is_back_at_zero =
        gap > odometry_.timeout && is_near(odometry.pose.pose.frame().planar(), {}, 0.05, 0.05);
    const double time_to_move = is_back_at_zero ? 0 : gap;
    if (!odometry_frame_.empty() && !is_near(motion_.pose, motion.pose, 0.2 + most.speed * time_to_move,
                                             0.2 + most.turn_rate * time_to_move)) {
      const Pose2 smooth = composed(smooth_from_odometry_, gap > 0 ? odometry_pose(stamp) : motion_.pose);
      smooth_from_odometry_ = composed(smooth, relative_to(motion.pose, {}));
    }
    motion_ = motion;
    odometry_frame_ = odometry.pose.header.frame;
    base_frame_ = base;
  });
}

void SensorFeed::take_scan(const MessageHeader& header, const LaserScanBody& laser, double now) {
  scans_.offer(header.stamp, now, [&] {
    const ScanSetting setting = setting_for(header);
    keep(level_scan(laser, setting), setting);
  });
}

void SensorFeed::take_cloud(const MessageHeader& header, const PointCloudBody& cloud, double now) {
  scans_.offer(header.stamp, now, [&] {
    const ScanSetting setting = setting_for(header);
    keep(level_scan(cloud, options_.band, setting), setting);
  });
}

/// A recording's reader guesses at a mount that is missing, but a vehicle must not drive by a guess.
ScanSetting SensorFeed::setting_for(const MessageHeader& header) const {
  const std::string frame(header.frame);
  if (!options_.robot_from_laser && !part(frame)) {
    throw InputError(fmt::format("tf does not fix its frame {} to {}; publish that, or give --mount X,Y,DEG",
                                 in_quotes(frame), in_quotes(base_frame_)));
  }
  std::vector<std::string> warnings;
  return {vehicle_, mount_of(frames_, base_frame_, frame, options_, warnings), header.stamp, motion_.twist};
}

void SensorFeed::keep(Scan scan, const ScanSetting& setting) {
  scan_ = std::move(scan);
  lidar_position_ = setting.mount.robot_from_lidar.planar().position;
  scan_is_new_ = true;
}

void SensorFeed::forget_times() {
  scans_.stamp = odometry_.stamp = -kInfinity;
  scan_is_new_ = false;
}

/// The Driver crosses a mover's way only if it can be over in time, which it cannot by fits and starts.
void SensorFeed::count_breaks(double now) {
  constexpr double kMemory = 10;  // s
  constexpr double kMostCounted = 8;
  constexpr double kTooMany = 5;
  constexpr double kFewEnough = 2;
  breaks_ *= std::exp(-std::max(now - std::exchange(counted_at_, now), 0.0) / kMemory);
  const bool was_in_a_break =
      std::exchange(in_a_break_, !has_odometry(now) || now - scan_.time > scan_lifetime(vehicle_));
  if (in_a_break_ && !was_in_a_break) breaks_ = std::min(breaks_ + 1, kMostCounted);
  is_fitful_ = breaks_ > (is_fitful_ ? kFewEnough : kTooMany);
}

std::string SensorFeed::trouble(double now) const {
  if (is_fitful_) return "scans or odometry keep breaking off; check the link, and the vehicle's lidar.rate";
  for (const Stream* stream : {&odometry_, &scans_}) {
    if (stream->is_fresh(now)) continue;
    if (!stream->refusal.empty()) return fmt::format("the {} is refused: {}", stream->name, stream->refusal);
    return fmt::format("no {} is coming", stream->name);
  }
  return {};
}

Senses SensorFeed::senses(double now) {
  return {.time = now,
          .odometry = {composed(smooth_from_odometry_, odometry_pose(now)), motion_.twist},
          .scan = std::exchange(scan_is_new_, false) ? &scan_ : nullptr,
          .lidar_position = lidar_position_};
}

Pose2 SensorFeed::odometry_pose(double now) const {
  const double age = std::min(now - odometry_.stamp, odometry_.timeout);
  const double turn = motion_.twist.turn_rate * age;
  return composed(motion_.pose, {motion_.twist.speed * age * direction(turn / 2), turn});
}

std::optional<Pose3> SensorFeed::part(const std::string& frame) const {
  const auto chain = base_frame_.empty() ? std::nullopt : frames_.chain(base_frame_, frame);
  return chain && !chain->moves ? std::optional(chain->pose) : std::nullopt;
}

}  // namespace wayfield::ros2
