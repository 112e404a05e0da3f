#include "wayfield/report/snapshots.hpp"

#include "wayfield/report/even_sample.hpp"

namespace wayfield {

Snapshot snapshot_of(std::size_t scan, std::span<const Pose2> particles, std::span<const Beam> beams) {
  constexpr std::size_t kMaxParticles = 200;
  constexpr std::size_t kMaxHits = 360;
  std::vector<Vec2> hits;
  for (const Beam& beam : beams) {
    if (beam.hit) hits.push_back(beam.end());
  }
  return {scan, particles.size(), even_sample(particles, kMaxParticles), even_sample(hits, kMaxHits)};
}

std::vector<Snapshot> snapshots_of(std::span<const ParticleFrame> frames) {
  constexpr std::size_t kMaxFrames = 2000;
  std::vector<Snapshot> snapshots;
  for (const std::size_t index : even_indices(frames.size(), kMaxFrames)) {
    snapshots.push_back(snapshot_of(frames[index].sweep, frames[index].poses));
  }
  return snapshots;
}

void SnapshotLog::offer(Certainty certainty, const Take& take) {
  const bool is_found = certainty == Certainty::kFound;
  all_.offer(take);
  if (!is_found || !was_found_) searching_.offer(take);
  was_found_ = is_found;
}

std::vector<Snapshot> SnapshotLog::ending_with(Snapshot last) const {
  std::vector<Snapshot> snapshots;
  std::ranges::set_union(all_.kept, searching_.kept, std::back_inserter(snapshots), {}, &Snapshot::scan,
                         &Snapshot::scan);
  if (snapshots.empty() || snapshots.back().scan < last.scan) snapshots.push_back(std::move(last));
  return snapshots;
}

void SnapshotLog::Series::offer(const Take& take) {
  if (offered++ % stride != 0) return;
  kept.push_back(take());
  if (kept.size() <= room) return;
  for (std::size_t i = 2; i < kept.size(); i += 2) kept[i / 2] = std::move(kept[i]);
  kept.resize((kept.size() + 1) / 2);
  stride *= 2;
}

}  // namespace wayfield
