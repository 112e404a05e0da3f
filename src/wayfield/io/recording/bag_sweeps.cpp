#include "wayfield/io/recording/bag_sweeps.hpp"

#include <fmt/format.h>

#include <deque>

#include "wayfield/core/error.hpp"
#include "wayfield/io/recording/bag_choices.hpp"
#include "wayfield/io/recording/cloud_sweep.hpp"
#include "wayfield/io/recording/laser_sweep.hpp"

namespace wayfield {
namespace {

/// A recorder that compresses on several threads writes messages a little out of turn.
class ReceiveOrder {
 public:
  explicit ReceiveOrder(std::function<void(Sweep)> take) : take_(std::move(take)) {}

  void add(double received, Sweep sweep) {
    constexpr std::size_t kMostWaiting = 16;
    constexpr double kLongestOvertake = 2;  // s; more is a clock that was set back
    auto place = waiting_.end();
    while (place != waiting_.begin()) {
      const double lead = std::prev(place)->first - received;
      if (lead <= 0 || lead > kLongestOvertake) break;
      --place;
    }
    waiting_.emplace(place, received, std::move(sweep));
    release_all_but(kMostWaiting);
  }

  void release_all_but(std::size_t count) {
    for (; waiting_.size() > count; waiting_.pop_front()) take_(std::move(waiting_.front().second));
  }

 private:
  std::function<void(Sweep)> take_;
  std::deque<std::pair<double, Sweep>> waiting_;
};

/// The second pass over a bag.
class SweepMaker : public MessageSink {
 public:
  SweepMaker(BagSurvey& survey, const RecordingOptions& options, std::function<void(Sweep)> take)
      : options_(options),
        frames_(survey.frames),
        order_(std::move(take)),
        scans_(choose_scans(survey, options, facts_.warnings)),
        odometry_(choose_odometry(survey, scans_, options, facts_.warnings)) {
    // Odometry's own transform is no joint of the robot, whatever its frames are called.
    for (const OdometrySource& source : survey.odometry) {
      if (source.from_tf && source.track.moves()) survey.frames.detach(source.child);
    }
    robot_frame_ = robot_frame_of(frames_, scans_.frame, odometry_ ? odometry_->child : "");
    const LidarMount& mount = mount_for(scans_.frame);
    facts_.scan_topic = scans_.name;
    facts_.robot_from_laser = mount.robot_from_lidar.planar();
    facts_.upside_down = mount.is_upside_down();
    if (odometry_) prepare_odometry(survey.last_received);
  }

  [[nodiscard]] MessageKind kind() const { return scans_.kind; }

  bool wants(const Channel& channel) override {
    ++ordinal_;
    return channel.kind == scans_.kind && channel.topic == scans_.name;
  }

  void take(const Channel& channel, std::int64_t received_ns, std::string_view bytes) override {
    WireReader wire(bytes, channel.encoding);
    const MessageHeader header = read_header(wire, received_ns);
    const LidarMount& mount = mount_for(header.frame);
    Sweep sweep = channel.kind == MessageKind::kLaserScan
                      ? sweep_of(read_laser_scan(wire), mount)
                      : sweep_of(read_point_cloud(wire), header.stamp, mount, band_for(mount, options_.band));
    sweep.time = last_stamp_ = header.stamp;
    const double received = static_cast<double>(received_ns) / 1e9;
    if (odometry_) add_odometry(sweep, clocks_differ_ ? received : sweep.time);
    ++sweeps_;
    has_beams_ |= !sweep.beams.empty();
    order_.add(received, std::move(sweep));
  }

  RecordingFacts finish(const std::vector<std::string>& cut_files) {
    order_.release_all_but(0);
    if (without_odometry_ == sweeps_) facts_.odometry.clear();
    if (without_odometry_ > 0) {
      facts_.warnings.push_back(
          fmt::format("{} of {} scans have no odometry: {} has no poses around their stamps.",
                      without_odometry_, sweeps_, odometry_->description()));
    }
    if (!has_beams_ && scans_.kind == MessageKind::kPointCloud) {
      facts_.warnings.emplace_back("No point lies within the height band. --height-band LOW,HIGH sets it.");
    }
    facts_.cut_off = !cut_files.empty();
    if (facts_.cut_off) {
      facts_.warnings.push_back(
          fmt::format("The bag is cut off in {}. It holds {} whole scans, the last at {:.3f} s.",
                      fmt::join(cut_files, ", "), sweeps_, last_stamp_));
    }
    return facts_;
  }

