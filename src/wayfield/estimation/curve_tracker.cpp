#include "wayfield/estimation/curve_tracker.hpp"

#include <Eigen/Core>
#include <Eigen/LU>
#include <utility>

#include "wayfield/estimation/lobes.hpp"

namespace wayfield {
namespace {

using Covariance = Eigen::Matrix<double, 6, 6>;

constexpr MoverScale kAircraft{.length = 30, .time = 1.6, .group = 2.5};
constexpr double kLargestRadius = 80;  // m
constexpr double kSlowest = 1.5;       // m/s
constexpr double kMemory = 15;         // s out of sight
constexpr double kRecoveryTime = 5;    // s; later, a disc nearby may as well be another mover
constexpr double kCornerMemory = 600;  // s of watching one mover
constexpr std::size_t kMostTracks = 64;
constexpr std::size_t kLeastHits = 4;
constexpr double kSurprise = 3;        // standard deviations
constexpr double kSwerve = 3;          // m that a corner adds between two scans
constexpr double kSettlingTime = 1.5;  // s to measure the course after a corner
constexpr double kWidestGate = 18;     // m
/// Standard deviations of what changes in a second.
constexpr double kSpeedWander = 0.3;   // m/s
constexpr double kTurnWander = 0.012;  // rad/s

/// The hits and the prediction together, by Gauss-Newton on the centre and the radius. Returns how many
/// standard deviations the prediction was off. A prediction that may be far off needs a `likely` centre.
double fit(CurveTrack& track, std::span<const Vec2> hits, const PlacedScan& scan,
           std::optional<Vec2> likely = {}) {
  Eigen::Map<Covariance> covariance(track.covariance.data());
  Eigen::Matrix<double, 3, 6> picks = Eigen::Matrix<double, 3, 6>::Zero();
  picks(0, 0) = picks(1, 1) = picks(2, 5) = 1;
  const Eigen::Vector3d predicted(track.position.x, track.position.y, track.radius);
  // All the hits of a scan share the error of the pose, which also lasts for several scans.
  const double error = scan.error_at(distance(track.position, scan.origin())) / 3;
  const Eigen::Matrix3d prior =
      picks * covariance * picks.transpose() +
      Eigen::Vector3d(2 * error * error, 2 * error * error, 0.01).asDiagonal().toDenseMatrix();
  const Eigen::Matrix3d prior_weight = prior.inverse();

  Eigen::Vector3d disc = predicted;
  if (likely) disc.head<2>() << likely->x, likely->y;
  Eigen::Matrix3d posterior = prior;
  for (int round = 0; round < 4; ++round) {
    Eigen::Matrix3d weight = prior_weight;
    Eigen::Vector3d pull = prior_weight * (predicted - disc);
    for (const Vec2 hit : hits) {
      const Vec2 offset = hit - Vec2{disc[0], disc[1]};
      const double length = std::max(norm(offset), 1e-6);
      const double miss = length - disc[2];
      const Eigen::Vector3d slope(offset.x / length, offset.y / length, 1);
      // Hits that belong to another thing, or to a shape that is no disc, count for little.
      const double trust = 1 / (squared(error) + squared(miss));
      weight += trust * slope * slope.transpose();
      pull += trust * miss * slope;
    }
    posterior = weight.inverse();
    disc += posterior * pull;
  }
  const Eigen::Matrix<double, 6, 3> gain = covariance * picks.transpose() * prior_weight;
  const Eigen::Matrix<double, 6, 1> change = gain * (disc - predicted);
  covariance -= gain * (prior - posterior) * gain.transpose();
  track.position = track.position + Vec2{change[0], change[1]};
  track.velocity = track.velocity + Vec2{change[2], change[3]};
  track.turn_rate = std::clamp(track.turn_rate + change[4], -1.0, 1.0);
  track.radius = std::clamp(track.radius + change[5], 0.5, kLargestRadius);
  track.last_seen = scan.time();
  if (norm(track.velocity) > kSlowest) track.last_moved = scan.time();
  return std::sqrt((disc - predicted).dot(prior_weight * (disc - predicted)));
}

CurveTrack first_fit(const Mover& seen, double radius, double radius_spread, std::span<const Vec2> hits,
                     const PlacedScan& scan) {
  const double now = scan.time();
  const Vec2 centre = seen.position + (radius - seen.radius) * unit(seen.position - scan.origin());
  CurveTrack track{centre, seen.velocity, 0, radius, now, now, now};
  const double size = squared(radius + 3);
  Eigen::Map<Covariance>(track.covariance.data()).diagonal() << size, size, 100, 100, 0.01,
      squared(radius_spread);
  fit(track, hits, scan);
  return track;
}

/// The hits' root mean square distance from the disc, over the most that noise can explain.
double misfit(const CurveTrack& track, std::span<const Vec2> hits, const PlacedScan& scan) {
  double sum = 0;
  for (const Vec2 hit : hits) sum += squared(distance(hit, track.position) - track.radius);
  return std::sqrt(sum / static_cast<double>(hits.size())) / scan.error_at(0);
}

/// About how many of the hits lie on the disc.
double support_for(const CurveTrack& track, std::span<const Vec2> hits, const PlacedScan& scan) {
  const double slack = scan.error_at(0) + track.spread();
  double sum = 0;
  for (const Vec2 hit : hits)
    sum += 1 / (1 + squared((distance(hit, track.position) - track.radius) / slack));
  return sum;
}

/// A disc of that radius behind the nearest of the hits.
Mover disc_behind(std::span<const Vec2> hits, double radius, const PlacedScan& scan) {
  const Vec2 nearest =
      std::ranges::min(hits, {}, [&](Vec2 hit) { return squared_norm(hit - scan.origin()); });
  return {nearest + radius * unit(nearest - scan.origin()), {}, radius};
}

/// Two movers that nearly coincide have one flat outline, which a far wider disc would fit. Its centre would
/// lie well behind them, and seem to move as they part. The hits are from right to left.
void narrow_to_outline(CurveTrack& track, std::span<const Vec2> hits, const PlacedScan& scan) {
  if (hits.size() < 2 * kLeastHits) return;
  // By the angle, since the outline of a disc that is near is much narrower than the disc.
  const Vec2 right = hits.front() - scan.origin();
  const double angle = angle_between(right, hits.back() - scan.origin());
  const double sine = std::sin(std::min(angle / 2 + scan.beam_gap(1), kPi / 2));
  const double range = distance(disc_behind(hits, 0, scan).position, scan.origin());
  if (angle <= 0 || track.radius * (1 - sine) < 1.2 * range * sine) return;
  const Vec2 toward = rotated(unit(right), direction(angle / 2));
  const Vec2 beside = 2.5 * scan.beam_gap(distance(track.position, scan.origin())) * left_of(toward);
  const auto is_clear = [&](Vec2 point) {
    return scan.depth_beyond(point, 0).value_or(0) > track.radius / 2;
  };
  if (!is_clear(hits.front() - beside) || !is_clear(hits.back() + beside)) return;
  track.radius = range * sine / (1 - sine);
  track.position = scan.origin() + (range + track.radius) * toward;
}

/// The centre, if the hits are plainly the near side of one disc of that radius.
std::optional<Vec2> centre_of_disc(std::span<const Vec2> hits, double radius, const PlacedScan& scan) {
  const double width = distance(hits.front(), hits.back());
  if (hits.size() < kLeastHits + 2 || width < 1.2 * radius || width > 2.2 * radius) return std::nullopt;
  const CurveTrack disc = first_fit(disc_behind(hits, radius, scan), radius, radius / 50, hits, scan);
  return misfit(disc, hits, scan) < 0.5 ? std::optional(disc.position) : std::nullopt;
}

/// While two movers overlap, a track slides between them and takes that for a turn, which it would need
/// seconds to unlearn. So it starts afresh as soon as its hits are plainly one disc again.
void reseat_if_slid(CurveTrack& track, std::span<const Vec2> hits, const PlacedScan& scan) {
  if (hits.size() < 2 * kLeastHits || misfit(track, hits, scan) < 0.7) return;
  Mover seen = disc_behind(hits, track.radius, scan);
  seen.velocity = track.velocity;
  CurveTrack fresh = first_fit(seen, track.radius, track.radius / 10, hits, scan);
  fresh.steady_speed = track.steady_speed;
  if (misfit(fresh, hits, scan) < 0.4) track = fresh;
}

}  // namespace

CurveTrack CurveTrack::at(double later) const {
  const double step = later - time;
  const double half = turn_rate * step / 2;
  const Vec2 chord = step * (std::abs(half) < 1e-9 ? 1 : std::sin(half) / half) * direction(half);
  const Vec2 turn = direction(2 * half);
  CurveTrack next = *this;
  next.time = later;
  next.position = position + rotated(velocity, chord);
  next.velocity = rotated(velocity, turn);

  const Vec2 swerve = step / 2 * left_of(next.position - position);
  Covariance motion = Covariance::Identity();
  motion.block<4, 3>(0, 2) << chord.x, -chord.y, swerve.x, chord.y, chord.x, swerve.y, turn.x, -turn.y,
      -step * next.velocity.y, turn.y, turn.x, step * next.velocity.x;
  Eigen::Map<Covariance> doubt(next.covariance.data());
  doubt = motion * Eigen::Map<const Covariance>(covariance.data()) * motion.transpose();
  doubt.diagonal().tail<4>() +=
      step * Eigen::Vector4d(kSpeedWander, kSpeedWander, kTurnWander, 0.1).cwiseAbs2();
  return next;
}

double CurveTrack::spread() const {
  const double xx = covariance[0];
  const double yy = covariance[7];
  return std::sqrt((xx + yy) / 2 + norm({(xx - yy) / 2, covariance[1]}));
}

CurveTracker::CurveTracker() : finder_(kAircraft) {}

/// A filter for smooth curves would take seconds to believe a corner, so at one it forgets the old course.
void CurveTracker::follow(CurveTrack& track, std::span<const Vec2> hits, const PlacedScan& scan) {
  const CurveTrack before = track;
  const bool is_settled =
      before.radius_spread() < 0.5 && scan.time() - before.last_seen < 0.6 && hits.size() >= 8;
  if (is_settled) corners_seen_ *= 1 - (scan.time() - before.last_seen) / kCornerMemory;
  if (is_settled && scan.time() - track.swerved > kSettlingTime) track.steady_speed = norm(track.velocity);
  if (fit(track, hits, scan) > kSurprise && is_settled) {
    track = before;
    track.turn_rate = 0;
    track.course_before = before.velocity;
    track.swerved = scan.time();
    const double step = scan.time() - before.last_seen;
    Eigen::Map<Covariance> doubt(track.covariance.data());
    const Eigen::Matrix2d jump = squared_norm(before.velocity) / 2 * Eigen::Matrix2d::Identity();
    doubt.block<2, 2>(0, 0) += step * step * jump;
    doubt.block<2, 2>(0, 2) += step * jump;
    doubt.block<2, 2>(2, 0) += step * jump;
    doubt.block<2, 2>(2, 2) += jump;
    fit(track, hits, scan);
  }
  if (scan.time() - track.swerved > kSettlingTime && track.course_before != Vec2{}) {
    const Vec2 old = std::exchange(track.course_before, {});
    if (is_settled && std::abs(angle_between(old, track.velocity)) > to_radians(35) &&
        std::abs(norm(track.velocity) / norm(old) - 1) < 0.2)
      ++corners_seen_;
  }
}

std::vector<PlacedScan::Hit> CurveTracker::follow_known(const PlacedScan& scan) {
  std::vector<double> gates;
  for (CurveTrack& track : tracks_) {
    track = track.at(scan.time());
    // A track that is this unsure could take a wall for its mover. The mover is found anew instead.
    const double gate =
        3 * track.spread() + track.radius_spread() + scan.error_at(distance(track.position, scan.origin()));
    gates.push_back(scan.time() - track.last_seen < 1 ? std::min(gate + kSwerve, kWidestGate)
                    : gate < kWidestGate              ? gate
                                                      : 0);
  }
  std::vector<Polyline> own(tracks_.size());
  for (const PlacedScan::Hit& hit : scan.hits()) {
    std::size_t owner = tracks_.size();
    double least = kInfinity;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const double miss = distance(hit.point, tracks_[i].position) - tracks_[i].radius;
      if (std::abs(miss) >= std::min(least, gates[i])) continue;
      least = std::abs(miss);
      owner = i;
    }
    if (owner < tracks_.size()) own[owner].push_back(hit.point);
  }
  std::vector<PlacedScan::Hit> others = scan.hits();
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    if (own[i].empty()) continue;
    // Another lobe is another mover, on which the disc would grow or slide.
    const Polyline lobe = std::ranges::max(lobes_of(std::move(own[i]), scan), {}, [&](const Polyline& each) {
      return support_for(tracks_[i], each, scan);
    });
    std::erase_if(
        others, [&](const PlacedScan::Hit& hit) { return std::ranges::find(lobe, hit.point) != lobe.end(); });
    follow(tracks_[i], lobe, scan);
    reseat_if_slid(tracks_[i], lobe, scan);
    narrow_to_outline(tracks_[i], lobe, scan);
    if (tracks_[i].radius_spread() < 0.4) {
      usual_radius_ = usual_radius_ > 0
                          ? usual_radius_ + std::clamp(tracks_[i].radius - usual_radius_, -0.2, 0.2)
                          : tracks_[i].radius;
    }
  }
  return others;
}

