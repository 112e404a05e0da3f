#include "wayfield/navigation/pilot/gap_lines.hpp"

#include <map>

#include "wayfield/survey/edge_lines.hpp"
#include "wayfield/survey/open_sky.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kMostPoints = 3000;
constexpr std::size_t kMostSeeds = 8;
constexpr int kHeadings = 18;
constexpr int kMostLinesChecked = 48;

/// A sample of the gaps, each point standing for `size` square metres.
struct Gaps {
  Polyline points;
  double size = 0;
};

Vec2 seen_from(Segment line, Vec2 point) {
  const Vec2 along = unit(line.to - line.from);
  return {dot(point - line.from, along), cross(along, point - line.from)};
}

Gaps nearest_gaps(const SeenGround& ground, const Swath& swath, Vec2 place, std::span<const Segment> ahead) {
  Gaps gaps{ground.gaps(), squared(ground.cell_size())};
  const std::size_t stride = 1 + gaps.points.size() / (4 * kMostPoints);
  for (std::size_t i = 0; i * stride < gaps.points.size(); ++i) gaps.points[i] = gaps.points[i * stride];
  gaps.points.resize((gaps.points.size() + stride - 1) / stride);
  gaps.size *= static_cast<double>(stride);
  for (const Segment line : ahead) {
    std::erase_if(gaps.points, [&](Vec2 point) {
      const Vec2 seen = seen_from(line, point);
      return seen.x > 0 && seen.x < distance(line.from, line.to) && std::abs(seen.y) < swath.width / 2;
    });
  }
  if (gaps.points.size() > kMostPoints) {
    std::ranges::nth_element(gaps.points, gaps.points.begin() + kMostPoints, {},
                             [&](Vec2 point) { return squared_norm(point - place); });
    gaps.points.resize(kMostPoints);
  }
  return gaps;
}

/// The middles of the nearest squares that hold enough unseen ground to go back for.
Polyline seeds_in(const Gaps& gaps, const Swath& swath, Vec2 place) {
  std::map<std::pair<int, int>, std::pair<Vec2, int>> squares;
  for (const Vec2 point : gaps.points) {
    const Cell square = cell_at(point / (0.7 * swath.spacing));
    auto& [sum, count] = squares[{square.x, square.y}];
    sum = sum + point;
    ++count;
  }
  Polyline seeds;
  for (const auto& [square, content] : squares) {
    if (content.second * gaps.size > squared(swath.width) / 40)
      seeds.push_back(content.first / content.second);
  }
  std::ranges::stable_sort(seeds, {}, [&](Vec2 seed) { return squared_norm(seed - place); });
  seeds.resize(std::min(seeds.size(), kMostSeeds));
  return seeds;
}

struct Candidate {
  Segment line;
  std::vector<double> places;  ///< Of the points under it, in metres from its start, in order.
  double worth = 0;
};

/// As far each way from the seed as the gaps follow each other closely.
Candidate candidate_through(Vec2 seed, Vec2 along, const Gaps& gaps, const Swath& swath,
                            double longest_skip) {
  std::vector<double> places{0};
  for (const Vec2 point : gaps.points) {
    if (std::abs(cross(along, point - seed)) < swath.spacing / 2) places.push_back(dot(point - seed, along));
  }
  std::ranges::sort(places);
  auto first = std::ranges::lower_bound(places, 0.0);
  auto last = first;
  while (first != places.begin() && *first - *(first - 1) < longest_skip) --first;
  while (last + 1 != places.end() && *(last + 1) - *last < longest_skip) ++last;
  const double start = *first - swath.overrun;
  Candidate candidate{{seed + start * along, seed + (*last + swath.overrun) * along}, {first, last + 1}};
  for (double& place : candidate.places) place -= start;
  return candidate;
}

double worth_of(Segment line, const Candidate& whole, const FlightRules& rules, const Gate& from) {
  const auto count_to = [&](Vec2 end) {
    return std::ranges::lower_bound(whole.places, seen_from(whole.line, end).x);
  };
  const auto seen = static_cast<double>(std::abs(count_to(line.to) - count_to(line.from)));
  return seen /
         (open_sky_time(rules, from, entry_of(rules, line)) + duration_of(flight_along(rules, line)) + 10);
}

}  // namespace

GapLine line_over_gap(SeenGround& ground, const FlightRules& rules, const Swath& swath, const Gate& from,
                      std::span<const Segment> ahead) {
  const Gaps gaps = nearest_gaps(ground, swath, from.position, ahead);
  const Polyline seeds = seeds_in(gaps, swath, from.position);
  if (seeds.empty()) return {};

  std::vector<Candidate> candidates;
  for (const Vec2 seed : seeds) {
    for (int i = 0; i < kHeadings; ++i) {
      Candidate each = candidate_through(seed, direction(kPi * i / kHeadings), gaps, swath,
                                         4 * rules.aircraft.turn_radius());
      each.worth = std::max(worth_of(each.line, each, rules, from),
                            worth_of({each.line.to, each.line.from}, each, rules, from));
      candidates.push_back(std::move(each));
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::worth);

  GapLine best{.has_gaps = true};
  double most = 0;
  for (int i = 0; i < std::min<int>(kMostLinesChecked, candidates.size()) && candidates[i].worth > most;
       ++i) {
    std::vector<Segment> parts;
    add_flyable(rules, {.spacing = swath.spacing}, {&candidates[i].line, 1}, parts);
    for (const Segment part : parts) {
      for (const Segment line : {part, Segment{part.to, part.from}}) {
        const double worth = worth_of(line, candidates[i], rules, from);
        if (worth <= most) continue;
        most = worth;
        best.line = line;
      }
    }
  }
  const Vec2 half{swath.spacing / 2, 0};
  ground.note_tried(best.line.value_or(Segment{seeds[0] - half, seeds[0] + half}), swath.spacing);
  return best;
}

}  // namespace wayfield