 private:
  void prepare_odometry(double last_received) {
    facts_.odometry = odometry_->description();
    const auto child_from_robot = frames_.chain(odometry_->child, robot_frame_);
    odometry_->track.finish(child_from_robot ? child_from_robot->pose : Pose3());
    // A lidar may stamp by a clock of its own, such as the time since it was switched on.
    const double duration = std::max(0.0, last_received - scans_.received);
    clocks_differ_ = !odometry_->track.overlaps(scans_.stamp, scans_.stamp + duration) &&
                     std::abs(scans_.stamp - scans_.received) > 1 &&
                     odometry_->track.overlaps(scans_.received, last_received);
    if (clocks_differ_) {
      facts_.warnings.emplace_back(
          "The scans are stamped by another clock than the odometry, so they are matched to it by when they "
          "were received.");
    }
  }

  /// Two lidars may share a topic.
  const LidarMount& mount_for(std::string_view frame) {
    constexpr std::size_t kMaxLidars = 16;
    constexpr double kSteepestPlane = to_radians(60);
    if (const auto known = mounts_.find(frame); known != mounts_.end()) return known->second;
    if (mounts_.size() == kMaxLidars) {
      throw InputError(fmt::format("the scans of one topic may be in at most {} frames", kMaxLidars));
    }
    const LidarMount mount = mount_of(frames_, robot_frame_, std::string(frame), options_, facts_.warnings);
    if (scans_.kind == MessageKind::kLaserScan && mount.tilt() > kSteepestPlane) {
      throw InputError(
          fmt::format("tf tilts the lidar on {} by {:.0f}°, but a planar lidar must be within {:.0f}° of "
                      "level; --mount X,Y,DEG overrides tf",
                      scans_.name, to_degrees(mount.tilt()), to_degrees(kSteepestPlane)));
    }
    return mounts_.emplace(frame, mount).first->second;
  }

  void add_odometry(Sweep& sweep, double time) {
    float earliest = 0;
    float latest = 0;
    for (const Beam& beam : sweep.beams) {
      earliest = std::min(earliest, beam.delay);
      latest = std::max(latest, beam.delay);
    }
    if (const auto motion = odometry_->track.motion_at(time, time + earliest, time + latest, ordinal_)) {
      sweep.odometry = motion->pose;
      sweep.velocity = motion->velocity;
    } else {
      ++without_odometry_;
    }
  }

  RecordingFacts facts_;
  const RecordingOptions& options_;
  const FrameTree& frames_;
  ReceiveOrder order_;
  const ScanTopic& scans_;
  OdometrySource* odometry_;
  std::string robot_frame_;
  std::map<std::string, LidarMount, std::less<>> mounts_;  ///< By frame.
  bool clocks_differ_ = false;
  bool has_beams_ = false;
  std::int64_t ordinal_ = 0;
  std::size_t sweeps_ = 0;
  std::size_t without_odometry_ = 0;
  double last_stamp_ = 0;
};

}  // namespace

RecordingFacts read_bag_sweeps(Bag& bag, const RecordingOptions& options,
                               const std::function<void(Sweep)>& take) {
  // The second pass waits for the work on each sweep, and so takes far longer.
  constexpr double kSurveyShare = 0.1;
  BagSurvey survey;
  bag.read(survey, part_of(options.on_progress, 0, kSurveyShare));
  const bool is_cut = !bag.cut_files().empty();
  if (survey.scans.empty()) {
    throw InputError(is_cut ? "the bag is cut off before its first whole scan"
                            : "the bag has no sensor_msgs/LaserScan or sensor_msgs/PointCloud2 messages");
  }
  SweepMaker maker(survey, options, take);
  bag.read_again(maker.kind(), maker, part_of(options.on_progress, kSurveyShare, 1));
  RecordingFacts facts = maker.finish(bag.cut_files());
  facts.format = bag.format();
  if (bag.lacks_metadata()) {
    facts.warnings.emplace_back(
        "The bag has no readable metadata.yaml, as after a crash, so its files are read in the order of "
        "their names.");
  }
  return facts;
}

}  // namespace wayfield
