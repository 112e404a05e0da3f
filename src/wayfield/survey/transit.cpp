#include "wayfield/survey/transit.hpp"

#include <mutex>
#include <queue>
#include <unordered_map>
#include <utility>

#include "wayfield/survey/open_sky.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

/// Gates both ways along the ring, where it bends round the ground on its left.
void add_gates(Polygon ring, bool keeps_ground_inside, std::vector<Gate>& gates) {
  if ((signed_size_of(ring) > 0) != keeps_ground_inside) std::ranges::reverse(ring);
  double bend_since_gate = kPi;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 before = ring[i] - ring[(i + ring.size() - 1) % ring.size()];
    const Vec2 after = ring[(i + 1) % ring.size()] - ring[i];
    const double bend = angle_between(before, after);
    if (bend <= 0) continue;
    bend_since_gate += bend;
    const bool stands_alone = std::max(norm(before), norm(after)) > 20 * std::min(norm(before), norm(after));
    if (bend_since_gate < to_radians(stands_alone ? 5 : 20)) continue;
    bend_since_gate = 0;
    const double course = heading_of(before) + bend / 2;
    gates.push_back({ring[i], course});
    gates.push_back({ring[i], course + kPi});
  }
}

std::vector<Gate> gates_round(const FlightRules& rules) {
  const Airspace& airspace = rules.airspace;
  const double room = 1 + 0.08 * (airspace.buffer() + rules.aircraft.turn_radius());
  const double reach = airspace.buffer() + room;
  std::vector<Gate> gates;
  for (const Region& zone : grown(simplified(airspace.zones(), room / 4), reach)) {
    add_gates(zone.outline, true, gates);
    for (const Polygon& hole : zone.holes) add_gates(hole, false, gates);
  }
  for (const Region& inside : grown(simplified(airspace.fence(), room / 4), -reach)) {
    add_gates(inside.outline, false, gates);
    for (const Polygon& hole : inside.holes) add_gates(hole, true, gates);
  }
  std::erase_if(gates,
                [&](const Gate& gate) { return airspace.clearance_at(gate.position) < airspace.buffer(); });
  return gates;
}

/// Where the tightest turns from one gate lead, and where those into the other begin: the ways out of a
/// corner.
void add_turning_gates(const FlightRules& rules, const Gate& from, const Gate& to, std::vector<Gate>& gates) {
  if (rules.aircraft.hovers) return;
  const auto add = [&](const Manoeuvre& turn, double time) {
    if (rules.airspace.allows(turn))
      gates.push_back({turn.at(time).position, heading_of(turn.velocity_at(time))});
  };
  for (const double angle : {kPi / 2, -kPi / 2, kPi, -kPi}) {
    if (from.course) {
      const Manoeuvre turn = turn_from(rules, from, angle);
      add(turn, turn.duration);
    }
    if (to.course) add(turn_into(rules, to, angle), 0);
  }
  // A lane too narrow to turn in is left straight on.
  for (const double radii : {2, 6}) {
    const double ahead = radii * rules.aircraft.turn_radius();
    if (from.course) gates.push_back({from.position + ahead * direction(*from.course), from.course});
    if (to.course) gates.push_back({to.position - ahead * direction(*to.course), to.course});
  }
}

}  // namespace

/// The gates round the zones, and the times of the links between them that have been flown.
class Transit::Roadmap {
 public:
  const std::vector<Gate>& gates(const FlightRules& rules) {
    const std::scoped_lock lock(mutex_);
    if (!gates_) gates_ = gates_round(rules);
    return *gates_;
  }

  template <typename Measure>
  double link_time(std::size_t from, std::size_t to, Measure measure) {
    const std::size_t key = from * gates_->size() + to;
    std::unique_lock lock(mutex_);
    if (const auto known = link_times_.find(key); known != link_times_.end()) return known->second;
    lock.unlock();
    const double time = measure();
    lock.lock();
    return link_times_[key] = time;
  }

 private:
  std::mutex mutex_;
  std::optional<std::vector<Gate>> gates_;
  std::unordered_map<std::size_t, double> link_times_;
};

/// A* over the gates. A link is flown and checked only once its estimate is the least. It looks only as far
/// aside as a horizon of time allows, and widens that when nothing within it is left.
class Transit::Search {
 public:
  Search(const Transit& transit, const Gate& from, const Gate& to)
      : rules_(transit.rules_),
        roadmap_(*transit.roadmap_),
        gates_(roadmap_.gates(rules_)),
        lasting_(gates_.size()),
        links_left_(transit.most_links_) {
    add_turning_gates(rules_, from, to, gates_);
    gates_.insert(gates_.end(), {from, to});
    arrivals_.resize(gates_.size());
  }

  /// Nothing if it finds no way that takes less than `limit`.
  std::optional<FlightPath> run(double limit) {
    const std::size_t goal = gates_.size() - 1;
    const std::size_t start = goal - 1;
    open_.push({.to = start, .from = start, .checked = true});
    while (!arrivals_[goal] && links_left_ > 0) {
      if (open_.empty() || open_.top().bound >= horizon_) {
        if (horizon_ >= limit) return std::nullopt;
        widen(limit);
        continue;
      }
      Step step = open_.top();
      open_.pop();
      if (arrivals_[step.to]) continue;
      if (step.checked) {
        arrivals_[step.to] = step;
        offer_steps_from(step, 0);
        continue;
      }
      step.time = arrivals_[step.from]->time + link_time(step.from, step.to);
      step.bound = step.time + least_time(gates_[step.to], gates_[goal]);
      step.checked = true;
      if (step.bound < limit) open_.push(step);
    }
    if (!arrivals_[goal]) return std::nullopt;

    FlightPath path;
    for (std::size_t gate = goal; gate != start; gate = arrivals_[gate]->from) {
      const FlightPath link = *direct_way(rules_, gates_[arrivals_[gate]->from], gates_[gate]);
      path.insert(path.begin(), link.begin(), link.end());
    }
    return path;
  }

