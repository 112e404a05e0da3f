#include "wayfield/planning/exits.hpp"

#include <array>

#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/ridge_search.hpp"
#include "wayfield/planning/shortcut.hpp"
#include "wayfield/planning/smoothing.hpp"

namespace wayfield {
namespace {

constexpr int kHeadingsTried = 24;

/// Every 15 degrees, from the way that leads straight off the nearest obstacle.
std::vector<double> headings_to_try(const DistanceField& field, Vec2 position) {
  const double away = heading_of(position - nearest_blocked_point(field, position));
  std::vector<double> headings(kHeadingsTried);
  for (int i = 0; i < kHeadingsTried; ++i) headings[i] = wrapped(away + 2 * kPi * i / kHeadingsTried);
  return headings;
}

/// Builds manoeuvres outward from the terminal. A goal's are driven backward in time, so their forward gear
/// is the one that backs away from it.
class ExitSearch {
 public:
  ExitSearch(const PathChecker& checker, const Terminal& terminal, Vec2 aim)
      : checker_(checker),
        terminal_(terminal),
        aim_(aim),
        radius_(checker.safe_radius()),
        forward_(terminal.is_goal ? -1 : 1),
        own_clearance_(std::min(clearance_at(checker, terminal), checker.clearance())) {}

  std::vector<Exit> run() && {
    const std::vector<double> headings = headings_to_try(checker_.field(), terminal_.position);
    for (const double heading : headings)
      try_arc(forward_ > 0 ? heading : wrapped(heading + kPi), forward_, 0);
    for (const double heading : terminal_.heading ? std::vector{*terminal_.heading} : roomiest(headings)) {
      try_arcs_from(heading);
    }
    try_ridge();
    return choose();
  }

 private:
  struct Candidate {
    Exit exit;
    double cost;
  };

  /// A polygon that only fits along a wall has to curve away from it.
  [[nodiscard]] std::vector<double> roomiest(std::vector<double> headings) const {
    if (checker_.hull().is_round()) return {};
    std::erase_if(headings, [&](double heading) {
      return clearance_at(checker_, {terminal_.position, heading}) < 0.95 * own_clearance_;
    });
    return headings;
  }

  void try_arcs_from(double heading) {
    for (const double gear : {1, -1}) {
      for (const double bend : {0.0, 0.06, -0.06, 0.2, -0.2, 0.6, -0.6})
        try_arc(heading, gear, bend / radius_);
    }
  }

  /// Drives at one curvature until the vehicle is free.
  void try_arc(double heading, double gear, double curvature) {
    constexpr int kMostSteps = 48;
    const double step = radius_ / 8;
    const double least_room = checker_.hull().inscribed_radius();
    Track track{{terminal_.position, heading}};
    for (int i = 0; i < kMostSteps; ++i) {
      const Pose2 last = track.back();
      const double turn = curvature * step;
      const Vec2 next = last.position + gear * step * direction(last.heading + turn / 2);
      track.push_back({next, wrapped(last.heading + turn)});
      const double room = clearance_of(checker_.field(), next);
      if (room <= least_room) return;
      if (room < radius_) continue;
      consider(track, gear);
      return;
    }
  }

  /// Out of a passage too long or too crooked for an arc.
  void try_ridge() {
    const DistanceField& field = checker_.field();
    const double hull_radius = checker_.hull().enclosing_radius();
    if (clearance_of(field, terminal_.position) < hull_radius - kDistanceTolerance) return;
    for (Polyline& line : find_ridge_exits(field, terminal_.position, hull_radius, radius_)) {
      double room = radius_;
      for (std::size_t i = 1; i < line.size(); ++i) room = clearance_of(field, {line[i - 1], line[i]}, room);
      if (room <= 0) continue;
      // With some play, or the curve could not leave the ridge.
      const double least = room - 0.1 * (room - hull_radius);
      const PathChecker relaxed(field, Footprint::disc(least), 0);
      if (relaxed.safe_radius() <= room) {
        consider_forward(
            smooth(relaxed, pull_taut(field, line, least), {}, {relaxed.safe_radius(), radius_, radius_}));
      }
      consider_forward(track_with_pivots(line));
    }
  }

  void consider_forward(Track outward) {
    const auto free = std::ranges::find_if(
        outward, [&](const Pose2& pose) { return is_clear(checker_.field(), pose.position, radius_); });
    if (free == outward.end()) return;
    outward.erase(free + 1, outward.end());
    if (terminal_.is_goal) {
      for (Pose2& pose : outward) pose.heading = wrapped(pose.heading + kPi);
    }
    consider(outward, forward_);
  }

