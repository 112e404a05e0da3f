#include "wayfield/planning/dubins.hpp"

#include <utility>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr double kTurn = 2 * kPi;
constexpr double kTiny = 1e-7;  // radii, or rad
using Lengths = std::array<double, 5>;

double sum_of(const Lengths& lengths) { return DubinsPath{.lengths = lengths}.length(); }

/// From 0 up to a whole turn. What is short of 0 by rounding alone is no turn.
double turned(double angle) { return std::max(0.0, angle - kTurn * std::floor((angle + kTiny) / kTurn)); }

/// A query in radii, from the origin along +x, and mirrored so that the word's first main arc is to the left.
struct Problem {
  Vec2 goal;
  double heading;
  Vec2 forward;  ///< At the goal.
  Vec2 drift;

  /// From the centre of the start's left turn to that of the goal's turn to `side`, after the air has moved.
  [[nodiscard]] Vec2 centres(double side, double flown) const {
    return goal - flown * drift + side * left_of(forward) - Vec2{0, 1};
  }
  [[nodiscard]] Problem mirrored() const {
    return {{goal.x, -goal.y}, -heading, {forward.x, -forward.y}, {drift.x, -drift.y}};
  }
};

Problem problem_of(const DubinsQuery& query) {
  const Vec2 back = direction(-query.from.heading);
  const double heading = wrapped(query.to.heading - query.from.heading);
  return {rotated(query.to.position - query.from.position, back) / query.radius, heading, direction(heading),
          rotated(query.drift, back)};
}

/// The length s of a straight flight through the air to a point that starts at `offset`: |offset - s drift| =
/// s.
double chase(Vec2 offset, Vec2 drift) {
  const double along = dot(offset, drift);
  const double slowness = 1 - squared_norm(drift);
  return (std::sqrt(squared(along) + slowness * squared_norm(offset)) - along) / slowness;
}

/// The two arcs add up to the change of heading and some whole turns, so wind leaves a closed form. The first
/// arc is under a whole turn, so one extra loop is always enough.
std::optional<Lengths> left_straight_left(const Problem& problem, double limit) {
  for (int loops = 0; loops < 2; ++loops) {
    const double arcs = turned(problem.heading) + loops * kTurn;
    const Vec2 offset = problem.centres(1, arcs);
    const double straight = chase(offset, problem.drift);
    if (arcs + straight >= limit) break;
    const double first = straight < kTiny ? 0 : turned(heading_of(offset - straight * problem.drift));
    if (first <= arcs + kTiny) return Lengths{first, straight, std::max(arcs - first, 0.0)};
  }
  return std::nullopt;
}

// These give the path to where the goal is, in the air's frame, after `flown` radii.

std::optional<Lengths> left_straight_right(const Problem& problem, double flown) {
  const Vec2 offset = problem.centres(-1, flown);
  if (squared_norm(offset) < 4 - kTiny) return std::nullopt;
  const double straight = std::sqrt(std::max(squared_norm(offset) - 4, 0.0));
  const double course = heading_of(rotated(offset, {straight, 2}));
  return Lengths{turned(course), straight, turned(course - problem.heading)};
}

/// In still air only the longer middle arc can be the quickest; in wind either can.
template <bool kLongMiddle>
std::optional<Lengths> left_right_left(const Problem& problem, double flown) {
  const Vec2 offset = problem.centres(1, flown);
  if (squared_norm(offset) > 16) return std::nullopt;
  const double short_middle = 2 * std::asin(norm(offset) / 4);
  const double middle = kLongMiddle ? kTurn - short_middle : short_middle;
  const double first = turned(heading_of(offset) + middle / 2);
  return Lengths{first, middle, turned(problem.heading - first + middle)};
}

template <bool kLate>
std::optional<Lengths> straight_left_right(const Problem& problem, double flown) {
  const Vec2 offset = problem.centres(-1, flown);
  if (std::abs(offset.y) > 2) return std::nullopt;
  const double ahead = std::sqrt(4 - squared(offset.y)) * (kLate ? -1 : 1);
  if (offset.x < ahead) return std::nullopt;
  const double course = heading_of({ahead, offset.y}) + kPi / 2;
  return Lengths{offset.x - ahead, turned(course), turned(course - problem.heading)};
}

