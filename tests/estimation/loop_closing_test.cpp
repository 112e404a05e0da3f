#include "wayfield/estimation/loop_closing.hpp"

#include <gmock/gmock.h>

#include "estimation/site.hpp"
#include "wayfield/estimation/loop_check.hpp"

namespace wayfield::test {
namespace {

std::vector<Keyframe> keyframes_of(const Drive& drive) {
  std::vector<Keyframe> keyframes;
  ScanTracker(ScanTracker::Memory::kRecent)
      .track(drive.sweeps, [&](const Sweep& sweep, const TrackedSweep& tracked) {
        if (tracked.keyframe) keyframes.emplace_back(tracked, sweep.origin);
      });
  return keyframes;
}

/// 5 m wide, with porches on both sides.
Site street(double first_porch) {
  Site site;
  site.add_box({-5, -2.5}, {35, 2.5});
  for (int i = 0; i < 8; ++i) {
    const Vec2 porch{first_porch + 4 * i, i % 2 == 0 ? 2.5 : -2.5};
    site.add_box(porch - Vec2{0.7, 0.7}, porch + Vec2{0.7, 0.7});
  }
  return site;
}

TEST(LoopClosing, DeniesALoopToAnotherStreetOfTheSameWidth) {
  const Polyline way{{0, 0}, {30, 0}};
  for (const double first_porch : {0, 2}) {
    std::vector<Keyframe> keyframes = keyframes_of(Drive(street(0), way));
    const std::size_t first_visit = keyframes.size();
    std::ranges::move(keyframes_of(Drive(street(first_porch), way, {.seed = 1})),
                      std::back_inserter(keyframes));
    keyframes[first_visit].broke = true;
    const NodeChain chain(keyframes);
    const int from = chain.size() / 4;
    const int to = 3 * chain.size() / 4;
    EXPECT_EQ(is_denied(chain, {from, to, relative_to(chain.tracked(from), chain.tracked(to)), {}}),
              first_porch != 0);
  }
}

TEST(LoopClosing, TiesEveryLapToTheFirstTwo) {
  constexpr std::size_t kLaps = 6;
  Polyline way{{2, 2}};
  for (std::size_t lap = 0; lap < kLaps; ++lap) way.insert(way.end(), {{28, 2}, {28, 18}, {2, 18}, {2, 2}});
  const std::vector<Keyframe> keyframes = keyframes_of(Drive(ring(1), way, {.beams = 135, .speed = 2}));
  std::vector<Pose2> poses = poses_of(keyframes);
  std::array<int, kLaps> starts{};
  std::array<int, kLaps> ends{};
  for (const Loop& loop : close_loops(keyframes, poses, [](double) {})) {
    ++starts.at(loop.from * kLaps / keyframes.size());
    ++ends.at(loop.to * kLaps / keyframes.size());
  }
  EXPECT_EQ(starts[3] + starts[4] + starts[5], 0);
  EXPECT_THAT(std::vector(ends.begin() + 1, ends.end()), testing::Each(testing::Gt(3)));
  EXPECT_LT(norm(poses.back().position), 0.35);
}

}  // namespace
}  // namespace wayfield::test
