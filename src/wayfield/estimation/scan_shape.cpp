#include "wayfield/estimation/scan_shape.hpp"

#include <array>

#include "wayfield/estimation/line_fit.hpp"

namespace wayfield {
namespace {

constexpr double kSpacing = 0.06;          // m
constexpr double kHalfWindow = 0.2;        // m
constexpr double kShortestFlat = 0.2;      // m
constexpr double kRoughness = 0.015;       // m; of a flat surface, with the lidar's noise
constexpr double kBend = 0.1;              // Its further roughness, as a share of its extent.
constexpr double kGraze = 0.04;            // rad; the flattest angle at which a wall is still seen
constexpr double kWidestBeamGap = 0.06;    // rad
constexpr double kWidestPost = 0.5;        // m
constexpr double kWidestLooseThing = 1.2;  // m
/// So few points that do not stand free are a far wall's samples or a glimpse past an edge, and move with the
/// robot.
constexpr std::size_t kScrap = 2;
constexpr int kMostLooseThings = 4;

/// A beam or two with no return, between hits at about one range, would cut a wall into posts.
std::vector<Beam> without_dropouts(std::vector<Beam> beams, Vec2 origin) {
  std::size_t kept = 0;
  std::size_t misses = 0;
  for (const Beam& beam : beams) {
    if (beam.hit && misses > 0 && misses <= 3 && kept > misses) {
      const double range = distance(beam.end(), origin);
      if (std::abs(distance(beams[kept - misses - 1].end(), origin) - range) < 0.15 + 0.05 * range &&
          distance(beams[kept - misses - 1].end(), beam.end()) < 0.3 + 0.08 * range)
        kept -= misses;
    }
    misses = beam.hit ? 0 : misses + 1;
    if (Beam& place = beams[kept++]; &place != &beam) place = beam;
  }
  beams.resize(kept);
  return beams;
}

/// Finds the normals of a run of linked points.
class RunFitter {
 public:
  void fit(std::span<SurfacePoint> run, Vec2 origin) {
    if (run.size() < 3) return;
    run_ = run;
    sums_.assign(1, {});
    for (const SurfacePoint& point : run) sums_.push_back(sums_.back().with(point.position));
    const int last = static_cast<int>(run.size()) - 1;
    for (int i = 0; i <= last; ++i) {
      const int before = reach(i, -1, 1, kHalfWindow);
      const int after = reach(i, 1, 1, kHalfWindow);
      std::optional<Vec2> normal = normal_of(before, after);
      // Beside a corner, one side may still be flat.
      if (!normal) normal = normal_of(reach(i, -1, 2, 1.5 * kHalfWindow), i);
      if (!normal) normal = normal_of(i, reach(i, 1, 2, 1.5 * kHalfWindow));
      if (normal) run[i].normal = dot(*normal, origin - run[i].position) < 0 ? -*normal : *normal;
    }
  }

 private:
  /// The furthest point within `length`, but `least` steps away if the run goes on that far.
  [[nodiscard]] int reach(int from, int step, int least, double length) const {
    int at = from;
    while (at + step >= 0 && at + step < std::ssize(run_) &&
           (std::abs(at - from) < least ||
            squared_norm(run_[at + step].position - run_[from].position) < squared(length))) {
      at += step;
    }
    return at;
  }

  [[nodiscard]] std::optional<Vec2> normal_of(int first, int last) const {
    if (last - first < 2 || squared_norm(run_[last].position - run_[first].position) < squared(kShortestFlat))
      return std::nullopt;
    const LineFit::Line line = sums_[last + 1].without(sums_[first]).line();
    if (line.across > squared(kRoughness) + squared(kBend) * std::min(line.along, 0.1)) return std::nullopt;
    return line.normal;
  }

