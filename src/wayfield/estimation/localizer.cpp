#include "wayfield/estimation/localizer.hpp"

#include <array>
#include <utility>

#include "wayfield/core/error.hpp"
#include "wayfield/estimation/hunt.hpp"
#include "wayfield/estimation/hypothesis.hpp"

namespace wayfield {
namespace {

constexpr double kUpdateDistance = 0.2;  // m
constexpr double kUpdateTurn = 0.2;      // rad
constexpr int kSweepsPerUpdate = 10;     // Even at rest, so that a change in view is noticed.
constexpr std::size_t kMostPlaces = 32;
constexpr double kWidestSpread = Location::kWidestSpread;
/// These are scores: shares of a scan's points.
constexpr double kEqualMargin = 0.03;
constexpr double kLeastScore = Hunt::kLeastScore;
constexpr double kFairScore = Hypothesis::kFairScore;
constexpr double kSureScore = 0.8;
constexpr double kSuddenDrop = 0.15;
constexpr double kDefeat = 0.4;
constexpr int kSweepsOfABump = 3;
/// Of a place that is right, but for doors and things that have gone.
constexpr double kUsualConflict = 0.1;
constexpr double kProbation = 3;  // m

void validate(const LocalizerOptions& options) {
  require_within("particles", options.particles, 1, LocalizerOptions::kMaxParticles);
  require_within("beams", options.beams, 1, LocalizerOptions::kMaxBeams);
}

bool holds_place(std::span<const Hypothesis> places, const Pose2& pose) {
  return std::ranges::any_of(places,
                             [&](const Hypothesis& place) { return is_same_place(place.pose(), pose); });
}

}  // namespace

std::string_view to_string(Certainty certainty) {
  constexpr std::array kNames{"found", "unsure", "lost"};
  return kNames.at(static_cast<std::size_t>(certainty));
}

class Localizer::State {
 public:
  State(const OccupancyGrid& map, const LocalizerOptions& options)
      : options_(options), ground_(map), random_(options.seed) {
    if (options.real_time) ground_.everywhere();
    if (options.start) restart_at(*options.start);
  }

  void restart_at(const Pose2& pose) {
    require_within("the start's x", pose.position.x, -1e8, 1e8);
    require_within("the start's y", pose.position.y, -1e8, 1e8);
    require_finite("the start's heading", pose.heading);
    tracker_ = ScanTracker(ScanTracker::Memory::kRecent, options_.real_time ? Trust::kWary : Trust::kEager);
    tracked_ = filtered_at_ = {};
    places_.clear();
    places_.emplace_back(ground_, Guess{pose, 0.2, 0.1}, options_.particles, random_);
    start_is_rough_ = confirmed_ = true;
    hunt_.reset();
    jolt_.reset();
    fit_before_ = 0;
  }

  Location update(const Sweep& sweep) {
    const TrackedSweep tracked = tracker_.track(sweep);
    const Sighting sighting{tracked.shape.surfaces, sweep.origin};
    tracked_ = tracked.pose;
    way_ += norm(tracked.step.position) + std::abs(tracked.step.heading);
    probation_left_ -= norm(tracked.step.position);
    tracked_by_lidar_ &= tracked.matched;
    const bool held = tracked.information.worst_variance() < squared(0.05);
    unheld_way_ = held ? 0 : unheld_way_ + norm(tracked.step.position);
    const bool sees = sighting.points.size() >= ScanTracker::kFewestPoints;
    for (Hypothesis& place : places_) place.follow(tracked.step, sighting);
    if (sees && std::exchange(start_is_rough_, false)) look_round_start(sighting);
    if (sees) watch_for_jolt(tracked, sighting);
    if (++sweeps_unfiltered_ >= kSweepsPerUpdate ||
        !is_near(filtered_at_, tracked_, kUpdateDistance, kUpdateTurn))
      filter(sighting);
    if (sees) hunt(sighting);
    confirm();

    if (places_.empty()) return {.pose = guess_ = composed(guess_, tracked.step)};
    const Hypothesis& best = places_.front();
    return {guess_ = best.pose(), certainty(), best.fit(), best.spread(),
            confirmed_ ? 1 : static_cast<int>(places_.size())};
  }