  void consider(const Track& manoeuvre, double gear) {
    const Pose2 end = manoeuvre.back();
    Track track = with_end_pivots(manoeuvre, terminal_.heading, {});
    if (terminal_.is_goal) std::ranges::reverse(track);

    // A metre inside the clearance counts double, and in reverse double again. So does a turn's sweep.
    double cost = distance(end.position, aim_) + length_of(track) * (gear == forward_ ? 2 : 4);
    for (std::size_t i = 1; i < track.size(); ++i)
      cost += radius_ * std::abs(wrapped(track[i].heading - track[i - 1].heading));
    cost += radius_ * std::abs(angle_between(forward_ * direction(end.heading), aim_ - end.position));
    candidates_.push_back({{std::move(track), {end.position, end.heading, terminal_.is_goal}}, cost});
  }

  /// For coming closer than the terminal itself does. It outweighs any way round if the terminal keeps the
  /// vehicle's clearance.
  [[nodiscard]] double cost_of_clearance(double clearance) const {
    if (checker_.collides(clearance)) return kInfinity;
    const double lost = own_clearance_ - clearance;
    if (lost < 2e-3) return 0;
    const double share = lost / std::max(own_clearance_, lost);
    return radius_ * (30 * share + (own_clearance_ < checker_.clearance() ? 0 : 1000));
  }

  /// A few poses show most losses, far sooner than the sweep does.
  [[nodiscard]] bool plainly_costs(const Track& track, double cost) const {
    for (std::size_t i = 1; i < track.size(); ++i) {
      const double turn = wrapped(track[i].heading - track[i - 1].heading);
      for (int part = static_cast<int>(std::abs(turn) / 0.2), parts = part + 1; part >= 0; --part) {
        const Pose2 pose{track[i].position, track[i].heading - turn * part / parts};
        if (cost_of_clearance(checker_.min_clearance(std::array{pose}, own_clearance_)) >= cost) return true;
      }
    }
    return false;
  }

  /// Exits whose ends see each other reach the same places, so only the best of them is kept.
  std::vector<Exit> choose() {
    std::ranges::stable_sort(candidates_, {}, &Candidate::cost);
    std::vector<Candidate> kept;
    for (Candidate& candidate : candidates_) {
      const Vec2 end = candidate.exit.free_end.position;
      const auto rival = std::ranges::find_if(kept, [&](const Candidate& other) {
        return is_clear(checker_.field(), Segment{end, other.exit.free_end.position}, radius_);
      });
      const double to_spare = rival == kept.end() ? kInfinity : rival->cost - candidate.cost;
      const Track& track = candidate.exit.track;
      if (to_spare <= 0 || plainly_costs(track, to_spare)) continue;
      const double extra = cost_of_clearance(checker_.min_clearance(track, own_clearance_));
      if (extra >= to_spare || checker_.find_fault(track)) continue;
      candidate.cost += extra;
      if (rival != kept.end()) kept.erase(rival);
      kept.push_back(std::move(candidate));
    }
    std::ranges::stable_sort(kept, {}, &Candidate::cost);
    std::vector<Exit> exits;
    exits.reserve(kept.size());
    for (Candidate& candidate : kept) exits.push_back(std::move(candidate.exit));
    return exits;
  }

  const PathChecker& checker_;
  Terminal terminal_;
  Vec2 aim_;
  double radius_;
  double forward_;
  double own_clearance_;
  std::vector<Candidate> candidates_;
};

}  // namespace

double best_heading_at(const PathChecker& checker, const Terminal& terminal) {
  if (terminal.heading || checker.hull().is_round()) return terminal.heading.value_or(0);
  return std::ranges::max(headings_to_try(checker.field(), terminal.position), {}, [&](double heading) {
    return checker.min_clearance(std::array{Pose2{terminal.position, heading}});
  });
}

double clearance_at(const PathChecker& checker, const Terminal& terminal) {
  return checker.min_clearance(std::array{Pose2{terminal.position, best_heading_at(checker, terminal)}});
}

std::vector<Exit> find_exits(const PathChecker& checker, const Terminal& terminal, Vec2 aim) {
  if (is_clear(checker.field(), terminal.position, checker.safe_radius())) {
    return {{{}, terminal}};
  }
  return ExitSearch(checker, terminal, aim).run();
}

}  // namespace wayfield
