#include "wayfield/survey/waypoints.hpp"

#include <fmt/core.h>

#include "wayfield/survey/autopilot.hpp"
#include "wayfield/survey/rehearsal.hpp"
#include "wayfield/survey/turn_corners.hpp"

namespace wayfield {
namespace {

/// PX4's acceptance radius follows the ground speed, which may differ from the forecast by this share.
constexpr double kSpeedDoubt = 0.12;
/// s that an autopilot may take to act on a waypoint.
constexpr double kLatency = 0.15;
/// m; a shorter leg has no direction to speak of.
constexpr double kShortestLeg = 0.1;
/// s of needless pictures that are not worth another waypoint.
constexpr double kSpareTime = 1.5;
/// s of flight by which to widen a loop so small that the autopilot would accept its corners all at once.
constexpr std::array kSwellTimes{0.0, 0.7, 1.4, 2.1};

/// A survey line, placed in the path.
struct Pass {
  Segment line;
  Vec2 course;
  double speed;
  double start;  ///< progress
  double end;

  [[nodiscard]] AirWaypoint at(double along, double acceptance, Shutter shutter) const {
    return {line.from + along * course, start + along / speed, acceptance, shutter};
  }
  [[nodiscard]] double length() const { return (end - start) * speed; }
};

Pass pass_of(const Manoeuvre& piece, double progress) {
  const Vec2 velocity = piece.velocity_at(0);
  return {{piece.start.position, piece.end().position},
          unit(velocity),
          norm(velocity),
          progress,
          progress + piece.duration};
}

/// The path from one line to the next. The first has no line before it, and the last none after.
struct Link {
  std::span<const Manoeuvre> path;
  std::optional<Pass> before;
  std::optional<Pass> next;
  AirWaypoint end;

  [[nodiscard]] double start() const { return before ? before->end : 0; }
};

class WaypointList {
 public:
  explicit WaypointList(const SurveySetting& setting) : setting_(setting) {}

  [[nodiscard]] std::vector<AirWaypoint> take() { return std::move(waypoints_); }

  void add_start(Vec2 position) { add({position, 0, acceptance_at(setting_.job.aircraft.airspeed)}); }

  /// Takes the first form of the link that the autopilot flies well, or else the one that it flies best.
  void add_link(const Link& link) {
    const std::size_t kept = waypoints_.size();
    std::vector<AirWaypoint> best;
    int least_faults = std::numeric_limits<int>::max();
    for (std::size_t form = 0; form <= kSwellTimes.size() && least_faults > 0; ++form) {
      if (form < kSwellTimes.size()) {
        add_round(link, kSwellTimes[form] * setting_.job.aircraft.airspeed);
      } else if (best.empty() || best.back().breach) {
        add_tight(link);
      }
      const std::span<const AirWaypoint> added = std::span(waypoints_).subspan(kept);
      if (!added.empty() && legs_are_clear(kept)) {
        const Rehearsal rehearsal = rehearse(setting_, link.path, added, climb_start(link, added[0]));
        if (rehearsal.faults() < least_faults) {
          least_faults = rehearsal.faults();
          best.assign(added.begin(), added.end());
          best.back().breach = rehearsal.breach;
        }
      }
      waypoints_.resize(kept);
    }
    if (best.empty()) {
      throw Unflyable(
          fmt::format("a straight leg between waypoints would leave the airspace {}: use a larger buffer",
                      setting_.place_of(waypoints_.back().position)));
    }
    waypoints_.insert(waypoints_.end(), best.begin(), best.end());
  }

 private:
  /// The height of the first waypoint after a line is reached along the line.
  [[nodiscard]] std::optional<double> climb_start(const Link& link, const AirWaypoint& first) const {
    if (!link.before) return 0.0;
    if (setting_.job.terrain || !link.next) return first.progress;
    return {};
  }

  void add_round(const Link& link, double swell) {
    std::vector<AirWaypoint> corners = corners_round(setting_, link.path, link.start(), swell);
    if (link.before) stop_camera_past(corners, *link.before);
    for (const AirWaypoint& corner : corners) add(corner);
    add(link.next ? camera_start(*link.next, false) : link.end);
  }

  void add_tight(const Link& link) {
    std::vector<AirWaypoint> points = points_on(setting_, link.path, link.start());
    if (link.before) stop_camera_on(points, *link.before, link.end);
    for (const AirWaypoint& point : points) add(point);
    add(link.next ? camera_start(*link.next, true) : link.end);
  }

  [[nodiscard]] double acceptance_at(double speed) const {
    return least_acceptance(setting_.job.autopilot, setting_.job.aircraft, speed);
  }

  void add(AirWaypoint waypoint) {
    if (!waypoints_.empty()) {
      const AirWaypoint& last = waypoints_.back();
      if (waypoint.shutter == Shutter::kAsBefore && distance(last.position, waypoint.position) < kShortestLeg)
        return;
      waypoint.progress = std::max(waypoint.progress, last.progress + 1e-3);
    }
    waypoints_.push_back(waypoint);
  }

