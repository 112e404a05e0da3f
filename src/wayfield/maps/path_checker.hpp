#pragma once

#include <optional>

#include "wayfield/core/path.hpp"
#include "wayfield/core/vehicle.hpp"
#include "wayfield/maps/distance_field.hpp"

namespace wayfield {

/// Has the last word on every path. It works in the grid frame, and the field must outlive it.
class PathChecker {
 public:
  PathChecker(const DistanceField& field, Footprint hull, double clearance);

  [[nodiscard]] const DistanceField& field() const { return *field_; }
  [[nodiscard]] const Footprint& hull() const { return hull_; }
  /// A little more than was asked for, where that alone would let the hull touch.
  [[nodiscard]] double clearance() const { return clearance_; }
  /// How far from anything blocked the vehicle keeps its clearance at every heading.
  [[nodiscard]] double safe_radius() const { return hull_.enclosing_radius() + clearance_; }
  /// The same, were no clearance asked for.
  [[nodiscard]] double least_radius() const;

  /// The least distance from the hull to a blocked cell along the track, or `limit` if that is less.
  [[nodiscard]] double min_clearance(std::span<const Pose2> track, double limit = kInfinity) const;
  /// Whether a hull with this clearance is in contact.
  [[nodiscard]] bool collides(double clearance) const;

  /// The index of the first pose from which the next cannot be driven to: the step breaks the clearance,
  /// slides sideways, or bends too sharply for anything but a pivot. A track that starts or ends inside the
  /// clearance may stay inside, without contact, until it first gets out and after it is last out.
  [[nodiscard]] std::optional<std::size_t> find_fault(std::span<const Pose2> track) const;

 private:
  struct Place {
    double steps;  ///< From the track's start.
    Pose2 pose;
  };

  /// Where the track first keeps the clearance, going from one end; the other end if it never does.
  [[nodiscard]] Place first_place_out(std::span<const Pose2> track, bool from_end) const;
  [[nodiscard]] bool keeps_clearance(const Pose2& from, const Pose2& to) const;

  const DistanceField* field_;
  Footprint hull_;
  double clearance_;
};

}  // namespace wayfield
