#pragma once

#include "wayfield/control/mpc_problem.hpp"
#include "wayfield/survey/airspace.hpp"

namespace wayfield {

/// The path being followed, in short steps, and how far along it the aircraft is.
class Reference {
 public:
  [[nodiscard]] bool empty() const { return samples_.empty(); }
  /// s along it.
  [[nodiscard]] double progress() const { return progress_; }
  [[nodiscard]] double duration() const { return empty() ? 0 : samples_.back().time; }
  /// Past the end, it runs straight on.
  [[nodiscard]] ReferencePoint at(double time) const;
  [[nodiscard]] double distance_from(Vec2 point) const;
  /// The first time from now at which it is nearer than `clearance` to a zone; infinite if never.
  [[nodiscard]] double first_conflict(const Airspace& airspace, double clearance) const;

  void clear();
  void append(const FlightPath& path, const FlightModel& model);
  void cut_at(double time);
  /// Moves on to the nearest point a little ahead, and never back.
  void follow(Vec2 position);

 private:
  struct Sample {
    double time;
    ReferencePoint point;
    double speed;  ///< m/s over the ground
  };

  [[nodiscard]] std::vector<Sample>::const_iterator sample_after(double time) const;

  std::vector<Sample> samples_;
  double progress_ = 0;
};

}  // namespace wayfield