/// After lost scans a young track is too unsure to claim hits one by one, but a whole disc of its size is no
/// wall.
bool CurveTracker::recover_lost(std::span<const Vec2> outline, const PlacedScan& scan) {
  CurveTrack* owner = nullptr;
  Vec2 centre;
  double least = 1;
  for (CurveTrack& track : tracks_) {
    const double unseen = scan.time() - track.last_seen;
    if (unseen == 0 || unseen > kRecoveryTime) continue;
    const double reach = std::min(3 * track.spread(), norm(track.velocity) * unseen) + kWidestGate;
    if (distance(track.position, outline[0]) > reach + 2 * track.radius) continue;
    const std::optional<Vec2> found = centre_of_disc(outline, track.radius, scan);
    if (!found || distance(*found, track.position) >= least * reach) continue;
    least = distance(*found, track.position) / reach;
    owner = &track;
    centre = *found;
  }
  if (owner != nullptr) fit(*owner, outline, scan, centre);
  return owner != nullptr;
}

/// Takes out each run of hits that is a lost mover.
void CurveTracker::claim_discs(std::vector<PlacedScan::Hit>& hits, const PlacedScan& scan) {
  if (tracks_.empty()) return;
  std::vector<PlacedScan::Hit> left;
  for (auto first = hits.begin(), end = first; first != hits.end(); first = end) {
    Polyline outline{first->point};
    for (++end; end != hits.end() && distance(end->point, outline.back()) < kWidestGate; ++end)
      outline.push_back(end->point);
    if (!recover_lost(outline, scan)) left.insert(left.end(), first, end);
  }
  hits = std::move(left);
}

