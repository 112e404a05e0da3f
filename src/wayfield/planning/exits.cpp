#include "wayfield/planning/exits.hpp"

#include <array>

#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/ridge_search.hpp"
#include "wayfield/planning/shortcut.hpp"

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
    if (terminal_.heading) try_arcs_from(*terminal_.heading);
    try_ridge();
    std::vector<Exit> exits = choose();
    if (!exits.empty() || terminal_.heading || checker_.hull().is_round()) return exits;
    // A polygon that only fits along a wall has to curve away from it.
    candidates_.clear();
    for (const double heading : headings) try_arcs_from(heading);
    return choose();
  }

 private:
  struct Candidate {
    Exit exit;
    double cost;
    int clearance_lost = 0;
  };
  static constexpr int kAllLost = 20;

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
      consider(std::move(track), gear);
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
      Track track = track_with_pivots(pull_taut(field, line, room));
      if (terminal_.is_goal) {
        for (Pose2& pose : track) pose.heading = wrapped(pose.heading + kPi);
      }
      consider(std::move(track), forward_);
    }
  }

  void consider(Track manoeuvre, double gear) {
    const Pose2 end = manoeuvre.back();
    Track track;
    if (terminal_.heading) track.push_back({terminal_.position, *terminal_.heading});
    append(track, manoeuvre);
    if (terminal_.is_goal) std::ranges::reverse(track);

    // A metre inside the clearance counts double, and in reverse double again. So does a turn's sweep.
    double cost = distance(end.position, aim_);
    for (std::size_t i = 1; i < track.size(); ++i) {
      cost += distance(track[i - 1].position, track[i].position) * (gear == forward_ ? 2 : 4) +
              radius_ * std::abs(wrapped(track[i].heading - track[i - 1].heading));
    }
    cost += radius_ * std::abs(angle_between(forward_ * direction(end.heading), aim_ - end.position));
    candidates_.push_back({{std::move(track), {end.position, end.heading, terminal_.is_goal}}, cost});
  }

  /// In twentieths of the terminal's own, so that a hair of clearance does not outweigh a long way round.
  [[nodiscard]] int share_lost(double clearance) const {
    if (checker_.collides(clearance)) return kAllLost + 1;
    const double lost = own_clearance_ - clearance;
    return lost < 2e-3 ? 0 : static_cast<int>(std::ceil(kAllLost * lost / std::max(own_clearance_, lost)));
  }

  /// A few poses show most losses, far sooner than the sweep does.
  [[nodiscard]] bool plainly_loses(const Track& track, int share) const {
    for (std::size_t i = 1; i < track.size(); ++i) {
      const double turn = wrapped(track[i].heading - track[i - 1].heading);
      for (int part = static_cast<int>(std::abs(turn) / 0.2), parts = part + 1; part >= 0; --part) {
        const Pose2 pose{track[i].position, track[i].heading - turn * part / parts};
        if (share_lost(checker_.min_clearance(std::array{pose}, own_clearance_)) >= share) return true;
      }
    }
    return false;
  }

  /// Exits whose ends see each other reach the same places, so only the best of them is kept.
  std::vector<Exit> choose() {
    std::ranges::stable_sort(candidates_, {}, &Candidate::cost);
    std::vector<Candidate> kept;
    for (Candidate& candidate : candidates_) {
      const auto rival = std::ranges::find_if(kept, [&](const Candidate& other) {
        return is_clear(checker_.field(),
                        Segment{candidate.exit.free_end.position, other.exit.free_end.position}, radius_);
      });
      const int to_beat = rival == kept.end() ? kAllLost + 1 : rival->clearance_lost;
      const Track& track = candidate.exit.track;
      if (to_beat == 0 || plainly_loses(track, to_beat) || checker_.find_fault(track)) continue;
      candidate.clearance_lost = share_lost(checker_.min_clearance(track, own_clearance_));
      if (candidate.clearance_lost >= to_beat) continue;
      if (rival != kept.end()) kept.erase(rival);
      kept.push_back(std::move(candidate));
    }
    std::ranges::stable_sort(kept, {}, &Candidate::clearance_lost);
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

double clearance_at(const PathChecker& checker, const Terminal& terminal) {
  const auto facing = [&](double heading) {
    return checker.min_clearance(std::array{Pose2{terminal.position, heading}});
  };
  if (terminal.heading || checker.hull().is_round()) return facing(terminal.heading.value_or(0));
  double best = 0;
  for (const double heading : headings_to_try(checker.field(), terminal.position))
    best = std::max(best, facing(heading));
  return best;
}

std::vector<Exit> find_exits(const PathChecker& checker, const Terminal& terminal, Vec2 aim) {
  if (is_clear(checker.field(), Segment{terminal.position, terminal.position}, checker.safe_radius())) {
    return {{{}, terminal}};
  }
  return ExitSearch(checker, terminal, aim).run();
}

}  // namespace wayfield