using Shape = std::optional<Lengths> (*)(const Problem&, double);

struct Trial {
  double flown;
  double excess;  ///< Of the path's length over `flown`; infinite if there is no path.
};

Trial trial_of(Shape shape, const Problem& problem, double flown) {
  const std::optional<Lengths> lengths = shape(problem, flown);
  return {flown, lengths ? sum_of(*lengths) - flown : kInfinity};
}

/// A root between two trials, unless the sign changes by a jump. Secant steps alternate with halving.
std::optional<Lengths> root_between(Shape shape, const Problem& problem, Trial low, Trial high) {
  Trial last = high;
  Trial before = low;
  for (int step = 0; step < 40; ++step) {
    const double width = high.flown - low.flown;
    if (width < 1e-3 && std::min(std::abs(low.excess), std::abs(high.excess)) > 0.2) break;
    double flown = last.flown - last.excess * (last.flown - before.flown) / (last.excess - before.excess);
    if (!(flown > low.flown && flown < high.flown) || step % 4 == 3) flown = low.flown + width / 2;
    before = std::exchange(last, trial_of(shape, problem, flown));
    if (std::abs(last.excess) < 1e-9) return shape(problem, flown);
    ((last.excess > 0) == (low.excess > 0) ? low : high) = last;
  }
  return std::nullopt;
}

/// The length jumps where an arc gains a whole turn or the word ceases to exist, and a root can lie just
/// beside.
std::optional<Lengths> first_root(Shape shape, const Problem& problem, Trial low, Trial high) {
  const double width = high.flown - low.flown;
  const double reach = 2 * width + 2 * std::sqrt(width);
  if (std::min(std::abs(low.excess), std::abs(high.excess)) > reach) return std::nullopt;
  if (std::abs(high.excess - low.excess) > reach && width > 1e-3) {
    const Trial middle = trial_of(shape, problem, low.flown + width / 2);
    const std::optional<Lengths> early = first_root(shape, problem, low, middle);
    return early ? early : first_root(shape, problem, middle, high);
  }
  return (low.excess > 0) == (high.excess > 0) ? std::nullopt : root_between(shape, problem, low, high);
}

/// The first time at which the path to the drifting goal takes just that long.
std::optional<Lengths> intercept(Shape shape, const Problem& problem, double limit) {
  if (problem.drift == Vec2{}) {
    const std::optional<Lengths> lengths = shape(problem, 0);
    return lengths && sum_of(*lengths) < limit ? lengths : std::nullopt;
  }
  const double soonest = std::max(chase(problem.goal, problem.drift), std::abs(problem.heading)) - kTiny;
  const double latest = std::min(limit, soonest + 3 * kTurn / (1 - norm(problem.drift)));
  if (soonest >= latest) return std::nullopt;
  const double step = std::max(0.5, (latest - soonest) / 100);
  for (Trial low = trial_of(shape, problem, soonest); low.flown < latest;) {
    const Trial high = trial_of(shape, problem, std::min(low.flown + step, latest));
    if (const auto lengths = first_root(shape, problem, low, high)) return lengths;
    low = high;
  }
  return std::nullopt;
}

std::optional<Lengths> first_of(Shape one, Shape other, const Problem& problem, double limit) {
  const std::optional<Lengths> first = intercept(one, problem, limit);
  const std::optional<Lengths> second = intercept(other, problem, first ? sum_of(*first) : limit);
  return second ? second : first;
}

std::optional<Lengths> swung_out(const Problem& problem, double limit) {
  std::optional<Lengths> best;
  for (int degrees = 5; degrees <= 90; degrees += 5) {
    const double swing = to_radians(degrees);
    const Vec2 out{std::sin(swing), std::cos(swing) - 1};
    const Vec2 in = rotated({out.x, -out.y}, problem.forward);
    const Vec2 turn = direction(swing);
    const double heading = problem.heading + 2 * swing;
    const Problem inner{rotated(problem.goal - in - out - 2 * swing * problem.drift, turn), heading,
                        direction(heading), rotated(problem.drift, turn)};
    if (const auto middle = left_straight_left(inner, limit - 2 * swing)) {
      best = {swing, (*middle)[0], (*middle)[1], (*middle)[2], swing};
      limit = sum_of(*best);
    }
  }
  return best;
}