  std::span<SurfacePoint> run_;
  std::vector<LineFit> sums_;
};

/// Points that lie on one thing, and their beams.
struct Run {
  std::size_t first;
  std::size_t end;
  std::size_t first_beam;
  std::size_t last_beam;
};

class Outline {
 public:
  Outline(std::span<const Beam> beams, Vec2 origin) : beams_(beams), origin_(origin) {
    thin_out();
    join_runs();
    RunFitter fitter;
    for (const Run& run : runs_)
      fitter.fit(std::span(points_).subspan(run.first, run.end - run.first), origin);
  }

  [[nodiscard]] std::span<const SurfacePoint> points() const { return points_; }

  [[nodiscard]] std::vector<SurfacePoint> landmarks(bool wary) const {
    const auto loose =
        std::ranges::count_if(runs_, [&](const Run& run) { return stands_free(run, kWidestLooseThing); });
    const double usual_width = usual_post_width();
    std::vector<SurfacePoint> kept;
    kept.reserve(points_.size());
    for (const Run& run : runs_) {
      const std::span<const SurfacePoint> own = points().subspan(run.first, run.end - run.first);
      if (wary && loose <= kMostLooseThings && stands_free(run, kWidestLooseThing)) continue;
      if (stands_free(run, kWidestPost)) {
        if (!is_cut_by_range(run)) kept.insert(kept.end(), own.size(), {middle_of(run, usual_width), {}});
      } else if (own.size() > kScrap && !is_narrower(run, kShortestFlat)) {
        kept.insert(kept.end(), own.begin(), own.end());
      }
    }
    return kept;
  }

 private:
  [[nodiscard]] Vec2 ray(std::size_t beam) const { return beams_[beam].end() - origin_; }

  /// Leaves one run for each point.
  void thin_out() {
    points_.reserve(beams_.size());
    runs_.reserve(beams_.size());
    for (std::size_t next = 0; next < beams_.size();) {
      const std::size_t first = next++;
      if (!beams_[first].hit) continue;
      Vec2 sum = beams_[first].end();
      for (; next < beams_.size() && beams_[next].hit &&
             squared_norm(beams_[next].end() - beams_[first].end()) < squared(kSpacing);
           ++next) {
        sum = sum + beams_[next].end();
      }
      runs_.push_back({points_.size(), points_.size() + 1, first, next - 1});
      points_.push_back({sum / static_cast<double>(next - first), {}});
    }
  }

  /// The square of the gap before a point; infinite if there is none before it.
  [[nodiscard]] double gap_before(std::size_t i) const {
    return i > 0 && i < points_.size() ? squared_norm(points_[i].position - points_[i - 1].position)
                                       : kInfinity;
  }

  /// A wide gap can be a wall at a flat angle, whose gaps widen by degrees, or one thing in front of another.
  [[nodiscard]] bool follows_on(std::size_t i) const {
    const double gap = gap_before(i);
    if (gap < squared(kHalfWindow)) return true;
    const Vec2 a = points_[i - 1].position - origin_;
    const double sideways = squared(cross(a, points_[i].position - origin_));
    return sideways > squared(kGraze) * gap * squared_norm(a) &&
           sideways < squared(kWidestBeamGap * squared_norm(a)) &&
           gap < squared(2.5) * std::min(gap_before(i - 1), gap_before(i + 1));
  }

  void join_runs() {
    std::size_t count = 0;
    for (const Run run : runs_) {
      if (count > 0 && runs_[count - 1].last_beam + 1 == run.first_beam && follows_on(run.first)) {
        runs_[count - 1].end = run.end;
        runs_[count - 1].last_beam = run.last_beam;
      } else {
        runs_[count++] = run;
      }
    }
    runs_.resize(count);
  }

  [[nodiscard]] bool is_narrower(const Run& run, double width) const {
    return std::ranges::all_of(
        points().subspan(run.first, run.end - run.first), [&](const SurfacePoint& point) {
          return squared_norm(point.position - points_[run.first].position) < squared(width);
        });
  }

