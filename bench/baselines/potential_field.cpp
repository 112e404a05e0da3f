#include "bench/baselines/potential_field.hpp"

#include <memory>

#include "bench/baselines/opencv_maps.hpp"
#include "bench/measure/timing.hpp"

namespace wayfield::bench {
namespace {

// The push matches the pull 5 cm from the least room, which is weak enough to let the robot through a door.
constexpr double kReach = 0.3;        // m beyond the room
constexpr double kPushGain = 1.5e-4;  // m^3
constexpr int kPatience = 200;        // steps that come no nearer the goal

class PotentialField {
 public:
  PotentialField(const OccupancyGrid& map, double room)
      : frame_(map.frame()), cells_(map.cells()), room_(room), distances_(distances_to_blocked(map)) {}

  [[nodiscard]] Polyline descend(const Trip& trip) const {
    const double step = frame_.resolution() / 2;
    Polyline path{trip.start};
    double nearest = kInfinity;
    for (int stalled = 0; stalled < kPatience; ++stalled) {
      const Vec2 here = path.back();
      const double left = distance(here, trip.goal);
      if (left <= step) {
        path.push_back(trip.goal);
        return path;
      }
      if (gap_at(here) <= 0) break;
      if (left < nearest - step) {
        nearest = left;
        stalled = 0;
      }
      const Vec2 force = unit(trip.goal - here) + push_at(here);
      if (force == Vec2{}) break;
      path.push_back(here + step * unit(force));
    }
    return {};
  }

 private:
  /// Metres beyond the room, interpolated between the centres of cells.
  [[nodiscard]] double gap_at(Vec2 position) const {
    const Vec2 point = frame_.grid_from_map(position) - Vec2{0.5, 0.5};
    const Cell low = cell_at(point);
    if (!cells_.contains(low) || !cells_.contains(low + Cell{1, 1})) return 0;
    const Vec2 share = point - corner_of(low);
    const auto along_row = [&](int y) {
      const float* pair = &distances_[y * cells_.high.x + low.x];
      return std::lerp(pair[0], pair[1], share.x);
    };
    return frame_.resolution() * std::lerp(along_row(low.y), along_row(low.y + 1), share.y) - room_;
  }

  [[nodiscard]] Vec2 push_at(Vec2 position) const {
    const double gap = gap_at(position);
    if (gap >= kReach) return {};
    const auto slope_along = [&](Vec2 axis) {
      const Vec2 half_cell = frame_.resolution() / 2 * axis;
      return (gap_at(position + half_cell) - gap_at(position - half_cell)) / frame_.resolution();
    };
    return kPushGain * (1 / gap - 1 / kReach) / squared(gap) * Vec2{slope_along({1, 0}), slope_along({0, 1})};
  }

  GridFrame frame_;
  CellRange cells_;
  double room_;
  std::vector<float> distances_;
};

}  // namespace

Contender potential_field(const OccupancyGrid& map, double room) {
  return {"APF", [field = std::make_shared<PotentialField>(map, room)](const Trip& trip) {
            const Stopwatch stopwatch;
            return Attempt{.path = field->descend(trip), .ms = stopwatch.elapsed_ms()};
          }};
}

}  // namespace wayfield::bench