/// Half a disc looks like a small one, and two that overlap like a large one. So it has the size of the
/// others, unless the hits clearly show another.
void CurveTracker::adopt(const Mover& seen, std::span<const Vec2> hits, double usual_radius,
                         const PlacedScan& scan) {
  const double now = scan.time();
  CurveTrack track = first_fit(seen, seen.radius, seen.radius + 3, hits, scan);
  if (usual_radius > 0) {
    const CurveTrack usual = first_fit(seen, usual_radius, usual_radius / 20, hits, scan);
    const bool is_glimpse = hits.size() < 2 * kLeastHits && track.radius < usual_radius;
    if (is_glimpse || misfit(track, hits, scan) > 0.5 || misfit(usual, hits, scan) < 0.6) track = usual;
  }
  // The edge of a thing that is coming into view says little of its course, so one that was hidden keeps its
  // own.
  const auto lost = std::ranges::find_if(tracks_, [&](const CurveTrack& old) {
    return old.last_seen < now &&
           distance(old.position, track.position) <
               old.radius / 2 + std::min(2 * old.spread(), 1.5 * old.radius) &&
           dot(old.velocity, seen.velocity) > -0.3 * squared_norm(old.velocity);
  });
  if (lost != tracks_.end()) {
    track.velocity = lost->velocity;
    track.turn_rate = lost->turn_rate;
    Eigen::Map<Covariance>(track.covariance.data()).block<3, 3>(2, 2) =
        2 * Eigen::Map<Covariance>(lost->covariance.data()).block<3, 3>(2, 2);
    tracks_.erase(lost);
  }
  tracks_.push_back(track);
}

