#pragma once

#include <functional>

#include "wayfield/estimation/localizer.hpp"
#include "wayfield/estimation/mapper.hpp"

namespace wayfield {

/// What a page shows of one scan besides its pose: even samples, of a few hundred points at most.
struct Snapshot {
  std::size_t scan = 0;            ///< Counted from 0.
  std::size_t particle_count = 0;  ///< Before sampling.
  std::vector<Pose2> particles{};
  std::vector<Vec2> hits{};  ///< In the robot's frame.
};

Snapshot snapshot_of(std::size_t scan, std::span<const Pose2> particles, std::span<const Beam> beams = {});

/// As many as a page has room for.
std::vector<Snapshot> snapshots_of(std::span<const ParticleFrame> frames);

/// Keeps evenly spaced snapshots of a localisation of any length, and more of them where the robot is being
/// looked for, since a search may be over in a few scans.
class SnapshotLog {
 public:
  using Take = std::function<Snapshot()>;

  /// Call it for every scan. It calls `take` only for those that it keeps.
  void offer(Certainty certainty, const Take& take);

  /// In order, ending with `last`.
  [[nodiscard]] std::vector<Snapshot> ending_with(Snapshot last) const;

 private:
  /// Drops every other snapshot whenever it is full.
  struct Series {
    std::size_t room;
    std::vector<Snapshot> kept{};
    std::size_t offered = 0;
    std::size_t stride = 1;

    void offer(const Take& take);
  };

  Series all_{1000};
  Series searching_{300};
  bool was_found_ = false;
};

}  // namespace wayfield
