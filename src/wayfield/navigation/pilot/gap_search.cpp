#include "wayfield/navigation/pilot/gap_search.hpp"

#include <map>
#include <numeric>

#include "wayfield/survey/edge_lines.hpp"
#include "wayfield/survey/open_sky.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kMostPoints = 3000;
constexpr std::size_t kMostSeeds = 10;
constexpr int kHeadings = 18;

Vec2 seen_from(Segment line, Vec2 point) {
  const Vec2 along = unit(line.to - line.from);
  return {dot(point - line.from, along), cross(along, point - line.from)};
}

}  // namespace

GapSearch::GapSearch(const SeenGround& ground, const Swath& swath, const Gate& from,
                     std::span<const Segment> ahead)
    : swath_(swath), from_(from) {
  sample_gaps(ground, ahead);
  choose_seeds();
}

void GapSearch::sample_gaps(const SeenGround& ground, std::span<const Segment> ahead) {
  const Polyline all = ground.gaps();
  const std::size_t stride = 1 + all.size() / kMostPoints;
  point_size_ = squared(ground.cell_size()) * static_cast<double>(stride);
  for (std::size_t i = 0; i < all.size(); i += stride) {
    const auto will_see = [&](Segment line) {
      const Vec2 seen = seen_from(line, all[i]);
      return seen.x > 0 && seen.x < distance(line.from, line.to) && std::abs(seen.y) < swath_.width / 2;
    };
    if (std::ranges::none_of(ahead, will_see)) points_.push_back(all[i]);
  }
  unseen_share_ = point_size_ * static_cast<double>(points_.size()) / ground.area_size();
}

/// The middles of the gaps in the squares with most unseen ground for their distance.
void GapSearch::choose_seeds() {
  std::map<std::pair<int, int>, Polyline> squares;
  for (const Vec2 point : points_) {
    const Cell square = cell_at(point / swath_.width);
    squares[{square.x, square.y}].push_back(point);
  }
  std::vector<std::pair<double, Vec2>> ranked;
  for (const auto& [square, points] : squares) {
    const auto count = static_cast<double>(points.size());
    if (count * point_size_ < squared(swath_.width) / 60) continue;
    const Vec2 middle = std::reduce(points.begin(), points.end()) / count;
    const Vec2 nearest =
        std::ranges::min(points, {}, [&](Vec2 point) { return squared_norm(point - middle); });
    ranked.emplace_back(count / std::pow(distance(middle, from_.position) + 5 * swath_.width, 1.5),
                        distance(nearest, middle) < swath_.width / 4 ? middle : nearest);
  }
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, Vec2>::first);
  ranked.resize(std::min(ranked.size(), kMostSeeds));
  for (const auto& [rank, seed] : ranked) seeds_.push_back(seed);
}

/// As far each way from the seed as the gaps follow each other closely.
GapSearch::Candidate GapSearch::candidate_through(Vec2 seed, Vec2 along, double longest_skip) const {
  std::vector<double> places{0};
  for (const Vec2 point : points_) {
    if (std::abs(cross(along, point - seed)) < 0.45 * swath_.width)
      places.push_back(dot(point - seed, along));
  }
  std::ranges::sort(places);
  auto first = std::ranges::lower_bound(places, 0.0);
  auto last = first;
  while (first != places.begin() && *first - *(first - 1) < longest_skip) --first;
  while (last + 1 != places.end() && *(last + 1) - *last < longest_skip) ++last;
  const double start = *first - swath_.overrun;
  Candidate candidate{{seed + start * along, seed + (*last + swath_.overrun) * along}, {first, last + 1}};
  for (double& place : candidate.places) place -= start;
  return candidate;
}

double GapSearch::worth_of(Segment line, const Candidate& whole, const FlightRules& rules) const {
  constexpr double kTurnAfter = 10;  // s
  const auto count_to = [&](Vec2 end) {
    return std::ranges::lower_bound(whole.places, seen_from(whole.line, end).x);
  };
  const double seen = point_size_ * static_cast<double>(std::abs(count_to(line.to) - count_to(line.from)));
  return seen / (open_sky_time(rules, from_, entry_of(rules, line)) + duration_of(flight_along(rules, line)) +
                 kTurnAfter);
}

bool GapSearch::advance(const FlightRules& rules) {
  if (seeds_tried_ == seeds_.size()) return true;
  const Vec2 seed = seeds_[seeds_tried_++];
  const auto both_ways = [](Segment line) { return std::array{line, Segment{line.to, line.from}}; };
  std::vector<Candidate> candidates;
  for (int i = 0; i < kHeadings; ++i) {
    Candidate each =
        candidate_through(seed, direction(kPi * i / kHeadings), 4 * rules.aircraft.turn_radius());
    for (const Segment line : both_ways(each.line))
      each.worth = std::max(each.worth, worth_of(line, each, rules));
    candidates.push_back(std::move(each));
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::worth);
  for (const Candidate& each : candidates) {
    if (each.worth <= best_worth_) break;
    std::vector<Segment> parts;
    add_flyable(rules, {.spacing = swath_.spacing}, {&each.line, 1}, parts);
    for (const Segment part : parts) {
      for (const Segment line : both_ways(part)) {
        const double worth = worth_of(line, each, rules);
        if (worth <= best_worth_) continue;
        best_worth_ = worth;
        best_ = line;
      }
    }
  }
  return false;
}

bool GapSearch::is_worth_flying(const FlightRules& rules) const {
  constexpr double kFewLeft = 0.004;
  return !seeds_.empty() &&
         (unseen_share_ > kFewLeft || best_worth_ > swath_.spacing * rules.aircraft.airspeed / 30);
}

}  // namespace wayfield
