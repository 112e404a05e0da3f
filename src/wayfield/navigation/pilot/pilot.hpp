#pragma once

#include <memory>

#include "wayfield/control/pg_mpc.hpp"
#include "wayfield/core/area.hpp"
#include "wayfield/core/scan.hpp"
#include "wayfield/estimation/air_filter.hpp"
#include "wayfield/navigation/pilot/mapped_outlines.hpp"
#include "wayfield/survey/coverage.hpp"

namespace wayfield {

/// What a fixed wing is to photograph, at one height.
struct SurveyMission {
  Pose2 start;  ///< In the air, in cruise.
  Area area{};
  double spacing = 0;            ///< m between lines
  double swath = 0;              ///< m; the width of a picture, which is no less than the spacing
  double endurance = kInfinity;  ///< s from the first cycle, after which it goes back for no more gaps

  /// Throws an InputError that names the first bad field.
  void validate() const;
};

struct PilotOptions {
  using Steer = std::function<Steering(const MpcProblem&, const AirControls& last_plan)>;

  std::optional<Policy> policy = Policy{};  ///< To go on learning from. Without one, nothing is learned.
  Pattern pattern = Pattern::kQuickest;
  TurnStyle turns = TurnStyle::kAugmented;
  /// Perception and optimisation each run on a thread of their own, and a cycle waits for them for half a
  /// period at most. Scans then take effect one cycle later.
  bool threaded = false;
  std::uint64_t seed = 0;
  Steer steer{};  ///< In place of PgMpc and its check, to compare other controllers.
};

/// What the sensors have given since the last cycle.
struct AirSenses {
  double time = 0;  ///< s; now
  AirData air;
  /// The newest, if one has come. It is level, and about the nose's heading at its own time, however late it
  /// is.
  const Scan* scan = nullptr;
};

/// For the autopilot's inner loops.
struct AirCommand {
  double bank = 0;      ///< rad; positive in a left turn
  double airspeed = 0;  ///< m/s
  bool camera = false;
};

enum class PilotState : std::uint8_t {
  kSurveying,
  kRevisiting,  ///< The lines are flown, and it goes back for the gaps.
  kEscaping,    ///< No optimised plan keeps the margins, so it flies a checked hard turn.
  kHolding,     ///< It circles until scans or air data come again.
  kDone,        ///< It circles, with nothing left that it can reach.
};

/// "surveying", "revisiting", "escaping", "holding" or "done".
std::string_view to_string(PilotState state);

struct AirDecision {
  AirCommand command;
  PilotState state = PilotState::kSurveying;
  bool converged = true;  ///< The solver did, in this cycle.
  double cost = 0;        ///< Of the plan.
};

/// Flies a survey through obstacles that are on no map: sensors in, commands out.
class Pilot {
 public:
  /// Plans the lines. Throws InputError on a bad aircraft, mission or policy, on a multirotor, and without a
  /// lidar.
  Pilot(const Aircraft& aircraft, const SurveyMission& mission, const PilotOptions& options = {});
  Pilot(Pilot&&) noexcept;
  Pilot& operator=(Pilot&&) noexcept;
  ~Pilot();

  /// Call it once for each period of the lidar, whether or not a scan has come. It expects the aircraft to
  /// start on the command one period later.
  AirDecision step(const AirSenses& senses);

  /// With what it has learned so far.
  [[nodiscard]] std::optional<Policy> policy() const;

  /// These are for display.
  [[nodiscard]] const std::vector<Segment>& lines() const;  ///< As planned before the flight.
  [[nodiscard]] const MpcProblem& problem() const;  ///< The last cycle's, with all that it knew nearby.
  [[nodiscard]] const MpcSolution& plan() const;
  [[nodiscard]] const Pose2& pose() const;
  [[nodiscard]] std::shared_ptr<const MappedOutlines> outlines() const;
  /// m from the path being followed.
  [[nodiscard]] double distance_from_route(Vec2 point) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace wayfield
