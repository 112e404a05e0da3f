#include "wayfield/survey/layout.hpp"

#include "wayfield/core/random.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/survey/area_cut.hpp"
#include "wayfield/survey/rings.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kMostCorners = 600;
constexpr std::size_t kMostCuts = 12;

/// The corners of the outline, those that bend inward by most first.
Polyline telling_corners(const Area& area, double spacing) {
  std::vector<std::pair<double, Vec2>> ranked;
  const auto add = [&](const Polygon& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 before = ring[i] - ring[(i + ring.size() - 1) % ring.size()];
      const Vec2 after = ring[(i + 1) % ring.size()] - ring[i];
      const double bend = angle_between(before, after);
      ranked.emplace_back((bend < 0 ? -bend : bend / 8) * std::sqrt(norm(before) * norm(after)), ring[i]);
    }
  };
  for_each_ring(oriented(simplified(area, spacing / 2)), add);
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, Vec2>::first);
  Polyline corners;
  for (const auto& [rank, corner] : ranked) corners.push_back(corner);
  return corners;
}

struct RatedCut {
  Cut cut;
  double time = kInfinity;
  std::vector<double> headings{};  ///< That its two sides took.
};

class Splitter {
 public:
  Splitter(std::optional<double> heading, const SweepCosts& costs, std::uint64_t seed)
      : heading_(heading), costs_(costs), spacing_(costs.spacing_along({1, 0})), random_(seed) {}

  [[nodiscard]] Part part_of(Area area) const {
    const Fill fill = best_fills(area, heading_, costs_, 1)[0];
    return {std::move(area), fill};
  }

  /// s, with the way from each part to the next.
  [[nodiscard]] double time_of(const Layout& parts) const {
    double time = 0;
    for (const Part& part : parts) time += part.fill.time + costs_.turn_time() * 0.25;
    return time;
  }

  /// The best way to take the part apart, which may be worse than leaving it; or the part itself.
  Layout split(const Part& part) {
    Layout best{part};
    double least = kInfinity;
    const auto offer = [&](std::span<const Area> areas) {
      Layout pieces(areas.size());
      parallel_for(static_cast<int>(areas.size()), [&](int i) { pieces[i] = part_of(areas[i]); });
      if (time_of(pieces) >= least) return;
      least = time_of(pieces);
      best = std::move(pieces);
    };
    if (part.area.size() > 1) {
      std::vector<Area> regions;
      for (const Region& region : part.area) regions.push_back({region});
      offer(regions);
    }
    for (const RatedCut& rated : best_cuts(part)) offer(*cut_in_two(part.area, rated.cut));
    return best;
  }

 private:
  [[nodiscard]] RatedCut rated(const Area& area, const Cut& cut, std::vector<double> headings) const {
    const auto sides = cut_in_two(area, cut);
    if (!sides) return {cut};
    const auto is_the_cuts = [&](double heading) {
      return std::abs(std::remainder(heading - cut.angle, kPi)) < 1e-9;
    };
    if (!heading_ && std::ranges::none_of(headings, is_the_cuts)) headings.push_back(cut.angle);
    RatedCut result{cut, 0};
    for (const Area& side : *sides) {
      const Fill fill = quick_fill(side, headings, costs_);
      if (size_of(side) < squared(spacing_)) return {cut};
      result.time += fill.time;
      result.headings.push_back(heading_of(fill.bands.along));
    }
    return result;
  }

