#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "wayfield/core/motion.hpp"
#include "wayfield/core/mover.hpp"
#include "wayfield/core/scan.hpp"
#include "wayfield/maps/occupancy_grid.hpp"
#include "wayfield/planning/plan.hpp"

namespace wayfield {

class MapSketch;

enum class Controller : std::uint8_t {
  kDwa,   ///< Tracks a route from A*.
  kFlow,  ///< Steers by a flow that drains to the goal.
};

/// What a ground vehicle is to do.
struct Mission {
  Pose2 start;                  ///< In the map's frame.
  std::vector<Vec2> goals{};    ///< Visited in order.
  double goal_tolerance = 0.2;  ///< m
  /// What the vehicle is told, with any keep-out zones. Without one it plans through the unknown.
  std::shared_ptr<const OccupancyGrid> map{};
  /// Lets routes cross the map's unknown cells and leave the map.
  bool allow_unknown = false;
  Controller controller = Controller::kDwa;
};

/// Where the vehicle is in the map, by some outside means such as RTK. Without any, the Driver localises.
struct PoseFix {
  Pose2 pose;
  double position_noise = 0;  ///< m; standard deviation
  double heading_noise = 0;   ///< rad; standard deviation
};

/// What the sensors have given since the last cycle.
struct Senses {
  double time = 0;  ///< s; now
  Motion odometry;  ///< Now, in a frame of its own that drifts.
  std::optional<PoseFix> fix{};
  const Scan* scan = nullptr;  ///< The newest, if one has come.
  Vec2 lidar_position{};       ///< In the vehicle's frame. The scan's angles are still from straight ahead.
};

enum class DriverState : std::uint8_t {
  kDriving,
  kWaiting,  ///< It stands, and goes on by itself when it can: for a mover, scans, its pose or a way.
  kArrived,  ///< At rest, with every goal reached.
  kFailed,   ///< At rest, and it has given up.
};

/// "driving", "waiting", "arrived" or "failed".
std::string_view to_string(DriverState state);

struct Decision {
  Twist command;
  DriverState state = DriverState::kDriving;
  std::string reason{};  ///< Why it waits, has failed or has not turned, as a sentence for the user.
};

/// Drives a ground vehicle through a mission: sensors in, commands out. Every setting follows from the
/// vehicle.
class Driver {
 public:
  /// Throws InputError on a bad vehicle or mission, and if the vehicle has no lidar.
  Driver(const GroundVehicle& vehicle, const Mission& mission);
  Driver(Driver&&) noexcept;
  Driver& operator=(Driver&&) noexcept;
  ~Driver();

  /// Call it once for each period of the lidar, whether or not a scan has come. It expects the base to start
  /// on the command one period later.
  Decision step(const Senses& senses);

  /// Gives up the mission for one with these goals, and keeps its pose and what it has seen. With none, it
  /// stops and goes on following its pose. `map` may differ from the one before in its keep-out zones alone.
  /// Another map, or a mission through the unknown, costs a new grid, so stop first. Throws InputError on a
  /// bad goal, and then nothing has changed. At the last goal it turns to `last_heading`, where it has room.
  void redirect(std::vector<Vec2> goals, std::shared_ptr<const OccupancyGrid> map,
                std::optional<double> last_heading = {});
  /// While it is held, it brakes and waits, and keeps its goals.
  void hold(bool held);
  /// Tells it that the base was sent a full stop in place of its commands. Hold it until the base stands.
  void note_full_stop();

  /// These are for display, and are in the map's frame.
  [[nodiscard]] const Pose2& pose() const;
  [[nodiscard]] std::size_t goals_reached() const;
  [[nodiscard]] const Path& route() const;   ///< The one being followed; it may be empty.
  [[nodiscard]] int routes_planned() const;  ///< Goes up whenever route() changes.
  [[nodiscard]] Polyline chosen_arc() const;
  [[nodiscard]] std::span<const Mover> movers() const;
  [[nodiscard]] std::vector<Pose2> particles(std::size_t most) const;  ///< None unless it localises.
  /// Why the pose cannot be trusted, as a sentence for the user; empty if it can.
  [[nodiscard]] const std::string& doubt() const;

  /// The map of what it has seen, if it was given none with anything occupied on it, and has had a scan.
  /// Drawing it takes longer than a cycle.
  [[nodiscard]] std::optional<OccupancyGrid> built_map() const;
  /// What that is drawn from. A copy can be drawn on another thread.
  [[nodiscard]] const MapSketch& sketch() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace wayfield
