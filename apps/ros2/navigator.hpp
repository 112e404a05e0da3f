#pragma once

#include "ros2/sensor_feed.hpp"

namespace wayfield::ros2 {

struct NavigatorOptions {
  GroundVehicle vehicle;
  std::shared_ptr<const OccupancyGrid> map{};  ///< Without one, it maps as it goes.
  std::vector<OccupancyGrid> masks{};          ///< Keep-out zones that no message can lift.
  std::optional<Pose2> start{};
  double goal_tolerance = 0.2;  ///< m
  bool allow_unknown = false;
  std::string map_frame = "map";
  RecordingOptions lidar{};  ///< For its mount and height band.
};

struct Instant {
  double ros = 0;     ///< s; it may stop or jump
  double steady = 0;  ///< s of real time, from any start
};

/// What to publish after a cycle.
struct Report {
  /// Empty once it has nowhere to go and has sent its stop, so that the base can be driven by hand.
  std::optional<Twist> command{};
  double good_until = kInfinity;  ///< ROS's time. If the cycle has lasted past it, a stop is sent.
  Status status{};
  std::optional<Pose2> pose{};  ///< In the map's frame. There is none without fresh odometry.
  Pose2 map_from_odometry{};

  [[nodiscard]] Twist command_at(double now) const {
    return now <= good_until ? command.value_or(Twist{}) : Twist{};
  }
};

/// Every decision of `wayfield ros2`: it takes orders, and steps a Driver for as long as that is safe. It
/// knows no DDS and reads no clock.
class Navigator {
 public:
  static constexpr std::size_t kMaxGoals = 10'000;

  /// Throws InputError on a bad option.
  explicit Navigator(NavigatorOptions options);

  [[nodiscard]] SensorFeed& sensors() { return sensors_; }

  // An order that is refused ends the mission, as the user wanted something else of the vehicle.
  void go_to(const Poses& goals);
  void place_at(const Poses& pose);
  void refuse(std::string_view order, std::string_view why);
  /// Replaces the mask before. After a bad one it stands until a good one comes.
  void keep_out(const Mask& mask);
  void refuse_mask(std::string_view why);
  void pause(bool paused) { paused_ = paused; }
  void cancel() { end_mission(State::kIdle, "cancelled"); }
  /// It drops the goals, so a release alone moves nothing.
  void emergency_stop(bool pressed);
  /// For a fault that only the caller can see. It stands until it is given an empty one.
  void set_outside_trouble(std::string trouble) { outside_trouble_ = std::move(trouble); }

  /// Call it after each batch of messages, and every few ms. It runs a cycle if one is due.
  std::optional<Report> update(Instant now);

  /// Null until it has a pose and odometry.
  [[nodiscard]] const Driver* driver() const { return driver_ ? &*driver_ : nullptr; }
  [[nodiscard]] bool has_goals() const { return !goals_.empty(); }

 private:
  [[nodiscard]] bool is_due(Instant now) const;
  void watch_clock(Instant now);
  Report cycle(Instant now);
  [[nodiscard]] std::string reason_to_stop(Instant now) const;
  Decision step_driver(double now, bool full_stop);
  void pass_on_orders(double now);
  void start_at(const Pose2& pose);
  [[nodiscard]] Status status_after(const Decision& decision, const std::string& trouble) const;
  void end_mission(State state, std::string reason);
  [[nodiscard]] Pose3 map_from(std::string_view frame) const;
  [[nodiscard]] std::shared_ptr<const OccupancyGrid> zoned_map(const OccupancyGrid* mask) const;

  NavigatorOptions options_;
  double period_;
  SensorFeed sensors_;
  std::shared_ptr<const OccupancyGrid> map_;  ///< With every zone.
  std::optional<Driver> driver_;
  std::optional<Pose2> map_from_odometry_;

  std::vector<Vec2> ordered_;
  std::optional<double> last_heading_;
  std::vector<Vec2> goals_;        ///< Those still to reach.
  std::size_t goals_passed_ = 0;   ///< Of those that the Driver was last given.
  Status mission_;                 ///< Its counts, and how the last one ended.
  std::optional<Pose2> new_pose_;  ///< These three wait to be passed on to the Driver.
  bool new_goals_ = false;
  bool new_map_ = false;
  std::optional<Vec2> mapping_began_at_;
  bool has_mapped_ = false;

  bool paused_ = false;
  bool emergency_ = false;
  bool urgent_ = false;
  bool coming_to_rest_ = false;  ///< It moves, but not as the Driver has planned.
  std::string mask_trouble_;
  std::string outside_trouble_;
  Twist command_;
  double good_until_ = kInfinity;  ///< Of the last report.

  Instant clock_moved_{-kInfinity, -kInfinity};
  double due_ = -kInfinity;
  double last_cycle_ = -kInfinity;   ///< Steady.
  double last_needed_ = -kInfinity;  ///< Steady; when the base last had to hear from it.
};

}  // namespace wayfield::ros2
