#include "wayfield/survey/transit.hpp"

#include <queue>
#include <unordered_map>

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

/// A* over gates round the zones. A link is flown and checked only once its estimate is the least.
class Transit::Roadmap {
 public:
  explicit Roadmap(const FlightRules& rules)
      : rules_(rules), gates_(gates_round(rules)), lasting_(gates_.size()) {}

  std::optional<FlightPath> search(const Gate& from, const Gate& to, double limit, int most_links) {
    links_left_ = most_links;
    gates_.resize(lasting_);
    add_turning_gates(rules_, from, to, gates_);
    gates_.insert(gates_.end(), {from, to});
    const std::size_t goal = gates_.size() - 1;
    const std::size_t start = goal - 1;

    std::vector<double> time_left;
    time_left.reserve(gates_.size());
    courses_.clear();
    for (const Gate& gate : gates_) {
      time_left.push_back(least_time(gate, to));
      courses_.push_back(direction(gate.course.value_or(0)));
    }
    std::vector<std::optional<Step>> arrivals(gates_.size());
    std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
    open.push({.to = start, .from = start, .checked = true});
    while (!open.empty() && !arrivals[goal] && links_left_ > 0) {
      Step step = open.top();
      open.pop();
      if (arrivals[step.to]) continue;
      if (!step.checked) {
        step.time = arrivals[step.from]->time + link_time(step.from, step.to);
        step.bound = step.time + time_left[step.to];
        step.checked = true;
        if (step.bound < limit) open.push(step);
        continue;
      }
      arrivals[step.to] = step;
      for (std::size_t next = 0; next < gates_.size(); ++next) {
        if (arrivals[next]) continue;
        const double bound = step.time + likely_time(step.to, next) + time_left[next];
        if (bound < limit) open.push({.bound = bound, .to = next, .from = step.to});
      }
    }
    if (!arrivals[goal]) return std::nullopt;

    FlightPath path;
    for (std::size_t gate = goal; gate != start; gate = arrivals[gate]->from) {
      const FlightPath link = *direct_way(rules_, gates_[arrivals[gate]->from], gates_[gate]);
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

  [[nodiscard]] double least_time(const Gate& from, const Gate& to) const {
    const double length = distance(from.position, to.position);
    return length == 0 ? 0 : length / rules_.speed_along((to.position - from.position) / length);
  }

  /// With the turns at its ends. A way round a zone touches it, so a long link across a gate there is not
  /// tried.
  [[nodiscard]] double likely_time(std::size_t from, std::size_t to) const {
    const Vec2 chord = gates_[to].position - gates_[from].position;
    const double radius = rules_.aircraft.turn_radius();
    const double length = norm(chord);
    double time = least_time(gates_[from], gates_[to]);
    if (length == 0) return time;
    for (const std::size_t end : {from, to}) {
      if (!gates_[end].course) continue;
      const double along = dot(courses_[end], chord) / length;
      if (end < lasting_ && along < 0.5 && length > 4 * radius) return kInfinity;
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
    if (std::max(from, to) >= lasting_) return measured();
    const auto [known, is_new] = link_times_.try_emplace(from * lasting_ + to);
    if (is_new) known->second = measured();
    return known->second;
  }

  const FlightRules& rules_;
  std::vector<Gate> gates_;
  std::size_t lasting_;  ///< The gates after these belong to one search.
  Polyline courses_;
  int links_left_ = 0;
  std::unordered_map<std::size_t, double> link_times_;
};

Transit::Transit(const FlightRules& rules, int most_links) : rules_(rules), most_links_(most_links) {}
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
  if (!roadmap_) roadmap_ = std::make_unique<Roadmap>(rules_);
  const std::optional<FlightPath> detour = roadmap_->search(from, to, limit, most_links_);
  return detour ? detour : direct;
}

}  // namespace wayfield