  [[nodiscard]] std::vector<Pose2> particles(std::size_t most) const {
    const Pose2 since = relative_to(filtered_at_, tracked_);
    std::vector<Pose2> poses;
    for (const Hypothesis& place : places_) {
      const int size = place.cloud().size();
      const auto count = std::min<std::size_t>({std::max<std::size_t>(most / places_.size(), 1),
                                                most - poses.size(), static_cast<std::size_t>(size)});
      for (std::size_t i = 0; i < count; ++i)
        poses.push_back(composed(place.cloud()[static_cast<int>(i * size / count)], since));
    }
    return poses;
  }

 private:
  /// The fit that a sudden change of view took away.
  struct Jolt {
    double fit_before;
    bool total;  ///< The sweep had nothing in common with those before.
    int sweeps = 0;
    bool at_start = false;
  };

  [[nodiscard]] Certainty certainty() const {
    const Hypothesis& best = places_.front();
    if (best.is_contradicted() || (jolt_ && jolt_->total)) return Certainty::kLost;
    if (!confirmed_) return best.recent_score() < kFairScore ? Certainty::kLost : Certainty::kUnsure;
    const bool shaken =
        jolt_ && (best.fit() < kLeastScore || (is_jolted() && (!jolt_->at_start || is_denied(best))));
    return shaken || best.spread() > kWidestSpread ? Certainty::kUnsure : Certainty::kFound;
  }

  /// People point at a map only roughly.
  void look_round_start(const Sighting& sighting) {
    constexpr Vec2 kReach{0.8, 0.8};
    const Pose2 start = places_.front().pose();
    Match best = match(ground_.surfaces(), sighting.points, {start, 0.2, 0.1});
    if (best.fit < kSureScore) {
      const SearchGround near(ground_.surfaces().points(),
                              {start.position - kReach, start.position + kReach});
      PoseSearch search(near, sighting.points, start.heading, 0.5);
      search.advance();
      const double to_beat = std::max(best.fit + kSuddenDrop, kFairScore);
      for (const Pose2& peak : search.peaks(8)) {
        const Match found = match(ground_.surfaces(), sighting.points, {peak});
        if (found.fit > std::max(best.fit, to_beat)) best = found;
      }
    }
    filtered_at_ = tracked_;
    places_.front() = begun_at(best.fit > kLeastScore ? best.pose : start, sighting, options_.particles);
    // Unless it fits very well, the start is checked as if the robot had been carried there.
    const Hypothesis& place = places_.front();
    if (place.score() < kSureScore)
      jolt_ = {
          kSureScore + kSuddenDrop / 2,
          !options_.may_leave_map && !ground_.is_free(place.pose().position) && place.fit() < kLeastScore,
          kSweepsOfABump, true};
  }

  Hypothesis begun_at(const Pose2& pose, const Sighting& sighting, int particles) {
    Hypothesis place(ground_, {pose, 0.1, 0.03}, particles, random_);
    place.follow({}, sighting);
    place.filter({{}, 0, 0}, sighting, options_.beams, particles, random_);
    return place;
  }

  /// A robot that was carried sees a view that fits neither its last sweeps nor the map. Either alone is
  /// common: at a doorway, or beside something new.
  void watch_for_jolt(const TrackedSweep& tracked, const Sighting& sighting) {
    if (places_.empty()) return;
    const double fit = places_.front().fit();
    if (jolt_) ++jolt_->sweeps;
    if (jolt_ && fit > std::max(jolt_->fit_before - kSuddenDrop / 2, kLeastScore)) {
      jolt_.reset();
      if (confirmed_) hunt_.reset();
    }
    // Something that comes into range lowers the share that fits, but not the number.
    const double fitting = fit * static_cast<double>(tracked.shape.surfaces.size());
    const bool fewer_fit = fitting < (1 - kSuddenDrop) * std::exchange(fitting_before_, fitting);
    if (!jolt_ && fit < fit_before_ - kSuddenDrop && tracked.fit < tracked_fit_before_ - kSuddenDrop &&
        (fewer_fit ||
         ground_.conflict(sighting.points, places_.front().pose(), sighting.lidar) > kUsualConflict / 4)) {
      jolt_ = {fit_before_, !tracked.matched && fit < kLeastScore, tracked.broke ? kSweepsOfABump : 0};
      next_hunt_at_ = way_;
      hunt_.reset();
    }
    fit_before_ = fit;
    tracked_fit_before_ = tracked.fit;
  }

  [[nodiscard]] bool is_jolted() const { return jolt_ && jolt_->sweeps >= kSweepsOfABump; }