/// Movers that touch make one outline, with a lobe for each.
void CurveTracker::adopt_group(const MoverTracker::Found& found, const PlacedScan& scan) {
  const std::vector<Polyline> lobes = lobes_of(found.points, scan);
  if (lobes.size() == 1) return adopt(found.mover, found.points, usual_radius_, scan);
  double usual = usual_radius_;
  for (const Polyline& lobe : lobes) {
    if (lobe.size() < kLeastHits || tracks_.size() >= kMostTracks) break;
    const double radius = std::max(usual, distance(lobe.front(), lobe.back()) / 2);
    adopt({disc_behind(lobe, radius, scan).position, found.mover.velocity, radius}, lobe, usual, scan);
    if (usual == 0) usual = tracks_.back().radius;
  }
}

/// What comes out from behind a mover is near already, so there is no time to wait for signs of motion.
void CurveTracker::adopt_emerging(std::vector<PlacedScan::Hit>& hits, const PlacedScan& scan) {
  constexpr double kBeside = 14;  // m
  for (const CurveTrack& cover : std::vector(tracks_)) {
    if (cover.last_seen < scan.time() || cover.radius_spread() > 1 || tracks_.size() >= kMostTracks) continue;
    const auto is_beside = [&](const PlacedScan::Hit& hit) {
      return distance(hit.point, cover.position) < cover.radius + kBeside;
    };
    Polyline beside;
    for (const PlacedScan::Hit& hit : hits) {
      if (is_beside(hit)) beside.push_back(hit.point);
    }
    if (beside.size() < kLeastHits) continue;
    const Vec2 middle = beside[beside.size() / 2];
    adopt({middle, 0.7 * norm(cover.velocity) * unit(middle - cover.position), 0}, beside,
          usual_radius_ > 0 ? usual_radius_ : cover.radius, scan);
    std::erase_if(hits, is_beside);
  }
}

void CurveTracker::forget_lost(const PlacedScan& scan) {
  std::erase_if(tracks_, [&](const CurveTrack& track) {
    const double unseen = scan.time() - track.last_seen;
    const bool is_gone =
        unseen > 0.6 &&
        scan.depth_beyond(track.position, track.radius / 2 + track.spread()).value_or(0) > track.radius / 2;
    return unseen > kMemory || track.last_seen - track.last_moved > 2 || is_gone ||
           !std::isfinite(track.spread() + norm(track.position));
  });
}

std::vector<Vec2> CurveTracker::update(const PlacedScan& scan) {
  std::vector<PlacedScan::Hit> others = follow_known(scan);
  claim_discs(others, scan);
  adopt_emerging(others, scan);
  std::vector<Vec2> fixed = finder_.update(scan, others);
  for (const MoverTracker::Found& found : finder_.take_movers()) adopt_group(found, scan);
  forget_lost(scan);
  return fixed;
}

}  // namespace wayfield