  [[nodiscard]] std::vector<Cut> first_cuts(const Part& part, std::span<const double> headings) const {
    const Box bounds = bounds_of(part.area);
    const double work =
        static_cast<double>(corners_in(part.area)) + 4 * distance(bounds.low, bounds.high) / spacing_;
    const auto most = static_cast<std::size_t>(std::clamp(60'000 / work, 12.0, 120.0));
    const bool has_chords = part.area.size() == 1 && part.area[0].holes.empty();
    std::vector<Cut> cuts;
    for (const Vec2 corner : telling_corners(part.area, spacing_)) {
      for (const double heading : headings) {
        // To either side of the corner, the line leaves it by another chord.
        for (const double side : {1, -1}) {
          if (has_chords || side > 0)
            cuts.push_back({corner + side * direction(heading), heading, !has_chords});
        }
      }
      if (cuts.size() >= most) break;
    }
    return cuts;
  }

  /// Slides and turns the cut at random, by less and less.
  [[nodiscard]] RatedCut polished(const Area& area, RatedCut best, Random random) const {
    constexpr int kTries = 60;
    for (int i = 0; i < kTries; ++i) {
      const double reach = 1.05 - static_cast<double>(i) / kTries;
      Cut cut = best.cut;
      cut.through = cut.through + 3 * reach * spacing_ * random.normal() * left_of(direction(cut.angle));
      if (i % 3 == 2) cut.angle += reach * random.normal() / 2;
      if (i % 8 == 7) cut.angle = best.headings[i / 8 % 2];
      best = std::ranges::min(best, rated(area, cut, best.headings), {}, &RatedCut::time);
    }
    return best;
  }

  std::vector<RatedCut> best_cuts(const Part& part) {
    std::vector<double> headings = heading_ ? std::vector{*heading_} : main_headings(part.area, spacing_, 5);
    if (!heading_) headings.push_back(heading_of(part.fill.bands.along));
    const std::vector<Cut> cuts = first_cuts(part, headings);
    std::vector<RatedCut> best(cuts.size());
    parallel_for(static_cast<int>(cuts.size()),
                 [&](int i) { best[i] = rated(part.area, cuts[i], headings); });
    const auto keep_best = [&](std::size_t count) {
      std::erase_if(best, [](const RatedCut& cut) { return cut.time == kInfinity; });
      std::ranges::stable_sort(best, {}, &RatedCut::time);
      const auto is_same = [](const RatedCut& a, const RatedCut& b) { return b.time - a.time < 1e-3; };
      best.erase(std::ranges::unique(best, is_same).begin(), best.end());
      best.resize(std::min(best.size(), count));
    };
    keep_best(6);
    const auto seed = static_cast<std::uint64_t>(random_.uniform() * 0x1p53);
    parallel_for(static_cast<int>(best.size()),
                 [&](int i) { best[i] = polished(part.area, best[i], Random(seed, i)); });
    keep_best(2);
    return best;
  }

  std::optional<double> heading_;
  const SweepCosts& costs_;
  double spacing_;
  Random random_;
};

}  // namespace

Area outline_for_search(Area area, const SweepCosts& costs) {
  for (Region& region : area) {
    std::erase_if(region.holes, [&](const Polygon& hole) {
      const Box bounds = bounds_of(hole);
      return distance(bounds.low, bounds.high) < costs.bridged_gap();
    });
  }
  area = united(area);
  Area outline = area;
  const double spacing = costs.spacing_along({1, 0});
  for (const double share : {0.01, 0.03, 0.1, 0.3}) {
    if (corners_in(outline) <= kMostCorners) break;
    outline = simplified(grown(area, share * spacing), 0.9 * share * spacing);
  }
  return oriented(outline);
}

std::vector<Layout> layouts_of(const Area& area, std::optional<double> heading, const SweepCosts& costs,
                               std::uint64_t seed) {
  Splitter splitter(heading, costs, seed);
  std::vector<Layout> layouts{{splitter.part_of(area)}};
  std::vector<Layout> splits;  // One for each part of the newest layout.
  while (layouts.size() <= kMostCuts) {
    Layout parts = layouts.back();
    for (std::size_t i = splits.size(); i < parts.size(); ++i) splits.push_back(splitter.split(parts[i]));
    const auto saving = [&](std::size_t i) {
      return splitter.time_of({parts[i]}) - splitter.time_of(splits[i]);
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < parts.size(); ++i) {
      if (saving(i) > saving(best)) best = i;
    }
    if (saving(best) <= 0) break;
    parts.insert(parts.end(), splits[best].begin(), splits[best].end());
    parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(best));
    splits.erase(splits.begin() + static_cast<std::ptrdiff_t>(best));
    layouts.push_back(std::move(parts));
  }
  return layouts;
}

}  // namespace wayfield
