#include "wayfield/estimation/curve_tracker.hpp"

#include <Eigen/Core>
#include <Eigen/LU>

namespace wayfield {
namespace {

using Covariance = Eigen::Matrix<double, 6, 6>;

constexpr MoverScale kAircraft{.length = 30, .time = 1.6};
constexpr double kLargestRadius = 80;  // m
constexpr double kSlowest = 1.5;       // m/s
constexpr double kMemory = 15;         // s out of sight
constexpr double kWidestGate = 18;     // m
/// Standard deviations of what changes in a second.
constexpr double kSpeedWander = 0.3;   // m/s
constexpr double kTurnWander = 0.015;  // rad/s

/// The hits and the prediction together, by Gauss-Newton on the centre and the radius.
void fit(CurveTrack& track, std::span<const Vec2> hits, const PlacedScan& scan) {
  Eigen::Map<Covariance> covariance(track.covariance.data());
  Eigen::Matrix<double, 3, 6> picks = Eigen::Matrix<double, 3, 6>::Zero();
  picks(0, 0) = picks(1, 1) = picks(2, 5) = 1;
  const Eigen::Vector3d predicted(track.position.x, track.position.y, track.radius);
  // All the hits of a scan share the error of the pose.
  const double error = scan.error_at(distance(track.position, scan.origin())) / 3;
  const Eigen::Matrix3d prior =
      picks * covariance * picks.transpose() +
      Eigen::Vector3d(error * error, error * error, 0.01).asDiagonal().toDenseMatrix();
  const Eigen::Matrix3d prior_weight = prior.inverse();

  Eigen::Vector3d disc = predicted;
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

std::vector<PlacedScan::Hit> CurveTracker::follow_known(const PlacedScan& scan) {
  std::vector<double> gates;
  for (CurveTrack& track : tracks_) {
    track = track.at(scan.time());
    // A track that is this unsure could take a wall for its mover. The mover is found anew instead.
    const double gate = 3 * track.spread() + std::sqrt(track.covariance[35]) +
                        scan.error_at(distance(track.position, scan.origin()));
    gates.push_back(scan.time() - track.last_seen < 1 ? std::min(gate, kWidestGate)
                    : gate < kWidestGate              ? gate
                                                      : 0);
  }
  std::vector<Polyline> own(tracks_.size());
  std::vector<PlacedScan::Hit> others;
  for (const PlacedScan::Hit& hit : scan.hits()) {
    std::size_t owner = tracks_.size();
    double least = kInfinity;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const double miss = distance(hit.point, tracks_[i].position) - tracks_[i].radius;
      if (std::abs(miss) >= std::min(least, gates[i])) continue;
      least = std::abs(miss);
      owner = i;
    }
    if (owner < tracks_.size()) {
      own[owner].push_back(hit.point);
    } else {
      others.push_back(hit);
    }
  }
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    if (!own[i].empty()) fit(tracks_[i], own[i], scan);
  }
  return others;
}

void CurveTracker::adopt(const MoverTracker::Found& found, const PlacedScan& scan) {
  const double now = scan.time();
  const Mover& mover = found.mover;
  CurveTrack track{mover.position, mover.velocity, 0, mover.radius, now, now, now};
  const double size = squared(mover.radius + 3);
  Eigen::Map<Covariance>(track.covariance.data()).diagonal() << size, size, 64, 64, 0.01, size;
  fit(track, found.points, scan);
  std::erase_if(tracks_, [&](const CurveTrack& old) {
    return old.last_seen < now && distance(old.position, track.position) < old.radius + 2 * old.spread() &&
           dot(old.velocity, track.velocity) > 0;
  });
  tracks_.push_back(track);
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
  std::vector<Vec2> fixed = finder_.update(scan, follow_known(scan));
  for (const MoverTracker::Found& found : finder_.take_movers()) adopt(found, scan);
  forget_lost(scan);
  return fixed;
}

}  // namespace wayfield