  /// Whether it is small, and all of it is in view.
  [[nodiscard]] bool stands_free(const Run& run, double width) const {
    const auto is_open = [&](std::size_t own, std::size_t beside) {
      return beside < beams_.size() &&
             (!beams_[beside].hit || squared_norm(ray(beside)) > squared_norm(ray(own)));
    };
    return is_open(run.first_beam, run.first_beam - 1) && is_open(run.last_beam, run.last_beam + 1) &&
           is_narrower(run, width);
  }

  /// At the end of the lidar's range, only a post's nearest part shows.
  [[nodiscard]] bool is_cut_by_range(const Run& run) const {
    return std::ranges::any_of(std::array{run.first_beam - 1, run.last_beam + 1}, [&](std::size_t beside) {
      return !beams_[beside].hit &&
             squared_norm(ray(beside)) < squared(norm(ray(run.first_beam)) + kWidestPost / 2);
    });
  }

  /// Each edge lies half a beam's gap past the outermost hit, on average.
  [[nodiscard]] double width_of(const Run& run) const {
    const auto angle = [&](std::size_t a, std::size_t b) {
      return std::abs(cross(ray(a), ray(b))) / std::sqrt(squared_norm(ray(a)) * squared_norm(ray(b)));
    };
    const double beam_gap =
        std::min(angle(run.first_beam - 1, run.first_beam), angle(run.last_beam, run.last_beam + 1));
    return std::min((angle(run.first_beam, run.last_beam) + beam_gap) * norm(ray(run.first_beam)),
                    kWidestPost);
  }

  /// Of those that several beams hit. One hit says only that a post is narrower than two gaps between beams.
  [[nodiscard]] double usual_post_width() const {
    double sum = kWidestPost / 2;
    int count = 1;
    for (const Run& run : runs_) {
      if (run.last_beam < run.first_beam + 1 || !stands_free(run, kWidestPost)) continue;
      sum += width_of(run);
      ++count;
    }
    return sum / count;
  }

  /// Hits on a disc lie π/4 of its radius in front of its middle, on average.
  [[nodiscard]] Vec2 middle_of(const Run& run, double usual_width) const {
    const auto count = static_cast<double>(run.last_beam - run.first_beam + 1);
    Vec2 mean;
    for (std::size_t beam = run.first_beam; beam <= run.last_beam; ++beam) mean = mean + ray(beam) / count;
    const double width = count > 1 ? width_of(run) : std::min(width_of(run), usual_width);
    return origin_ + mean + kPi / 8 * width * unit(mean);
  }

  std::span<const Beam> beams_;
  Vec2 origin_;
  std::vector<SurfacePoint> points_;
  std::vector<Run> runs_;
};

}  // namespace

std::vector<Beam> straightened(const Sweep& sweep, const Pose2& velocity) {
  std::vector<Beam> beams;
  beams.reserve(sweep.beams.size());
  for (const Beam& beam : sweep.beams) {
    Vec2 end = beam.end();
    const bool too_long = squared_norm(end - sweep.origin) > squared(kLongestBeam);
    if (too_long) end = sweep.origin + kLongestBeam * unit(end - sweep.origin);
    // No lidar takes longer over a sweep, so such a delay is a driver's mistake.
    if (beam.delay != 0 && std::abs(beam.delay) < 1) {
      const Vec2 half_turn = direction(velocity.heading * beam.delay / 2);
      end = rotated(beam.delay * velocity.position + rotated(end, half_turn), half_turn);
    }
    if (std::isfinite(end.x + end.y) && squared_norm(end - sweep.origin) > 1e-6)
      beams.push_back({static_cast<float>(end.x), static_cast<float>(end.y), 0, beam.hit && !too_long});
  }
  return without_dropouts(std::move(beams), sweep.origin);
}

ScanShape shape_of(std::span<const Beam> beams, Vec2 origin, bool wary) {
  const Outline outline(beams, origin);
  return {SurfacePoints(outline.points()), SurfacePoints(outline.landmarks(wary))};
}

}  // namespace wayfield
