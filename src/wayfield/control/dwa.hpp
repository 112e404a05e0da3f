#pragma once

#include <span>
#include <vector>

#include "wayfield/core/motion.hpp"

namespace wayfield {

/// A point that the hull must keep away from, in the frame of the vehicle at the moment that the command
/// starts.
struct Hazard {
  Vec2 position;
  double keep = 0;  ///< m
  Vec2 velocity{};
};

/// What follows from a command if it is the last before a full stop: the base takes one period to reach it,
/// and then brakes along the same arc.
struct StoppingPath {
  Pose2 reached;            ///< After that period.
  double braking_time = 0;  ///< s
  double length = 0;        ///< m, of the braking arc; negative in reverse
  double turn = 0;          ///< rad, along it

  /// After this share of the braking arc.
  [[nodiscard]] Pose2 at(double share) const;
};

struct DwaChoice {
  Twist command;
  bool admissible = false;  ///< If not, no command is safe, and this one brakes.
  double margin = 0;
};

/// The dynamic window approach (Fox, Burgard and Thrun 1997), with the weights of Wang et al. (2026).
///
/// Their horizon of 0.8 s can be shorter than a stop, so each candidate is followed to a full stop. Their
/// heading and speed terms aim at the goal and at top speed; here they aim at the command that tracks the
/// route, which is itself a candidate. So where nothing is near, the route is tracked as closely as that
/// command allows.
class Dwa {
 public:
  Dwa(Footprint hull, const MotionLimits& limits, double period);

  /// The best command that the base can reach from `current` within a period and can still stop from.
  [[nodiscard]] DwaChoice choose(Twist current, Twist wanted, std::span<const Hazard> hazards) const;

  /// The steps of choose().
  [[nodiscard]] std::vector<Twist> candidates(Twist current, Twist wanted) const;
  [[nodiscard]] StoppingPath stopping_path(Twist current, Twist command) const;
  /// The poses tested are at shares 0, 1/n, ... 1 of each braking arc. Returns n.
  [[nodiscard]] int intervals_for(std::span<const StoppingPath> paths) const;
  /// For each path, the least by which any hazard is further from the hull than it must be, up to comfort().
  [[nodiscard]] std::vector<float> margins(std::span<const StoppingPath> paths,
                                           std::span<const Hazard> hazards) const;
  [[nodiscard]] double score(Twist command, Twist wanted, double margin) const;

  /// The next command of a full stop along the present arc.
  [[nodiscard]] Twist braking(Twist current) const;
  /// A margin beyond this earns nothing.
  [[nodiscard]] double comfort() const { return hull_.enclosing_radius() / 5; }
  /// No part of the hull gets further than this from the vehicle's centre before it has stopped.
  [[nodiscard]] double reach(Twist current) const;

 private:
  [[nodiscard]] double braking_time(Twist twist) const;

  Footprint hull_;
  MotionLimits limits_;
  double period_;
};

}  // namespace wayfield
