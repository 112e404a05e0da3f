#include "wayfield/estimation/body_filter.hpp"

#include <array>
#include <bitset>

namespace wayfield {
namespace {

constexpr int kBodyBearings = 720;
constexpr float kSameRange = 0.04F;  // m; a cheap lidar's noise, and a mast's sway
constexpr int kViewsNeeded = 16;

/// The bearing's bin, along the sides of a diamond. That needs no arc tangent, and keeps the order.
int bearing_bin(Vec2 offset) {
  const double across = offset.y / (std::abs(offset.x) + std::abs(offset.y) + 1e-9);
  const double quarters = offset.x >= 0 ? 1 + across : 3 - across;
  return std::min(static_cast<int>(quarters * (kBodyBearings / 4.0)), kBodyBearings - 1);
}

/// Joins returns, given in order of bearing, into objects. A wall that the robot follows keeps its range as
/// the body does, but it runs on out of reach.
class NearObjects {
 public:
  /// Returns the object's number.
  int add(Vec2 point, double range) {
    // Wide enough for the spacing of beams on a wall that they graze.
    const double gap = 0.05 + 0.25 * range;
    // An object goes on behind a post, so the last few stay open.
    auto* end = std::ranges::find_if(ends_, [&](const End& open) {
      return open.object >= 0 && squared_norm(point - open.point) <= squared(std::min(gap, open.gap));
    });
    int object = end == ends_.end() ? -1 : end->object;
    if (object < 0) {
      --end;
      object = static_cast<int>(leaves_reach_.size());
      leaves_reach_.push_back(false);
    }
    std::move_backward(ends_.begin(), end, end + 1);
    ends_.front() = {point, gap, object};
    if (range > BodyFilter::kReach) leaves_reach_[object] = true;
    return object;
  }

  [[nodiscard]] bool is_within_reach(int object) const { return !leaves_reach_[object]; }

 private:
  struct End {
    Vec2 point{};
    double gap = 0;
    int object = -1;
  };

