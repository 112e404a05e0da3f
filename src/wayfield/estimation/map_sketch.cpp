#include "wayfield/estimation/map_sketch.hpp"

#include "wayfield/estimation/map_drawing.hpp"

namespace wayfield {

void MapSketch::add(const Sweep& sweep, const Pose2& pose) {
  constexpr double kPlace = 0.5;  // m
  constexpr double kSector = kPi / 4;
  const auto sector = static_cast<int>(std::lround(pose.heading / kSector) + 8) % 8;
  if (covered_.emplace(std::floor(pose.position.x / kPlace), std::floor(pose.position.y / kPlace), sector)
          .second)
    keyframes_.emplace_back(TrackedSweep{.pose = pose, .beams = straightened(sweep, {})}, sweep.origin);
}

std::optional<OccupancyGrid> MapSketch::draw() const {
  if (keyframes_.empty()) return std::nullopt;
  Polyline places;
  for (const Keyframe& keyframe : keyframes_) places.push_back(keyframe.pose.position);
  const auto [low, high] = bounds_of(places);
  return draw_map(keyframes_, poses_of(keyframes_),
                  std::max({500.0, high.x - low.x, high.y - low.y}) / 10'000);
}

}  // namespace wayfield