  /// The autopilot acts short of a waypoint, so this one lies that far into the line.
  [[nodiscard]] AirWaypoint camera_start(const Pass& pass, bool tight) const {
    const double acceptance = acceptance_at(pass.speed);
    if (setting_.job.aircraft.hovers) return pass.at(0, acceptance, Shutter::kStart);
    const double along = (1 - kSpeedDoubt) * acceptance - kLatency * pass.speed;
    const bool leaves_line =
        along > pass.length() &&
        !setting_.rules.airspace.allows(Segment{pass.line.to, pass.line.from + along * pass.course});
    return pass.at(tight || leaves_line ? std::clamp(along, 0.0, pass.length() / 2) : along, acceptance,
                   Shutter::kStart);
  }

  /// The first corner lies straight on from the line, so it can mostly stop the camera too.
  void stop_camera_past(std::vector<AirWaypoint>& corners, const Pass& pass) const {
    const double run_out = run_out_of(setting_, pass.speed);
    const AirWaypoint stop = pass.at(pass.length() + run_out, acceptance_at(pass.speed), Shutter::kStop);
    const double reach = corners.empty() ? kInfinity : distance(corners[0].position, pass.line.to);
    if (reach < run_out) {
      corners[0] = stop;
      return;
    }
    if (corners.empty() ||
        reach - corners[0].acceptance > run_out - stop.acceptance + kSpareTime * pass.speed) {
      corners.insert(corners.begin(), stop);
      return;
    }
    corners[0].acceptance = std::max(stop.acceptance, std::min(corners[0].acceptance, std::floor(reach)));
    corners[0].shutter = Shutter::kStop;
  }

  /// Where there is no room straight on, the first point that is far enough round the turn stops the camera.
  static void stop_camera_on(std::vector<AirWaypoint>& points, const Pass& pass, const AirWaypoint& end) {
    if (points.empty()) points.push_back(end);
    std::find_if(points.begin(), points.end() - 1, [&](const AirWaypoint& point) {
      return distance(point.position, pass.line.to) >= point.acceptance;
    })->shutter = Shutter::kStop;
  }

  [[nodiscard]] bool legs_are_clear(std::size_t first) const {
    for (std::size_t i = first; i < waypoints_.size(); ++i) {
      if (!setting_.limits.allows(Segment{waypoints_[i - 1].position, waypoints_[i].position})) return false;
    }
    return true;
  }

  const SurveySetting& setting_;
  std::vector<AirWaypoint> waypoints_;
};

/// Where two lines follow on with next to no gap, the second start would come before the first stop. A turn
/// may also end on the very waypoint that starts the camera.
void drop_needless(std::vector<AirWaypoint>& waypoints) {
  std::vector<AirWaypoint> kept;
  for (const AirWaypoint& waypoint : waypoints) {
    if (waypoint.shutter == Shutter::kStart && kept.back().shutter == Shutter::kStop &&
        waypoint.progress < kept.back().progress + kLatency) {
      kept.back().shutter = Shutter::kAsBefore;
      if (waypoint.breach) kept.back().breach = waypoint.breach;
    } else if (kept.size() > 1 && kept.back().shutter == Shutter::kAsBefore &&
               distance(kept.back().position, waypoint.position) < kShortestLeg) {
      const std::optional<Vec2> breach = waypoint.breach ? waypoint.breach : kept.back().breach;
      kept.back() = waypoint;
      kept.back().breach = breach;
    } else {
      kept.push_back(waypoint);
    }
  }
  waypoints = std::move(kept);
}

}  // namespace

double run_out_of(const SurveySetting& setting, double ground_speed) {
  return (1 + kSpeedDoubt) * least_acceptance(setting.job.autopilot, setting.job.aircraft, ground_speed);
}

std::vector<AirWaypoint> waypoints_for(const SurveySetting& setting, const FlightPath& path) {
  WaypointList list(setting);
  list.add_start(path[0].start.position);
  std::optional<Pass> before;
  std::size_t first = 0;
  double progress = 0;
  for (std::size_t i = 0; i <= path.size(); ++i) {
    const bool is_end = i == path.size();
    if (is_end || path[i].camera) {
      const std::optional<Pass> next = is_end ? std::optional<Pass>() : pass_of(path[i], progress);
      const AirWaypoint end{
          is_end ? path.back().end().position : path[i].start.position, progress,
          least_acceptance(setting.job.autopilot, setting.job.aircraft, setting.job.aircraft.airspeed)};
      list.add_link({std::span(path).subspan(first, i - first), before, next, end});
      before = next;
      first = i + 1;
    }
    if (!is_end) progress += moving_time_of(path[i]);
  }
  std::vector<AirWaypoint> waypoints = list.take();
  drop_needless(waypoints);
  return waypoints;
}

}  // namespace wayfield