  std::array<End, 4> ends_{};  ///< The newest first.
  std::vector<bool> leaves_reach_;
};

bool is_scenery(float range) { return range > BodyFilter::kReach && std::isfinite(range); }

}  // namespace

BodyFilter::BodyFilter(std::optional<Footprint> hull, std::function<void(const Sweep&)> take)
    : hull_(std::move(hull)),
      take_(std::move(take)),
      view_(kBodyBearings),
      last_view_(kBodyBearings),
      tallies_(kBodyBearings),
      body_ranges_(kBodyBearings) {}

void BodyFilter::add(Sweep sweep) {
  // Once the body is known, a glance now and then is enough to correct a mistake.
  constexpr std::size_t kGlanceInterval = 16;
  if (hull_) {
    const double squared_radius = squared(hull_->enclosing_radius());
    dropped_ += std::erase_if(sweep.beams, [&](const Beam& beam) {
      return beam.hit && squared_norm(beam.end()) <= squared_radius && hull_->distance_to(beam.end()) == 0;
    });
  }
  if (++sweeps_ % kGlanceInterval == 0 || !settled_) {
    look_at(sweep);
    if (view_is_new()) learn_from_view();
  }
  held_beams_ += sweep.beams.size();
  held_.push_back(std::move(sweep));
  while (!held_.empty() && (settled_ || held_.size() > kMostHeldSweeps || held_beams_ > kMostHeldBeams)) {
    release_oldest();
  }
}

void BodyFilter::finish() {
  while (!held_.empty()) release_oldest();
}

void BodyFilter::look_at(const Sweep& sweep) {
  std::ranges::fill(view_, Reading());
  NearObjects objects;
  std::array<int, kBodyBearings> object_at{};
  for (const Beam& beam : sweep.beams) {
    const Vec2 offset = beam.end() - sweep.origin;
    const double length = norm(offset);
    if (!std::isfinite(length)) continue;
    const float range = beam.hit ? static_cast<float>(length) : std::numeric_limits<float>::infinity();
    const int object = range < 2 * kReach ? objects.add(offset, range) : -1;
    const int bin = bearing_bin(offset);
    if (view_[bin].range > 0 && view_[bin].range <= range) continue;
    view_[bin].range = range;
    object_at[bin] = object;
  }
  for (int bin = 0; bin < kBodyBearings; ++bin) {
    Reading& reading = view_[bin];
    reading.is_apart =
        reading.range > 0 && reading.range <= kReach && objects.is_within_reach(object_at[bin]);
  }
}

/// Much of the scenery must have moved, and on several sides, which someone who walks past cannot do.
bool BodyFilter::view_is_new() const {
  constexpr int kSides = 8;
  constexpr std::size_t kLeastSides = 3;
  int compared = 0;
  int changed = 0;
  int unmatched = 0;
  std::bitset<kSides> changed_sides;
  std::bitset<kSides> unmatched_sides;
  for (int bin = 0; bin < kBodyBearings; ++bin) {
    const float now = view_[bin].range;
    const float before = last_view_[bin].range;
    if (!is_scenery(now)) continue;
    const int side = bin * kSides / kBodyBearings;
    if (!is_scenery(before)) {
      ++unmatched;
      unmatched_sides.set(side);
      continue;
    }
    ++compared;
    if (std::abs(now - before) <= 0.1F + 0.02F * now) continue;
    ++changed;
    changed_sides.set(side);
  }
  // Sparse scenery, such as trunks, moves to other bearings altogether.
  if (unmatched > 2 * compared) return unmatched_sides.count() >= kLeastSides;
  return changed >= 0.3 * compared && changed_sides.count() >= kLeastSides;
}

void BodyFilter::Tally::count(Reading reading) {
  ++views;
  if (lead > 0 && !(std::abs(reading.range - range) <= kSameRange)) {
    --lead;
    return;
  }
  if (lead++ == 0 && !(std::abs(reading.range - range) <= kSameRange)) {
    range = reading.range;
    agreeing = apart = 0;
  }
  ++agreeing;
  apart += reading.is_apart ? 1 : 0;
  if (std::isfinite(range)) range += (reading.range - range) / static_cast<float>(agreeing);
}

void BodyFilter::learn_from_view() {
  constexpr int kFringe = 2;  // bins; beams that graze a part come and go
  constexpr int kLeastSightings = 6;
  for (int bin = 0; bin < kBodyBearings; ++bin) {
    if (view_[bin].range > 0) tallies_[bin].count(view_[bin]);
  }
  last_view_ = view_;
  settled_ = settled_ || (++views_ >= kViewsNeeded && scenery_has_changed());
  if (!settled_) return;

  std::ranges::fill(body_ranges_, 0.0F);
  for (int bin = 0; bin < kBodyBearings; ++bin) {
    const Tally& tally = tallies_[bin];
    if (tally.apart < kLeastSightings || tally.apart < 0.7 * tally.views) continue;
    for (int near = bin - kFringe; near <= bin + kFringe; ++near) {
      float& range = body_ranges_[(near + kBodyBearings) % kBodyBearings];
      range = std::max(range, tally.range + 1.5F * kSameRange);
    }
  }
  longest_body_range_ = std::ranges::max(body_ranges_);
}

/// A robot that stands in a crowd sees new views too, but the same walls between the people.
bool BodyFilter::scenery_has_changed() const {
  int bearings = 0;
  int steady = 0;
  for (const Tally& tally : tallies_) {
    if (!is_scenery(tally.range)) continue;
    ++bearings;
    steady += tally.agreeing >= 0.4 * tally.views ? 1 : 0;
  }
  return 2 * steady < bearings;
}

void BodyFilter::release_oldest() {
  Sweep sweep = std::move(held_.front());
  held_.pop_front();
  held_beams_ -= sweep.beams.size();
  if (longest_body_range_ > 0) {
    dropped_ += std::erase_if(sweep.beams, [&](const Beam& beam) {
      const Vec2 offset = beam.end() - sweep.origin;
      const double squared_range = squared_norm(offset);
      return beam.hit && squared_range <= squared(longest_body_range_) &&
             squared_range <= squared(body_ranges_[bearing_bin(offset)]);
    });
  }
  take_(sweep);
}

}  // namespace wayfield
