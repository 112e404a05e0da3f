// The half of the Navigator that takes orders.
#include <fmt/core.h>

#include "ros2/navigator.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield::ros2 {
namespace {

double period_of(const GroundVehicle& vehicle) {
  // A Driver is made only once there is odometry, and that is too late to hear what it refuses.
  const Driver trial(vehicle, {.start = {}, .goals = {{}}, .map = std::make_shared<OccupancyGrid>(1, 1)});
  return 1 / vehicle.lidar->rate;
}

void require_frame(std::string_view frame, const std::string& wanted) {
  if (frame == wanted) return;
  throw InputError(fmt::format("its frame is {}, but must be {}", in_quotes(frame), in_quotes(wanted)));
}

}  // namespace

Navigator::Navigator(NavigatorOptions options)
    : options_(std::move(options)),
      period_(period_of(options_.vehicle)),
      sensors_(options_.vehicle, options_.lidar),
      new_pose_(options_.start) {
  require_positive("the goal tolerance", options_.goal_tolerance);
  if (new_pose_) require_in_reach(new_pose_->position);
  options_.allow_unknown |= !options_.map;
  map_ = zoned_map(nullptr);
}

void Navigator::go_to(const Poses& goals) {
  constexpr double kFurthestUnmapped = 2000;  // m; within what one built map can span
  if (emergency_) return;
  try {
    require_within("the number of goals", static_cast<double>(goals.poses.size()), 1, kMaxGoals);
    const Pose3 frame = map_from(goals.frame);
    std::vector<Vec2> places;
    for (const RosPose& goal : goals.poses) {
      places.push_back((frame * Pose3{.origin = goal.position}).planar().position);
      require_in_reach(places.back());
      if (mapping_began_at_ && distance(places.back(), *mapping_began_at_) > kFurthestUnmapped)
        throw InputError(fmt::format("with no map, it must be within {} m of the start", kFurthestUnmapped));
    }
    const RosPose& last = goals.poses.back();
    const auto heading =
        last.is_valid() ? std::optional((frame * last.frame()).planar().heading) : std::nullopt;
    // `ros2 topic pub` repeats itself.
    if (has_goals() && places == ordered_ && heading == last_heading_) return;
    last_heading_ = heading;
    goals_ = ordered_ = std::move(places);
    mission_ = {.goals = goals_.size()};
    new_goals_ = true;
  } catch (const InputError& error) {
    refuse("goal", error.what());
  }
}

void Navigator::place_at(const Poses& pose) {
  try {
    if (has_mapped_) throw InputError("the vehicle has begun to map, and a new pose would tear the map");
    if (!pose.poses.front().is_valid()) throw InputError("it is not finite, or has no orientation");
    const Pose2 placed = (map_from(pose.frame) * pose.poses.front().frame()).planar();
    require_in_reach(placed.position);
    new_pose_ = placed;
  } catch (const InputError& error) {
    refuse("initial pose", error.what());
  }
}

void Navigator::refuse(std::string_view order, std::string_view why) {
  end_mission(State::kFailed, fmt::format("the {} is refused: {}", order, why));
}

void Navigator::keep_out(const Mask& mask) {
  try {
    require_frame(mask.frame, options_.map_frame);
    std::shared_ptr<const OccupancyGrid> map = zoned_map(&mask.zones);
    mask_trouble_.clear();
    // A mask may be sent again and again, and each new one costs a stop.
    bool same = map_ && map_->width() == map->width() && map_->height() == map->height() &&
                map_->frame().map_from_grid({1, 1}) == map->frame().map_from_grid({1, 1});
    for (int y = 0; same && y < map->height(); ++y) same = std::ranges::equal(map->row(y), map_->row(y));
    if (same) return;
    map_ = std::move(map);
    new_map_ = true;
  } catch (const InputError& error) {
    refuse_mask(error.what());
  }
}

void Navigator::refuse_mask(std::string_view why) {
  mask_trouble_ = fmt::format("the keep-out mask is refused: {}", why);
}

void Navigator::emergency_stop(bool pressed) {
  if (pressed && !emergency_) {
    end_mission(State::kIdle, "the emergency stop has dropped any goals");
    urgent_ = true;
  }
  emergency_ = pressed;
}

void Navigator::end_mission(State state, std::string reason) {
  goals_.clear();
  new_goals_ = false;
  mission_.state = state;
  mission_.reason = std::move(reason);
}

Pose3 Navigator::map_from(std::string_view frame) const {
  if (frame == options_.map_frame) return {};
  const std::optional<Pose3> part = sensors_.part(std::string(frame));
  if (!driver_ || new_pose_ || (!part && frame != sensors_.odometry_frame())) {
    throw InputError(
        fmt::format("its frame {} is not known in {}", in_quotes(frame), in_quotes(options_.map_frame)));
  }
  const auto [position, heading] = part ? driver_->pose() : *map_from_odometry_;
  const Pose3 level =
      RosPose{{position.x, position.y, 0}, 0, 0, std::sin(heading / 2), std::cos(heading / 2)}.frame();
  return part ? level * *part : level;
}

/// With no map, the Driver is told the zones and nothing else.
std::shared_ptr<const OccupancyGrid> Navigator::zoned_map(const OccupancyGrid* mask) const {
  constexpr double kBlankResolution = 0.05;  // m
  std::vector<const OccupancyGrid*> masks;
  masks.reserve(options_.masks.size() + 1);
  for (const OccupancyGrid& lasting : options_.masks) masks.push_back(&lasting);
  if (mask != nullptr) masks.push_back(mask);
  if (masks.empty()) return options_.map;
  auto map = options_.map ? std::make_shared<OccupancyGrid>(*options_.map)
                          : std::make_shared<OccupancyGrid>(
                                1, 1, GridFrame(kBlankResolution, masks.front()->frame().origin()),
                                Occupancy::kUnknown);
  for (const OccupancyGrid* zones : masks) {
    if (options_.allow_unknown) map->grow_to_hold_zones(*zones);
    map->keep_out(*zones);
  }
  return map;
}

}  // namespace wayfield::ros2
