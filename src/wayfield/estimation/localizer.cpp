#include "wayfield/estimation/localizer.hpp"

#include <array>
#include <utility>

#include "wayfield/core/error.hpp"
#include "wayfield/estimation/grid_surfaces.hpp"
#include "wayfield/estimation/hunt.hpp"
#include "wayfield/estimation/jolt_watch.hpp"
#include "wayfield/estimation/tracked_motion.hpp"
#include "wayfield/estimation/wall_depth.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kMostPlaces = 32;
constexpr double kWidestSpread = Location::kWidestSpread;
/// These are scores: shares of a scan's points.
constexpr double kEqualMargin = 0.03;
constexpr double kLeastScore = Hunt::kLeastScore;
constexpr double kFairScore = Hypothesis::kFairScore;
constexpr double kSureScore = Hypothesis::kSureScore;
constexpr double kSuddenDrop = Hypothesis::kSuddenDrop;
constexpr double kDefeat = 0.4;
/// A robot that has been lost for long may be in the wrong map, in which some corridor is sure to fit for a
/// while. So its probation grows with the way.
constexpr double kProbation = 3;          // m
constexpr double kLongestProbation = 15;  // m
constexpr double kProbationPerLostWay = 0.3;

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
      : options_(options), ground_(map), wall_depth_(surface_depth_in(map)), random_(options.seed) {
    if (options.real_time) ground_.everywhere();
    if (options.start) restart_at(*options.start);
  }

  void restart_at(const Pose2& pose) {
    require_within("the start's x", pose.position.x, -1e8, 1e8);
    require_within("the start's y", pose.position.y, -1e8, 1e8);
    require_finite("the start's heading", pose.heading);
    tracker_ = ScanTracker(ScanTracker::Memory::kRecent, options_.real_time ? Trust::kWary : Trust::kEager);
    motion_ = {};
    places_.clear();
    places_.emplace_back(ground_, Guess{pose, 0.2, 0.1}, options_.particles, random_);
    start_is_rough_ = confirmed_ = true;
    hunt_.reset();
    watch_ = {};
  }

  Location update(const Sweep& sweep) {
    TrackedSweep tracked = tracker_.track(sweep);
    motion_.add(tracked);
    const double length = norm(tracked.step.position);
    way_ += length + std::abs(tracked.step.heading);
    probation_left_ -= length;
    const bool sees = tracked.shape.surfaces.size() >= ScanTracker::kFewestPoints;
    if (sees && confirmed_)
      wall_depth_.learn(ground_.surfaces(), tracked.shape.surfaces,
                        composed(places_.front().pose(), tracked.step));
    const SurfacePoints points = wall_depth_.adapted(std::move(tracked.shape.surfaces));
    const Sighting sighting{points, sweep.origin};

    for (Hypothesis& place : places_) place.follow(tracked.step, sighting);
    if (sees && std::exchange(start_is_rough_, false)) look_round_start(sighting);
    if (sees && !places_.empty()) watch_for_jolt(tracked, sighting);
    if (motion_.is_due()) filter(sighting);
    if (sees) hunt(sighting);
    confirm();

    const Location location = location_after(tracked.step);
    if (location.certainty == Certainty::kLost) lost_way_ += length;
    if (location.certainty == Certainty::kFound) lost_way_ = std::max(lost_way_ - 4 * length, 0.0);
    guess_ = location.pose;
    return location;
  }

  [[nodiscard]] std::vector<Pose2> particles(std::size_t most) const {
    const Pose2 since = motion_.step();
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
  [[nodiscard]] Location location_after(const Pose2& step) const {
    if (places_.empty()) return {.pose = composed(guess_, step)};
    const Hypothesis& best = places_.front();
    return {best.pose(), certainty(), best.fit(), best.spread(),
            confirmed_ ? 1 : static_cast<int>(places_.size())};
  }

  [[nodiscard]] Certainty certainty() const {
    const Hypothesis& best = places_.front();
    if (best.is_contradicted() || watch_.is_total()) return Certainty::kLost;
    if (!confirmed_) return best.recent_score() < kFairScore ? Certainty::kLost : Certainty::kUnsure;
    const auto& jolt = watch_.jolt();
    const bool shaken =
        jolt && (best.fit() < kLeastScore || (watch_.has_lasted() && (!jolt->at_start || best.is_denied())));
    return shaken || best.spread() > kWidestSpread ? Certainty::kUnsure : Certainty::kFound;
  }

  void look_round_start(const Sighting& sighting) {
    Hypothesis& place = places_.front();
    const Match best = match_round(ground_, sighting.points, place.pose());
    motion_.take();
    place = begun_at(best.fit > kLeastScore ? best.pose : place.pose(), sighting, options_.particles);
    if (place.score() >= kSureScore) return;
    watch_.doubt_start(!options_.may_leave_map && !ground_.is_free(place.pose().position) &&
                       place.fit() < kLeastScore);
  }

  Hypothesis begun_at(const Pose2& pose, const Sighting& sighting, int particles) {
    Hypothesis place(ground_, {pose, 0.1, 0.03}, particles, random_);
    place.follow({}, sighting);
    place.filter({{}, 0, 0}, sighting, options_.beams, particles, random_);
    return place;
  }

  void watch_for_jolt(const TrackedSweep& tracked, const Sighting& sighting) {
    using Change = JoltWatch::Change;
    const Change change = watch_.watch(tracked, sighting, places_.front(), ground_);
    if (change == Change::kBegan) next_hunt_at_ = way_;
    if (change == Change::kBegan || (change == Change::kEnded && confirmed_)) hunt_.reset();
  }

  void filter(const Sighting& sighting) {
    const bool moved = motion_.has_moved();
    const Guess motion = motion_.take();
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
    const bool undisputed = confirmed_ && !places_.front().is_denied();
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
    if (places_.empty() || watch_.has_lasted() || is_proven()) return true;
    const Hypothesis& best = places_.front();
    return best.is_contradicted() || best.recent_conflict() > 2 * Hypothesis::kUsualConflict ||
           (!confirmed_ && (overflowed_ || best.recent_score() < kFairScore));
  }

  void hunt(const Sighting& sighting) {
    if (!hunt_) {
      // At rest too, now and then, as it may have been carried.
      way_ += 0.01;
      if (!needs_hunt()) hunts_in_vain_ = 0;
      if (!needs_hunt() || way_ < next_hunt_at_) return;
      hunt_.emplace(ground_, sighting.points, sighting.lidar);
      hunted_at_ = motion_.pose();
    }
    if (!hunt_->advance(options_.real_time)) return;
    take_in(within_reach(std::exchange(hunt_, std::nullopt)->finds()), sighting);
    next_hunt_at_ = way_ + std::min(++hunts_in_vain_, 8);
  }

  /// If the robot may merely have drifted to some of the places, only those.
  [[nodiscard]] std::vector<Hunt::Find> within_reach(std::vector<Hunt::Find> finds) const {
    if (!confirmed_ || watch_.jolt() || places_.front().spread() <= kWidestSpread) return finds;
    const Pose2 own = composed(places_.front().pose(), relative_to(motion_.pose(), hunted_at_));
    const auto is_far = [&](const Hunt::Find& find) {
      return !is_near(find.pose, own, 4 * places_.front().spread(), 0.5);
    };
    if (!std::ranges::all_of(finds, is_far)) std::erase_if(finds, is_far);
    return finds;
  }

  void take_in(std::span<const Hunt::Find> finds, const Sighting& sighting) {
    filter(sighting);
    const bool standing = confirmed_ && !watch_.is_total() && !places_.front().is_contradicted();
    if (standing && !casts_doubt(finds)) return watch_.dismiss();
    if (is_proven() && (finds.empty() || finds.front().score < places_.front().score() + 2 * kEqualMargin)) {
      needs_second_look_ = false;
      return;
    }
    if (finds.empty()) return;
    needs_second_look_ = finds.size() > 1 || finds.front().score < kSureScore;

    // On mere suspicion, rivals are followed in silence until one of them overtakes.
    confirmed_ = standing && !watch_.jolt();
    if (!confirmed_) drop_places_outdone_by(finds.front().score, standing);
    overflowed_ = finds.size() > kMostPlaces / 2;
    const Pose2 since = relative_to(hunted_at_, motion_.pose());
    for (const Hunt::Find& find : finds) {
      const Pose2 pose = composed(find.pose, since);
      if (places_.size() == kMostPlaces || holds_place(places_, pose)) continue;
      places_.push_back(begun_at(pose, sighting, particles_each(std::min(finds.size(), kMostPlaces))));
      if (confirmed_) places_.back().deficit = kDefeat / 2;
    }
    watch_.dismiss();
    watch_.go_on_from(places_.front());
    probation_left_ = std::clamp(kProbationPerLostWay * lost_way_, kProbation, kLongestProbation);
  }

  /// A place in good standing is doubted only for a far better one.
  [[nodiscard]] bool casts_doubt(std::span<const Hunt::Find> finds) const {
    const Hypothesis& own = places_.front();
    const auto& jolt = watch_.jolt();
    if ((!jolt || jolt->at_start) && !own.is_denied() && (own.fit() > kSuddenDrop || finds.size() > 1))
      return false;
    const double as_before = jolt ? std::min(jolt->fit_before, kSureScore) - kSuddenDrop : 0;
    return !finds.empty() &&
           finds.front().score >= std::max({own.score() + Hunt::kRivalMargin, kFairScore, as_before});
  }

  void drop_places_outdone_by(double score, bool standing) {
    std::erase_if(places_, [&](const Hypothesis& place) {
      return place.is_contradicted() || place.spread() > kWidestSpread ||
             ((!standing || place.is_denied()) && place.score() < score - 2 * Hunt::kRivalMargin);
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
  WallDepth wall_depth_;
  Random random_;
  ScanTracker tracker_{ScanTracker::Memory::kRecent};
  std::vector<Hypothesis> places_;  ///< Best first.
  Pose2 guess_;

  TrackedMotion motion_;
  JoltWatch watch_;
  double way_ = 0;       ///< Metres driven and radians turned.
  double lost_way_ = 0;  ///< m
  bool start_is_rough_ = false;
  bool confirmed_ = false;

  Pose2 hunted_at_;  ///< In the tracker's frame.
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