 private:
  struct Step {
    double bound = 0;
    double time = 0;
    std::size_t to = 0;
    std::size_t from = 0;
    bool checked = false;

    bool operator>(const Step& other) const { return bound > other.bound; }
  };

  /// A gate within the horizon.
  struct Candidate {
    std::size_t gate;
    Vec2 course;
    double time_left;
  };

  void widen(double limit) {
    constexpr int kMostWidenings = 6;
    const Gate& from = gates_[gates_.size() - 2];
    const double circle =
        2 * kPi * (rules_.aircraft.turn_radius() + rules_.airspace.buffer() + 1) / rules_.aircraft.airspeed;
    const double wider = least_time(from, gates_.back()) + std::ldexp(circle, widenings_ - 1);
    const double before =
        std::exchange(horizon_, ++widenings_ > kMostWidenings ? limit : std::min(wider, limit));
    candidates_.clear();
    for (std::size_t gate = 0; gate < gates_.size(); ++gate) {
      if (arrivals_[gate]) continue;
      const double time_left = least_time(gates_[gate], gates_.back());
      if (least_time(from, gates_[gate]) + time_left < horizon_)
        candidates_.push_back({gate, course_at(gate), time_left});
    }
    for (const std::optional<Step>& arrival : arrivals_) {
      if (arrival) offer_steps_from(*arrival, before);
    }
  }

  /// Those with a bound from `least` up to the horizon.
  void offer_steps_from(const Step& arrival, double least) {
    const Candidate from{arrival.to, course_at(arrival.to), 0};
    for (const Candidate& next : candidates_) {
      if (arrivals_[next.gate]) continue;
      const double bound = arrival.time + likely_time(from, next) + next.time_left;
      if (bound >= least && bound < horizon_)
        open_.push({.bound = bound, .to = next.gate, .from = arrival.to});
    }
  }

  [[nodiscard]] Vec2 course_at(std::size_t gate) const { return direction(gates_[gate].course.value_or(0)); }

  [[nodiscard]] double least_time(const Gate& from, const Gate& to) const {
    const double length = distance(from.position, to.position);
    return length == 0 ? 0 : length / rules_.speed_along((to.position - from.position) / length);
  }

  /// With the turns at its ends. A way round a zone touches it, so a long link across a gate there is not
  /// tried.
  [[nodiscard]] double likely_time(const Candidate& from, const Candidate& to) const {
    const Vec2 chord = gates_[to.gate].position - gates_[from.gate].position;
    const double radius = rules_.aircraft.turn_radius();
    const double length = norm(chord);
    double time = least_time(gates_[from.gate], gates_[to.gate]);
    if (length == 0) return time;
    for (const Candidate* end : {&from, &to}) {
      if (!gates_[end->gate].course) continue;
      const double along = dot(end->course, chord) / length;
      if (end->gate < lasting_ && along < 0.5 && length > 4 * radius) return kInfinity;
      time += squared(1 - along) / 2 * radius / rules_.aircraft.airspeed;
    }
    return time;
  }

  double link_time(std::size_t from, std::size_t to) {
    const auto measured = [&] {
      --links_left_;
      const std::optional<FlightPath> way = direct_way(rules_, gates_[from], gates_[to]);
      return way ? duration_of(*way) : kInfinity;
    };
    return std::max(from, to) >= lasting_ ? measured() : roadmap_.link_time(from, to, measured);
  }

  const FlightRules& rules_;
  Roadmap& roadmap_;
  std::vector<Gate> gates_;
  std::size_t lasting_;  ///< The gates after these are this search's own.
  int links_left_;
  int widenings_ = 0;
  double horizon_ = 0;  ///< s
  std::vector<Candidate> candidates_;
  std::vector<std::optional<Step>> arrivals_;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> open_;
};

Transit::Transit(const FlightRules& rules, int most_links)
    : rules_(rules), most_links_(most_links), roadmap_(std::make_unique<Roadmap>()) {}
Transit::Transit(Transit&&) noexcept = default;
Transit::~Transit() = default;

std::optional<FlightPath> Transit::between(const Gate& from, const Gate& to) {
  const Airspace& airspace = rules_.airspace;
  if (airspace.is_open()) return direct_way(rules_, from, to);
  if (!airspace.allows(Segment{from.position, from.position}) ||
      !airspace.allows(Segment{to.position, to.position})) {
    return std::nullopt;
  }
  std::optional<FlightPath> direct = direct_way(rules_, from, to);
  const double limit = direct ? duration_of(*direct) : kInfinity;
  if (limit <= 1.21 * open_sky_time(rules_, from, to)) return direct;
  const std::optional<FlightPath> detour = Search(*this, from, to).run(limit);
  return detour ? detour : direct;
}

}  // namespace wayfield