  void filter(const Sighting& sighting) {
    const Pose2 step = relative_to(filtered_at_, tracked_);
    const double length = norm(step.position);
    const double turn = std::abs(step.heading);
    // As variances, so that the spread does not depend on how often it is updated.
    // Where the lidar does not hold the pose, the wheels' error is a lasting one, and grows with the way.
    const double lasting_slip = squared(0.025) * 2 * unheld_way_ * length;
    const double roughness = std::exchange(tracked_by_lidar_, true) ? 1 : 2;
    const Guess motion{step, std::sqrt(squared(0.025) * length + squared(0.02) * turn + lasting_slip),
                       roughness * std::sqrt(squared(0.004) * length + squared(0.015) * turn)};
    const bool moved = !is_near(step, {}, kUpdateDistance, kUpdateTurn);
    filtered_at_ = tracked_;
    sweeps_unfiltered_ = 0;
    // The same view again is no news, and would only thin the particles out.
    for (Hypothesis& place : places_)
      place.filter(motion, sighting, moved ? options_.beams : 0, particles_each(places_.size()), random_);
    if (moved) weigh_places();
  }

  [[nodiscard]] int particles_each(std::size_t places) const {
    return std::max(options_.particles / static_cast<int>(places), 1);
  }

  void weigh_places() {
    if (places_.size() < 2) return;
    const double best = std::ranges::max(places_, {}, &Hypothesis::score).score();
    const bool undisputed = confirmed_ && !is_denied(places_.front());
    for (Hypothesis& place : std::span(places_).subspan(undisputed ? 1 : 0))
      place.deficit += std::max(best - place.score() - kEqualMargin, undisputed ? kEqualMargin : 0);
    if (std::ranges::min_element(places_, {}, &Hypothesis::deficit) != places_.begin()) confirmed_ = false;
    std::ranges::stable_sort(places_, {}, &Hypothesis::deficit);
    const double least = places_.front().deficit;
    std::vector<Hypothesis> kept;
    for (Hypothesis& place : places_) {
      place.deficit -= least;
      if (place.deficit < kDefeat && !holds_place(kept, place.pose())) kept.push_back(std::move(place));
    }
    places_ = std::move(kept);
    if (places_.size() == 1 && overflowed_ && !confirmed_) next_hunt_at_ = way_;
  }

  [[nodiscard]] bool needs_hunt() const {
    if (places_.empty() || is_jolted() || is_proven()) return true;
    const Hypothesis& best = places_.front();
    return best.is_contradicted() || best.recent_conflict() > 2 * kUsualConflict ||
           (!confirmed_ && (overflowed_ || best.recent_score() < kFairScore));
  }

  void hunt(const Sighting& sighting) {
    if (!hunt_) {
      // At rest too, now and then, as it may have been carried.
      way_ += 0.01;
      if (!needs_hunt()) hunts_in_vain_ = 0;
      if (!needs_hunt() || way_ < next_hunt_at_) return;
      hunt_.emplace(ground_, sighting.points, sighting.lidar);
      hunted_at_ = tracked_;
    }
    if (!hunt_->advance(options_.real_time)) return;
    take_in(within_reach(std::exchange(hunt_, std::nullopt)->finds()), sighting);
    next_hunt_at_ = way_ + std::min(++hunts_in_vain_, 8);
  }

  /// If the robot may merely have drifted to some of the places, only those.
  [[nodiscard]] std::vector<Hunt::Find> within_reach(std::vector<Hunt::Find> finds) const {
    if (!confirmed_ || jolt_ || places_.front().spread() <= kWidestSpread) return finds;
    const Pose2 own = composed(places_.front().pose(), relative_to(tracked_, hunted_at_));
    const auto is_far = [&](const Hunt::Find& find) {
      return !is_near(find.pose, own, 4 * places_.front().spread(), 0.5);
    };
    if (!std::ranges::all_of(finds, is_far)) std::erase_if(finds, is_far);
    return finds;
  }

