#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "wayfield/core/scan.hpp"

namespace wayfield {

/// A kind of line that holds a scan.
struct CarmenKind {
  std::string_view name;
  bool rear = false;
  bool has_geometry = false;  ///< It states its angles and its longest range.
  bool has_poses = true;
};

/// The most useful come first.
inline constexpr std::array<CarmenKind, 6> kCarmenKinds{
    {{.name = "ROBOTLASER1", .has_geometry = true},
     {.name = "FLASER"},
     {.name = "ROBOTLASER2", .rear = true, .has_geometry = true},
     {.name = "RLASER", .rear = true},
     {.name = "RAWLASER1", .has_geometry = true, .has_poses = false},
     {.name = "RAWLASER2", .rear = true, .has_geometry = true, .has_poses = false}}};

/// What PARAM lines say of a laser, for the records that do not state it.
struct CarmenLaser {
  double max_range = 50;             ///< m
  std::optional<double> resolution;  ///< rad
  double offset = 0;                 ///< m from the robot's centre, the way that the laser looks

  /// Takes what follows "PARAM", and ignores what is not about this laser.
  void read_parameter(std::string_view line, bool rear);
};

struct CarmenRecord {
  const CarmenKind* kind = nullptr;
  Scan scan{};
  double max_range = 0;  ///< m; this and more is no return
  bool angles_guessed = false;
  Pose2 laser{};
  Pose2 robot{};
};

/// Takes what follows the kind's name. Throws an InputError that names the field.
CarmenRecord parse_carmen_record(std::string_view line, const CarmenKind& kind, const CarmenLaser& laser);

/// Whether the line ends as every record does: in a time, a host and a time.
bool has_carmen_ending(std::string_view line);

}  // namespace wayfield
