#include "wayfield/planning/detour.hpp"

#include "wayfield/core/polyline.hpp"
#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/block_search.hpp"
#include "wayfield/planning/cross_section.hpp"
#include "wayfield/planning/shortcut.hpp"

namespace wayfield {
namespace {

// What a squeeze that grazes the hull is worth in extra length. It falls with the square of the shortfall.
constexpr double kDetourPerRadius = 6;
constexpr double kDetourPerLength = 1;
/// The most that an eight-way route is longer than a straight one.
constexpr double kGridExcess = 1.083;

/// A place where the line can step aside on to an open cell.
struct Anchor {
  double along;
  Cell cell;
  double worth;  ///< Of avoiding all the squeezes before it.
};

class DetourSearch {
 public:
  DetourSearch(const DistanceField& field, const OpenCells& open, const OpenCells::Level& level,
               double hull_radius, const Polyline& line)
      : field_(field),
        level_(level),
        hull_radius_(hull_radius),
        safe_radius_(open.safe().radius),
        preferred_radius_(open.roomy().front().radius),
        points_(line),
        line_(line) {}

  /// Empty if no detour is worth taking.
  Polyline run() {
    find_anchors();
    if (anchors_.size() > 1) try_between(0, anchors_.size() - 1);
    if (result_.empty()) return {};
    extend(result_, line_.part(done_, line_.length()));
    return pull_taut(field_, result_, level_.radius);
  }

  [[nodiscard]] int expanded_nodes() const { return expanded_nodes_; }

 private:
  void find_anchors() {
    double worth = 0;
    double worst_shortfall = 0;
    for (double along = 0;;) {
      const std::size_t next = line_.vertex_after(along);
      const Vec2 point = line_.at(along);
      const Vec2 normal = left_of(unit(points_[next] - points_[next - 1]));
      const CrossSection section(field_, point, normal, level_.radius);
      const double step = std::max({section.clearance() - level_.radius, 0.7 * section.clearance(), 1.0});
      if (section.best_clearance() < level_.radius) {
        const double shortfall =
            squared((preferred_radius_ - section.best_clearance()) / (preferred_radius_ - hull_radius_));
        worst_shortfall = std::max(worst_shortfall, shortfall);
        worth += kDetourPerLength * shortfall * step;
      } else {
        const auto [low, high] = section.offsets_keeping(level_.radius);
        if (const auto cell = level_.nearest(point + std::clamp(0.0, low, high) * normal)) {
          worth += kDetourPerRadius * preferred_radius_ * worst_shortfall;
          worst_shortfall = 0;
          anchors_.push_back({along, *cell, worth});
        }
      }
      if (along == line_.length()) return;
      along = std::min(along + step, line_.length());
    }
  }

  /// Tries one detour round all the squeezes between two anchors, and failing that each half of them.
  void try_between(std::size_t first, std::size_t last) {
    if (anchors_[last].worth == anchors_[first].worth || take_detour(anchors_[first], anchors_[last])) return;
    std::vector<std::size_t> after_squeeze;
    for (std::size_t i = first + 1; i <= last; ++i) {
      if (anchors_[i].worth > anchors_[i - 1].worth) after_squeeze.push_back(i);
    }
    if (after_squeeze.size() < 2) return;
    const std::size_t half = after_squeeze.size() / 2;
    const std::size_t middle = (after_squeeze[half - 1] + after_squeeze[half] - 1) / 2;
    try_between(first, middle);
    try_between(middle, last);
  }

  bool take_detour(const Anchor& from, const Anchor& to) {
    // Any squeeze is worth a step aside.
    const double longest = to.along - from.along + to.worth - from.worth + preferred_radius_;
    const GridRoute route = search_by_blocks(level_, from.cell, to.cell, kGridExcess * longest);
    expanded_nodes_ += route.expanded_nodes;
    if (route.line.empty()) return false;
    const Polyline detour = pull_taut(field_, route.line, level_.radius);
    if (length_of(detour) > longest ||
        !is_clear(field_, Segment{line_.at(from.along), detour.front()}, safe_radius_) ||
        !is_clear(field_, Segment{detour.back(), line_.at(to.along)}, safe_radius_)) {
      return false;
    }
    extend(result_, line_.part(done_, from.along));
    extend(result_, detour);
    done_ = to.along;
    return true;
  }

  const DistanceField& field_;
  const OpenCells::Level& level_;
  double hull_radius_;
  double safe_radius_;
  double preferred_radius_;
  std::span<const Vec2> points_;
  MeasuredPolyline line_;
  std::vector<Anchor> anchors_;
  Polyline result_;
  double done_ = 0;  ///< How far along the line the result has got.
  int expanded_nodes_ = 0;
};

}  // namespace

int avoid_squeezes(const DistanceField& field, const OpenCells& open, double hull_radius, Polyline& line) {
  int expanded_nodes = 0;
  for (const OpenCells::Level& level : open.roomy()) {
    if (line.size() < 2) break;
    DetourSearch search(field, open, level, hull_radius, line);
    Polyline roomier = search.run();
    expanded_nodes += search.expanded_nodes();
    if (!roomier.empty()) line = std::move(roomier);
  }
  return expanded_nodes;
}

}  // namespace wayfield