  void take_in(std::span<const Hunt::Find> finds, const Sighting& sighting) {
    filter(sighting);
    const bool total = jolt_ && jolt_->total;
    const bool standing = confirmed_ && !total && !places_.front().is_contradicted();
    if (standing && !casts_doubt(finds)) return jolt_.reset();
    if (is_proven() && (finds.empty() || finds.front().score < places_.front().score() + 2 * kEqualMargin)) {
      needs_second_look_ = false;
      return;
    }
    if (finds.empty()) return;
    needs_second_look_ = finds.size() > 1 || finds.front().score < kSureScore;

    // On mere suspicion, rivals are followed in silence until one of them overtakes.
    confirmed_ = standing && !jolt_;
    if (!confirmed_) drop_places_outdone_by(finds.front().score, standing);
    overflowed_ = finds.size() > kMostPlaces / 2;
    const Pose2 since = relative_to(hunted_at_, tracked_);
    for (const Hunt::Find& find : finds) {
      const Pose2 pose = composed(find.pose, since);
      if (places_.size() == kMostPlaces || holds_place(places_, pose)) continue;
      places_.push_back(begun_at(pose, sighting, particles_each(std::min(finds.size(), kMostPlaces))));
      if (confirmed_) places_.back().deficit = kDefeat / 2;
    }
    jolt_.reset();
    probation_left_ = kProbation;
    fit_before_ = places_.front().fit();
  }

  /// New things can hide the map from the right place, so a poor fit alone denies nothing.
  [[nodiscard]] bool is_denied(const Hypothesis& place) const {
    return place.conflict() > kUsualConflict || !ground_.is_free(place.pose().position);
  }

  /// A place in good standing is doubted only for a far better one.
  [[nodiscard]] bool casts_doubt(std::span<const Hunt::Find> finds) const {
    const Hypothesis& own = places_.front();
    if ((!jolt_ || jolt_->at_start) && !is_denied(own) && (own.fit() > kSuddenDrop || finds.size() > 1))
      return false;
    const double as_before = jolt_ ? std::min(jolt_->fit_before, kSureScore) - kSuddenDrop : 0;
    return !finds.empty() &&
           finds.front().score >= std::max({own.score() + Hunt::kRivalMargin, kFairScore, as_before});
  }

  void drop_places_outdone_by(double score, bool standing) {
    std::erase_if(places_, [&](const Hypothesis& place) {
      return place.is_contradicted() || place.spread() > kWidestSpread ||
             ((!standing || is_denied(place)) && place.score() < score - 2 * Hunt::kRivalMargin);
    });
  }

  /// A place with no rival is believed at once if it fits very well, and else after it has held for a while.
  /// One that has only outlived its rivals is checked by a second hunt, as the first may have missed the
  /// right one.
  void confirm() {
    if (!is_proven()) return;
    confirmed_ = !needs_second_look_;
    if (needs_second_look_) next_hunt_at_ = way_;
  }

  [[nodiscard]] bool is_proven() const {
    if (confirmed_ || places_.size() != 1 || overflowed_) return false;
    const Hypothesis& place = places_.front();
    return std::min(place.usual_score(), place.recent_score()) >
           (probation_left_ > 0 ? kSureScore : kFairScore);
  }

  LocalizerOptions options_;
  KnownGround ground_;
  Random random_;
  ScanTracker tracker_{ScanTracker::Memory::kRecent};
  std::vector<Hypothesis> places_;  ///< Best first.
  Pose2 guess_;

  Pose2 tracked_;  ///< These three are in the tracker's frame.
  Pose2 filtered_at_;
  Pose2 hunted_at_;
  int sweeps_unfiltered_ = 0;
  double unheld_way_ = 0;         ///< m
  bool tracked_by_lidar_ = true;  ///< All the way since the last filtering.
  double way_ = 0;                ///< Metres driven and radians turned.

  bool start_is_rough_ = false;
  bool confirmed_ = false;
  std::optional<Jolt> jolt_;
  double fit_before_ = 0;
  double fitting_before_ = 0;
  double tracked_fit_before_ = 0;

  std::optional<Hunt> hunt_;
  bool overflowed_ = false;  ///< So many places fitted that the right one may have been left out.
  bool needs_second_look_ = false;
  double next_hunt_at_ = 0;
  double probation_left_ = 0;
  int hunts_in_vain_ = 0;
};

Localizer::Localizer(const OccupancyGrid& map, const LocalizerOptions& options) {
  validate(options);
  state_ = std::make_unique<State>(map, options);
}
Localizer::Localizer(Localizer&&) noexcept = default;
Localizer& Localizer::operator=(Localizer&&) noexcept = default;
Localizer::~Localizer() = default;

Location Localizer::update(const Sweep& sweep) { return state_->update(sweep); }
void Localizer::restart_at(const Pose2& pose) { state_->restart_at(pose); }
std::vector<Pose2> Localizer::particles(std::size_t most) const { return state_->particles(most); }

}  // namespace wayfield
