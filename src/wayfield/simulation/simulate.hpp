#pragma once

#include <functional>

#include "wayfield/simulation/run.hpp"
#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// Whatever drives the simulated vehicle. Each member means what the Driver's of that name does.
class VehicleSoftware {
 public:
  virtual ~VehicleSoftware() = default;

  /// The run goes on until the state is kArrived or kFailed.
  virtual Decision step(const Senses& senses) = 0;

  /// Lateral error is measured to the route, which is read again whenever routes_planned() changes.
  [[nodiscard]] virtual std::span<const PathPoint> route() const { return {}; }
  [[nodiscard]] virtual int routes_planned() const { return 0; }

  /// These are only for the record. Without a pose, the replay shows the last fix.
  [[nodiscard]] virtual std::optional<Pose2> pose() const { return std::nullopt; }
  [[nodiscard]] virtual Polyline chosen_arc() const { return {}; }
  [[nodiscard]] virtual std::span<const Mover> movers() const { return {}; }
  [[nodiscard]] virtual std::optional<OccupancyGrid> built_map() const { return std::nullopt; }
};

struct RunOptions {
  std::uint64_t seed = 0;
  bool keep_trace = true;  ///< Nothing else that the simulator keeps grows with the length of a run.
  bool keep_frames = false;
  bool keep_map = false;  ///< The one that a vehicle with no map has built.
  /// Called each cycle with the simulated seconds. What it throws ends the run.
  std::function<void(double)> on_progress{};
};

/// Runs the scenario with a Driver. The same scenario and seed give the same run, but for its step times.
/// Those count the calling thread alone, so call set_thread_limit(1) first to have them count all the work.
/// Throws InputError on a bad scenario.
Run simulate(const Scenario& scenario, const RunOptions& options = {});

/// The same with other software, which must be fresh and made for the scenario's vehicle and mission.
Run simulate(const Scenario& scenario, VehicleSoftware& software, const RunOptions& options = {});

}  // namespace wayfield