std::optional<DubinsPath> solved(DubinsWord word, const Problem& given, double radius, double limit) {
  using enum DubinsWord;
  const bool mirrored = word == kRsr || word == kRsl || word == kRlr || word == kSrl || word == kLrsrl;
  const Problem problem = mirrored ? given.mirrored() : given;
  limit /= radius;
  std::optional<Lengths> lengths;
  if (word == kLsl || word == kRsr) {
    lengths = left_straight_left(problem, limit);
  } else if (word == kLsr || word == kRsl) {
    lengths = intercept(left_straight_right, problem, limit);
  } else if (word == kLrl || word == kRlr) {
    lengths = problem.drift == Vec2{}
                  ? intercept(left_right_left<true>, problem, limit)
                  : first_of(left_right_left<true>, left_right_left<false>, problem, limit);
  } else if (word == kSlr || word == kSrl) {
    lengths = first_of(straight_left_right<true>, straight_left_right<false>, problem, limit);
  } else {
    lengths = swung_out(problem, limit);
  }
  if (!lengths) return std::nullopt;
  for (double& length : *lengths) length *= radius;
  return DubinsPath{word, *lengths};
}

std::optional<DubinsPath> quickest_of(std::span<const DubinsWord> words, const DubinsQuery& query,
                                      double limit) {
  const Problem problem = problem_of(query);
  std::optional<DubinsPath> best;
  for (const DubinsWord word : words) {
    // Nothing beats an LSL or RSR that turns only one way, by no more than the change of heading.
    if (word == DubinsWord::kLsr && best &&
        best->lengths[0] + best->lengths[2] < (kPi + kTiny) * query.radius)
      break;
    if (const auto path = solved(word, problem, query.radius, limit)) {
      best = path;
      limit = path->length() - kTiny * query.radius;
    }
  }
  return best;
}

}  // namespace

std::string_view to_string(DubinsWord word) {
  constexpr std::array kNames{"LSL", "RSR", "LSR", "RSL", "RLR", "LRL", "SLR", "SRL", "RLSLR", "LRSRL"};
  return kNames.at(static_cast<std::size_t>(word));
}

std::optional<DubinsPath> dubins_path(DubinsWord word, const DubinsQuery& query, double limit) {
  return solved(word, problem_of(query), query.radius, limit);
}

DubinsPath shortest_dubins(const DubinsQuery& query) {
  const std::optional<DubinsPath> path = quickest_of(kClassicWords, query, kInfinity);
  WAYFIELD_ASSERT(path);
  return *path;
}

DubinsPath augmented_dubins(const DubinsQuery& query) {
  using enum DubinsWord;
  const DubinsPath shortest = shortest_dubins(query);
  if (shortest.word == kLsl || shortest.word == kRsr) return shortest;
  for (const auto& words : {std::array{kSlr, kSrl}, std::array{kRlslr, kLrsrl}}) {
    if (const auto path = quickest_of(words, query, 1.2 * shortest.length())) return *path;
  }
  return shortest;
}

FlightPath flown(const DubinsPath& path, const DubinsQuery& query, double airspeed) {
  FlightPath pieces;
  const std::string_view letters = to_string(path.word);
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (path.lengths.at(i) < 10 * kTiny * query.radius) continue;
    const double side = letters[i] == 'L' ? 1 : -1;
    pieces.push_back({.start = pieces.empty() ? query.from : pieces.back().end(),
                      .duration = path.lengths.at(i) / airspeed,
                      .airspeed = airspeed,
                      .turn_rate = letters[i] == 'S' ? 0 : side * airspeed / query.radius,
                      .wind = airspeed * query.drift});
  }
  return pieces;
}

}  // namespace wayfield
