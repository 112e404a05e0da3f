#include "wayfield/estimation/surface_points.hpp"

#include <ranges>

namespace wayfield {
namespace {

constexpr std::size_t kMostLooseThings = 4;
constexpr double kLargestLooseThing = 1.2;  // m
constexpr double kSpacing = 0.06;           // m
constexpr double kHalfWindow = 0.2;         // m
constexpr double kShortestFlat = 0.2;       // m
constexpr double kRoughness = 0.015;        // m; of a flat surface, with the lidar's noise
constexpr double kBend = 0.1;               // Its further roughness, as a share of its extent.
constexpr double kGraze = 0.06;             // rad; the flattest angle at which a wall is still seen
constexpr double kWidestBeamGap = 0.06;     // rad

/// Whether two neighbouring hits can lie on one surface, and not on one that hides another.
bool linked(Vec2 a, Vec2 b, Vec2 origin) {
  const double gap = squared_norm(b - a);
  const double range = squared_norm(a - origin);
  const double sideways = squared(cross(a - origin, b - a));
  return gap < squared(kHalfWindow) ||
         (sideways > squared(kGraze) * gap * range && sideways < squared(kWidestBeamGap * range));
}

struct Run {
  std::size_t first;
  std::size_t end;
};

/// Whether it is about a person's size, and no part of something that is hidden behind its neighbours.
bool is_loose(std::span<const SurfacePoint> points, Run run, Vec2 origin) {
  const auto is_hidden_by = [&](std::size_t own, std::size_t other) {
    if (other >= points.size()) return false;
    const Vec2 end = points[own].position - origin;
    const Vec2 beside = points[other].position - origin;
    return squared_norm(beside) < squared_norm(end) &&
           dot(unit(end), unit(beside)) > std::cos(kWidestBeamGap);
  };
  const bool is_small =
      std::ranges::all_of(points.subspan(run.first, run.end - run.first), [&](const SurfacePoint& point) {
        return squared_norm(point.position - points[run.first].position) < squared(kLargestLooseThing);
      });
  return is_small && !is_hidden_by(run.first, run.first - 1) && !is_hidden_by(run.end - 1, run.end);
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

}  // namespace

SurfacePoints::SurfacePoints(std::span<const SurfacePoint> points)
    : blocks_((points.size() + kBlock - 1) / kBlock), size_(points.size()) {
  for (std::size_t index = 0; index < size_; ++index) {
    Block& block = blocks_[index / kBlock];
    const std::size_t i = index % kBlock;
    block.x[i] = static_cast<float>(points[index].position.x);
    block.y[i] = static_cast<float>(points[index].position.y);
    block.normal_x[i] = static_cast<float>(points[index].normal.x);
    block.normal_y[i] = static_cast<float>(points[index].normal.y);
  }
}

std::vector<Vec2> SurfacePoints::sample(std::size_t most) const {
  std::vector<Vec2> positions(std::min(most, size_));
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = (*this)[(2 * i + 1) * size_ / (2 * positions.size())].position;
  return positions;
}

LineFit::Line LineFit::line() const {
  const double share = 1 / count;
  const double var_x = (xx - x * x * share) * share;
  const double var_y = (yy - y * y * share) * share;
  const double covariance = (xy - x * y * share) * share;
  const double half_gap = std::sqrt(squared((var_x - var_y) / 2) + squared(covariance));
  const double along = (var_x + var_y) / 2 + half_gap;
  const Vec2 axis = var_x >= var_y ? Vec2{along - var_y, covariance} : Vec2{covariance, along - var_x};
  return {half_gap > 0 ? left_of(unit(axis)) : Vec2{0, 1}, along, along - 2 * half_gap};
}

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
    if (std::isfinite(end.x + end.y))
      beams.push_back({static_cast<float>(end.x), static_cast<float>(end.y), 0, beam.hit && !too_long});
  }
  return beams;
}

ScanShape shape_of(std::span<const Beam> beams, Vec2 origin) {
  std::vector<SurfacePoint> points;
  points.reserve(beams.size());
  RunFitter fitter;
  std::vector<Run> runs;
  std::size_t run_start = 0;
  const auto end_run = [&] {
    fitter.fit(std::span(points).subspan(run_start), origin);
    if (points.size() >= run_start + 2) runs.push_back({run_start, points.size()});
    run_start = points.size();
  };
  for (std::size_t next = 0; next < beams.size();) {
    const Beam& first = beams[next++];
    if (!first.hit) {
      end_run();
      continue;
    }
    Vec2 sum = first.end();
    int count = 1;
    for (; next < beams.size() && beams[next].hit &&
           squared_norm(beams[next].end() - first.end()) < squared(kSpacing);
         ++next, ++count) {
      sum = sum + beams[next].end();
    }
    const Vec2 mean = sum / count;
    if (points.size() > run_start && !linked(points.back().position, mean, origin)) end_run();
    points.push_back({mean, {}});
  }
  end_run();
  ScanShape shape{SurfacePoints(points)};
  std::erase_if(runs, [&](Run run) { return !is_loose(points, run, origin); });
  if (runs.empty() || runs.size() > kMostLooseThings) return shape;
  for (const Run run : runs | std::views::reverse)
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(run.first),
                 points.begin() + static_cast<std::ptrdiff_t>(run.end));
  shape.without_loose.emplace(points);
  return shape;
}

}  // namespace wayfield
