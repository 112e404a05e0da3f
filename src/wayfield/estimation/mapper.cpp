#include "wayfield/estimation/mapper.hpp"

#include <utility>

#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/estimation/loop_closing.hpp"
#include "wayfield/estimation/map_drawing.hpp"
#include "wayfield/estimation/particle_slam.hpp"

namespace wayfield {
namespace {

constexpr int kPolishRounds = 2;

/// Matches each keyframe again, to the map that all of them make.
void polish(std::span<const Keyframe> keyframes, std::vector<Pose2>& poses) {
  constexpr int kPerTask = 64;
  SurfaceMap map;
  // In a scattered order, since a point settles after its first hits and every visit should have a say.
  constexpr std::size_t kStride = 8;
  for (std::size_t first = 0; first < kStride; ++first) {
    for (std::size_t i = first; i < keyframes.size(); i += kStride) map.add(keyframes[i].points(), poses[i]);
  }
  const int count = static_cast<int>(keyframes.size());
  parallel_for((count + kPerTask - 1) / kPerTask, [&](int task) {
    for (int i = task * kPerTask; i < std::min((task + 1) * kPerTask, count); ++i)
      poses[i] = match(map, keyframes[i].points(), {poses[i], 0.05, 0.02}).pose;
  });
}

}  // namespace

struct Mapper::State {
  MappingOptions options;
  ScanTracker tracker{ScanTracker::Memory::kRecent};
  std::optional<Pose2> map_from_first{};
  std::vector<double> times{};
  std::vector<Pose2> poses{};
  std::vector<Keyframe> keyframes{};
  std::vector<std::size_t> keyframe_sweeps{};
  std::size_t unmatched = 0;
  std::vector<double> breaks{};
  double blind_length = 0;
  bool broke_since_keyframe = false;

  void keep(const Sweep& sweep, const TrackedSweep& tracked);
};

void Mapper::State::keep(const Sweep& sweep, const TrackedSweep& tracked) {
  if (!map_from_first)
    map_from_first =
        sweep.odometry && is_near(*sweep.odometry, {}, 1e8, kInfinity) ? *sweep.odometry : Pose2{};
  times.push_back(sweep.time);
  poses.push_back(tracked.pose);
  if (!tracked.matched) ++unmatched;
  if (tracked.broke && (breaks.empty() || sweep.time > breaks.back() + 1)) breaks.push_back(sweep.time);
  if (!sweep.odometry && tracked.information.worst_variance() > squared(0.05))
    blind_length += norm(tracked.step.position);
  broke_since_keyframe |= tracked.broke;
  if (!tracked.keyframe) return;
  keyframe_sweeps.push_back(poses.size() - 1);
  keyframes.emplace_back(tracked, sweep.origin).broke = std::exchange(broke_since_keyframe, false);
}

Mapper::Mapper(MappingOptions options) {
  require_within("resolution", options.resolution, 0.005, 1);
  require_within("particles", options.particles, 0, MappingOptions::kMaxParticles);
  state_ = std::make_unique<State>(State{std::move(options)});
}
Mapper::Mapper(Mapper&&) noexcept = default;
Mapper& Mapper::operator=(Mapper&&) noexcept = default;
Mapper::~Mapper() = default;

void Mapper::add(std::span<const Sweep> sweeps) {
  state_->tracker.track(
      sweeps, [&](const Sweep& sweep, const TrackedSweep& tracked) { state_->keep(sweep, tracked); });
}

BuiltMap Mapper::finish() const {
  const State& state = *state_;
  const MappingOptions& options = state.options;
  if (state.keyframes.empty()) throw InputError("no scan has enough returns to make a map from");
  const OnProgress report = [&](double share) {
    if (options.on_progress) options.on_progress(0.8 * share);
  };

  std::vector<Pose2> poses = poses_of(state.keyframes);
  std::vector<Loop> loops;
  std::vector<ParticleFrame> particles;
  if (options.particles == 0) {
    loops = close_loops(state.keyframes, poses, report);
  } else {
    particles = filter_poses(state.keyframes, options, poses, report);
  }
  for (int round = 0; round < kPolishRounds; ++round) polish(state.keyframes, poses);

  std::vector<Pose2> trajectory = carried_along(state.poses, state.keyframe_sweeps, poses);
  const Pose2 map_from_tracker = composed(*state.map_from_first, relative_to(trajectory.front(), {}));
  const auto move_to_map = [&](std::vector<Pose2>& some) {
    for (Pose2& pose : some) pose = composed(map_from_tracker, pose);
  };
  move_to_map(poses);
  move_to_map(trajectory);

  BuiltMap built{.map = draw_map(state.keyframes, poses, options.resolution),
                 .keyframes = state.keyframes.size(),
                 .unmatched = state.unmatched,
                 .breaks = state.breaks,
                 .blind_length = state.blind_length,
                 .particles = std::move(particles)};
  for (std::size_t i = 0; i < trajectory.size(); ++i)
    built.trajectory.push_back({state.times[i], trajectory[i]});
  for (const Loop& loop : loops) built.loops.push_back({poses[loop.from].position, poses[loop.to].position});
  for (ParticleFrame& frame : built.particles) {
    frame.sweep = state.keyframe_sweeps[frame.sweep];
    move_to_map(frame.poses);
  }
  if (options.on_progress) options.on_progress(1);
  return built;
}

}  // namespace wayfield
