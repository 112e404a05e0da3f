#include "wayfield/survey/link_times.hpp"

#include <bit>
#include <numeric>
#include <queue>

#include "wayfield/survey/open_sky.hpp"
#include "wayfield/survey/turning_room.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kNeighbours = 10;
constexpr std::size_t kNearCircles = 7;  // to each side

using Ranked = std::pair<double, int>;

/// `sorted` ranks the points along `axis`, and the search walks outward along it from the query.
std::vector<int> nearest_to(Vec2 query, const Polyline& points, std::span<const Ranked> sorted, Vec2 axis,
                            std::size_t count) {
  std::priority_queue<Ranked> nearest;
  const double place = dot(query, axis);
  const auto is_in_reach = [&](const Ranked& item) {
    if (nearest.size() == count && squared(item.first - place) >= nearest.top().first) return false;
    const double gap = squared_norm(points[item.second] - query);
    if (nearest.size() < count || gap < nearest.top().first) nearest.emplace(gap, item.second);
    if (nearest.size() > count) nearest.pop();
    return true;
  };
  auto up = std::ranges::lower_bound(sorted, Ranked{place, 0});
  auto down = std::make_reverse_iterator(up);
  while (up != sorted.end() || down != sorted.rend()) {
    if (up != sorted.end()) up = is_in_reach(*up) ? up + 1 : sorted.end();
    if (down != sorted.rend()) down = is_in_reach(*down) ? down + 1 : sorted.rend();
  }
  std::vector<int> found;
  for (; !nearest.empty(); nearest.pop()) found.push_back(nearest.top().second);
  return found;
}

/// The indices of the points nearest to each query. `axis` is that of their most spread.
std::vector<std::vector<int>> nearest_points(const Polyline& points, const Polyline& queries, Vec2 axis,
                                             std::size_t count) {
  std::vector<Ranked> sorted;
  for (const Vec2 point : points) sorted.emplace_back(dot(point, axis), static_cast<int>(sorted.size()));
  std::ranges::sort(sorted);
  std::vector<std::vector<int>> found;
  for (const Vec2 query : queries) found.push_back(nearest_to(query, points, sorted, axis, count));
  return found;
}

/// Runs of the lines as they were laid, so of neighbours. Each is long enough that its toll hardly counts.
std::vector<int> blocks_of(std::span<const Segment> lines, double airspeed) {
  constexpr std::size_t kFewestLines = 40;
  constexpr double kLeastTime = 3600;
  std::vector<int> blocks;
  int block = 0;
  std::size_t count = 0;
  double time = 0;
  for (const Segment& line : lines) {
    if (count >= kFewestLines && time >= kLeastTime && lines.size() - blocks.size() >= kFewestLines) {
      ++block;
      count = 0;
      time = 0;
    }
    blocks.push_back(block);
    ++count;
    time += distance(line.from, line.to) / airspeed;
  }
  return blocks;
}

}  // namespace

LinkTimes::LinkTimes(const FlightRules& rules, std::vector<Segment> lines, const std::optional<Gate>& start,
                     const std::optional<Gate>& finish)
    : rules_(rules),
      lines_(std::move(lines)),
      ends_(2 * lines_.size() + 2),
      fastest_(rules.aircraft.airspeed + norm(rules.wind)),
      blocks_(blocks_of(lines_, rules.aircraft.airspeed)),
      cache_(std::bit_ceil(ends_ * std::min(ends_, 256U) + 1)),
      neighbours_(ends_) {
  for (int end = 0; end < this->start(); ++end) {
    exits_.emplace_back(exit_of(line_from(end ^ 1)));
    entries_.emplace_back(entry_of(rules, line_from(end)));
    line_times_.push_back(straight_flight(rules, {entries_.back()->position, line_from(end).to}).duration);
  }
  barred_.resize(ends_);
  for (int end = 0; end < this->start() && !rules.airspace.is_open(); ++end)
    barred_[end] = !can_be_flown(rules, line_from(end)) && can_be_flown(rules, line_from(end ^ 1)) ? 1 : 0;
  exits_.insert(exits_.end(), {start, finish});
  entries_.insert(entries_.end(), {start, finish});
  find_neighbours();
}

