#include "ros2/simulated_robot.hpp"

#include <map>
#include <thread>

#include "ros2/clocks.hpp"
#include "ros2/incoming.hpp"
#include "ros2/outgoing.hpp"
#include "wayfield/core/random.hpp"

namespace wayfield::ros2 {
namespace {

constexpr double kCommandTimeout = 0.5;  // s of simulated time
constexpr double kLongestSilence = 10;   // s of real time
constexpr std::uint32_t kFaultStream = 100;

void sleep_for(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

/// A reader that has yet to learn of the writer may pass over the first message, but not the second.
void deliver(const Writer& writer, const std::function<void()>& send) {
  const double deadline = steady_seconds() + kLongestSilence;
  while (!writer.has_reader() && steady_seconds() < deadline) sleep_for(0.01);
  for (int i = 0; i < 2; ++i) {
    send();
    writer.wait_until_received(kLongestSilence);
  }
}

OccupancyGrid zones_of(OccupancyGrid map) {
  for (int y = 0; y < map.height(); ++y) {
    for (Occupancy& cell : map.row(y)) cell = cell == Occupancy::kKeepOut ? cell : Occupancy::kFree;
  }
  return map;
}

class RemoteSoftware final : public VehicleSoftware {
 public:
  RemoteSoftware(const Scenario& scenario, const RobotOptions& options, std::uint64_t seed)
      : scenario_(scenario),
        options_(options),
        period_(1 / scenario.vehicle.lidar->rate),
        random_(seed, kFaultStream),
        link_(options.link) {}

  Decision step(const Senses& senses) override {
    if (!started_at_) connect(senses);
    sleep_for(*started_at_ + senses.time / options_.speed - steady_seconds());
    now_ = epoch_ + senses.time;
    if (!is_gone_) {
      publish(senses, true);
      is_gone_ = !tick(kLongestSilence);
    }
    release_due();
    const Twist command = now_ - commanded_at_ <= kCommandTimeout ? command_ : Twist{};
    if (senses.odometry.twist == Twist{}) {
      if (is_gone_) return {{}, DriverState::kFailed, "wayfield ros2 has stopped answering"};
      if (status_.state == State::kArrived) return {{}, DriverState::kArrived};
      if (status_.state == State::kFailed) return {{}, DriverState::kFailed, status_.reason};
    }
    if (status_.state == State::kDriving || status_.state == State::kArrived) return {command};
    return {command, DriverState::kWaiting,
            status_.state == State::kWaiting ? status_.reason : status_.text()};
  }

  [[nodiscard]] std::span<const PathPoint> route() const override { return route_; }
  [[nodiscard]] int routes_planned() const override { return routes_planned_; }
  [[nodiscard]] std::optional<Pose2> pose() const override { return pose_; }

 private:
  /// The world stands still at its first instant, while the clock runs.
  void connect(const Senses& senses) {
    const Mission& mission = scenario_.mission;
    const Header header{0, options_.link.map_frame};
    tell("waiting for 'wayfield ros2 --sim-time' in ROS 2 domain " +
         std::to_string(options_.link.domain_id()));
    send_transform(static_tf_, {0, "base_link"}, "laser", {}, 0.3);
    do {
      now_ += period_;
      publish(senses, false);
    } while (!tick(period_));
    if (mission.map) deliver(mask_, [&] { send_map(mask_, header, zones_of(*mission.map)); });
    deliver(initial_pose_, [&] { send_poses(initial_pose_, header, std::array{mission.start}); });
    Track goals;
    for (const Vec2 goal : mission.goals) goals.push_back({goal, kNoHeading});
    deliver(goals_, [&] { send_poses(goals_, header, goals); });
    epoch_ = now_ + period_;
    started_at_ = steady_seconds();
    tell("connected; the run has begun");
  }

  void tell(const std::string& news) const {
    if (options_.on_progress) options_.on_progress(news);
  }

  void publish(const Senses& senses, bool with_faults) {
    post(with_faults, [this, header = Header{now_, "odom"}, motion = senses.odometry] {
      send_odometry(odometry_, header, "base_link", motion);
      send_transform(tf_, header, "base_link", motion.pose);
    });
    if (senses.scan != nullptr) {
      post(with_faults, [this, header = Header{now_ - (senses.time - senses.scan->time), "laser"},
                         scan = *senses.scan] { send_scan(scan_, header, scan, *scenario_.vehicle.lidar); });
    }
    release_due();
  }

  /// Returns whether the tick was answered in time. It is sent again meanwhile, as it could be lost.
  bool tick(double patience) {
    constexpr double kRepeatInterval = 0.05;  // s
    const double deadline = steady_seconds() + patience;
    for (double sent_at = -kInfinity; steady_seconds() < deadline; link_.wait(kRepeatInterval)) {
      if (steady_seconds() - sent_at >= kRepeatInterval) {
        send_time(clock_, now_);
        sent_at = steady_seconds();
      }
      if (take_answers()) return true;
    }
    return false;
  }

  bool take_answers() {
    bool answered = false;
    for (const std::string& bytes : statuses_.take()) {
      auto [stamp, status] = status_from(bytes);
      answered = std::abs(stamp - now_) < period_ / 4;
      if (answered) status_ = std::move(status);
    }
    for (const std::string& bytes : commands_.take()) {
      post(true, [this, command = command_from(bytes, options_.link.command_topic().type)] {
        command_ = command;
        commanded_at_ = now_;
      });
    }
    for (const std::string& bytes : poses_.take())
      pose_ = poses_from(bytes, kPose.type).poses[0].frame().planar();
    for (const std::string& bytes : plans_.take()) {
      route_.clear();
      for (const RosPose& pose : poses_from(bytes, kPlan.type).poses)
        route_.push_back({pose.frame().planar().position});
      if (!route_.empty()) ++routes_planned_;
    }
    return answered;
  }

  void post(bool with_faults, std::function<void()> arrive) {
    if (!with_faults) return arrive();
    if (random_.uniform() < options_.drop_share) return;
    in_transit_.emplace(now_ + options_.delay * random_.uniform(), std::move(arrive));
  }

  /// At the tick nearest to when each is due.
  void release_due() {
    while (!in_transit_.empty() && in_transit_.begin()->first <= now_ + period_ / 2)
      in_transit_.extract(in_transit_.begin()).mapped()();
  }

  const Scenario& scenario_;
  const RobotOptions& options_;
  double period_;
  Random random_;
  Link link_;
  // Reliable, as that reaches every kind of reader.
  Writer clock_ = link_.advertise(kClock.by(Delivery::kReliable));
  Writer scan_ = link_.advertise(kScan.by(Delivery::kReliable));
  Writer odometry_ = link_.advertise(kOdometry.by(Delivery::kReliable));
  Writer tf_ = link_.advertise(kTf);
  Writer static_tf_ = link_.advertise(kStaticTf);
  Writer mask_ = link_.advertise(kMask);
  Writer initial_pose_ = link_.advertise(kInitialPose);
  Writer goals_ = link_.advertise(kGoals);
  Reader commands_ = link_.subscribe(options_.link.command_topic());
  Reader poses_ = link_.subscribe(kPose);
  Reader plans_ = link_.subscribe(kPlan);
  Reader statuses_ = link_.subscribe(kStatus);

  double now_ = 0;    ///< As /clock has it.
  double epoch_ = 0;  ///< The same at the start of the run.
  std::optional<double> started_at_;
  std::multimap<double, std::function<void()>> in_transit_;
  bool is_gone_ = false;
  Twist command_;
  double commanded_at_ = -kInfinity;
  Status status_;
  std::optional<Pose2> pose_;
  Path route_;
  int routes_planned_ = 0;
};

}  // namespace

Run simulate_over_ros2(const Scenario& scenario, const RobotOptions& options, const RunOptions& run) {
  scenario.validate();
  RemoteSoftware software(scenario, options, run.seed);
  return simulate(scenario, software, run);
}

}  // namespace wayfield::ros2
