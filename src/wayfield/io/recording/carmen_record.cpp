#include "wayfield/io/recording/carmen_record.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/core/sweep.hpp"
#include "wayfield/io/plain_number.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

class CarmenFields {
 public:
  explicit CarmenFields(std::string_view line) : rest_(line) {}

  double number(std::string_view name) { return parse_finite(name, word(name)); }

  int count(std::string_view name) {
    const int count = parse_integer(name, word(name));
    require_within(name, count, 0, Sweep::kMaxBeams);
    return count;
  }

  Pose2 pose(std::string_view name) {
    constexpr double kFarthest = 1e9;
    const Pose2 pose{{number(name), number(name)}, number(name)};
    for (const double value : {pose.position.x, pose.position.y, pose.heading}) {
      require_within(name, value, -kFarthest, kFarthest);
    }
    return pose;
  }

  float reading(std::string_view name) {
    if (float value = 0; take_plain_number(rest_, value)) return value;
    constexpr double kHuge = 1e30;
    return static_cast<float>(std::clamp(number(name), -kHuge, kHuge));
  }

  /// Early versions of CARMEN wrote none, so a number that is no mode is the number of ranges.
  void skip_remission_mode() {
    constexpr int kLastMode = 2;
    const std::string_view before = rest_;
    if (number("the remission mode") > kLastMode) rest_ = before;
  }

  [[nodiscard]] bool is_spent() const { return trimmed(rest_).empty(); }

 private:
  std::string_view word(std::string_view name) {
    const std::string_view word = take_word(rest_);
    if (word.empty()) throw InputError(fmt::format("the line has too few fields: it lacks {}", name));
    return word;
  }

  std::string_view rest_;
};

/// FLASER and RLASER state no angles. A SICK gives one, two or four beams a degree from its right, and some
/// loggers lose the last, so the step must not be stretched to fill the half turn.
void set_customary_angles(CarmenRecord& record, const CarmenLaser& laser) {
  Scan& scan = record.scan;
  const int beams = static_cast<int>(scan.ranges.size());
  scan.first_angle = -kPi / 2;
  for (const int steps : {180, 360, 720}) {
    scan.angle_step = kPi / steps;
    if (std::abs(beams - steps) <= 2) return;
  }
  if (laser.resolution) {
    const int steps = beams - beams % 2;
    scan.angle_step = *laser.resolution;
    scan.first_angle = -scan.angle_step * steps / 2;
  } else {
    scan.angle_step = kPi / std::max(1, beams - 1);
    record.angles_guessed = beams > 0;
  }
}

void read_geometry(CarmenFields& fields, CarmenRecord& record) {
  // A SICK's codes for no return lie just under its longest range: 81.83 m of 81.9 m.
  constexpr double kTrustedShare = 0.998;
  fields.number("the laser's type");
  record.scan.first_angle = fields.number("the start angle");
  fields.number("the field of view");
  record.scan.angle_step = fields.number("the angle between beams");
  const double max_range = fields.number("the longest range");
  if (max_range > 0) record.max_range = kTrustedShare * std::min(max_range, 1000.0);
  fields.number("the accuracy");
  fields.skip_remission_mode();
}

}  // namespace

void CarmenLaser::read_parameter(std::string_view line, bool rear) {
  const std::string_view name = take_word(line);
  const std::optional<double> value = to_number(take_word(line));
  if (!value || !(std::abs(*value) < 1000)) return;
  if (name == (rear ? "robot_rearlaser_offset" : "robot_frontlaser_offset")) offset = *value;
  if (*value <= 0) return;
  if (name == (rear ? "robot_rear_laser_max" : "robot_front_laser_max")) {
    max_range = std::min(*value, CarmenLaser().max_range);
  }
  if (name == (rear ? "laser_rear_laser_resolution" : "laser_front_laser_resolution")) {
    resolution = to_radians(*value);
  }
}

CarmenRecord parse_carmen_record(std::string_view line, const CarmenKind& kind, const CarmenLaser& laser) {
  take_last_word(line);  // The logger's time.
  take_last_word(line);  // The host.
  const std::string_view stamp = take_last_word(line);

  CarmenRecord record{.kind = &kind, .max_range = laser.max_range};
  CarmenFields fields(line);
  if (kind.has_geometry) read_geometry(fields, record);
  record.scan.ranges.resize(fields.count("the number of ranges"));
  for (float& range : record.scan.ranges) range = fields.reading("a range");
  if (kind.has_geometry) {
    for (int left = fields.count("the number of remissions"); left > 0; --left) fields.reading("a remission");
  } else {
    set_customary_angles(record, laser);
  }
  if (kind.has_poses) {
    record.laser = fields.pose("the laser's pose");
    record.robot = fields.pose("the robot's pose");
  }
  if (!kind.has_geometry && !fields.is_spent()) {
    throw InputError(
        fmt::format("the line has too many fields for its {} ranges", record.scan.ranges.size()));
  }
  record.scan.time = parse_finite("the stamp", stamp);
  // As the ranges are rounded, so that one at the limit is no return.
  record.max_range = static_cast<float>(record.max_range);
  return record;
}

bool has_carmen_ending(std::string_view line) {
  return to_number(take_last_word(line)) && !to_number(take_last_word(line)) &&
         to_number(take_last_word(line));
}

}  // namespace wayfield