Segment LinkTimes::line_from(int end) const {
  const Segment& line = lines_[end / 2];
  return end % 2 == 0 ? line : Segment{line.to, line.from};
}

double LinkTimes::measured(int exit, int entry) const {
  if (exit == finish() || entry == start()) std::swap(exit, entry);
  if (const auto corrected = corrections_.find({exit, entry}); corrected != corrections_.end()) {
    return corrected->second;
  }
  if (barred_[entry] != 0 || barred_[exit ^ 1] != 0) return kNoWay;
  if (!exits_[exit] || !entries_[entry]) return 0;
  return guessed_time(rules_, *exits_[exit], *entries_[entry]) + toll(exit, entry);
}

double LinkTimes::toll(int exit, int entry) const {
  if (std::max(exit, entry) >= start() || blocks_[exit / 2] == blocks_[entry / 2]) return 0;
  return 4 * kPi * rules_.aircraft.turn_radius() / rules_.aircraft.airspeed;
}

double LinkTimes::lower_bound(int first, int second) const {
  if (!exits_[first] || !exits_[second]) return 0;
  return std::sqrt(std::min(squared_norm(exits_[first]->position - entries_[second]->position),
                            squared_norm(exits_[second]->position - entries_[first]->position))) /
         fastest_;
}

void LinkTimes::correct(int exit, int entry, double time) {
  corrections_[{exit, entry}] = time;
  for (const auto& [from, to] : {std::pair{exit, entry}, {entry, exit}}) {
    cache_[(from * ends_ + to + 1) & (cache_.size() - 1)] = {};
  }
  rank_neighbours(exit);
  rank_neighbours(entry);
}

// A turn is quick where the circle that leaves one line is also the circle that enters the other.
void LinkTimes::find_neighbours() {
  const double radius = rules_.aircraft.turn_radius();
  const Vec2 drift = kPi * radius / rules_.aircraft.airspeed * rules_.wind;
  const Vec2 across = left_of(unit(lines_[0].to - lines_[0].from));
  std::vector<std::vector<int>> candidates(ends_);
  for (const double side : {1, -1}) {
    Polyline leaving;
    Polyline entering;
    for (int end = 0; end < start(); ++end) {
      const Vec2 to_centre = side * radius * left_of(direction(*exits_[end]->course));
      leaving.push_back(exits_[end]->position + to_centre + drift);
      entering.push_back(exits_[end]->position - to_centre);
    }
    const auto nearest = nearest_points(entering, leaving, across, radius > 0 ? kNearCircles : kNeighbours);
    for (int end = 0; end < start(); ++end) {
      for (const int other : nearest[end]) {
        candidates[end].push_back(other);
        candidates[other].push_back(end);
      }
    }
  }
  for (int end = 0; end < start(); ++end) {
    for (const int terminal : {start(), finish()}) {
      candidates[end].push_back(terminal);
      if (exits_[terminal]) candidates[terminal].push_back(end);
    }
  }
  for (int end = 0; end <= finish(); ++end) {
    std::ranges::sort(candidates[end]);
    candidates[end].erase(std::ranges::unique(candidates[end]).begin(), candidates[end].end());
    for (const int other : candidates[end]) {
      if (other / 2 != end / 2) neighbours_[end].push_back({other, 0});
    }
    rank_neighbours(end);
  }
}

void LinkTimes::rank_neighbours(int end) {
  std::vector<Neighbour>& list = neighbours_[end];
  for (Neighbour& other : list) other.time = std::min((*this)(end, other.end), (*this)(other.end, end));
  std::ranges::stable_sort(list, {}, &Neighbour::time);
  list.resize(std::min(list.size(), kNeighbours));
}

}  // namespace wayfield
