#include "wayfield/planning/dubins.hpp"

#include <gtest/gtest.h>
#include <ompl/base/ScopedState.h>
#include <ompl/base/spaces/DubinsStateSpace.h>

#include <set>

#include "wayfield/core/random.hpp"

namespace wayfield {
namespace {

TEST(DubinsOracle, TheClassicWordsAreOmpls) {
  constexpr double kRadius = 40;
  const auto space = std::make_shared<ompl::base::DubinsStateSpace>(kRadius);
  Random random(1);
  const auto draw = [&](ompl::base::ScopedState<>& state) {
    state = {200 * random.uniform(), 200 * random.uniform(), kPi * (2 * random.uniform() - 1)};
    return Pose2{{state[0], state[1]}, state[2]};
  };
  std::set<std::string> words;
  ompl::base::ScopedState<> from(space);
  ompl::base::ScopedState<> to(space);
  for (int i = 0; i < 5000; ++i) {
    const DubinsPath ours = shortest_dubins({draw(from), draw(to), kRadius});
    const auto theirs = space->dubins(from.get(), to.get());
    std::string word;
    for (int piece = 0; piece < 3; ++piece) {
      word += "LSR"[theirs.type_[piece]];
      ASSERT_NEAR(ours.lengths.at(piece), kRadius * theirs.length_[piece], 1e-3) << i;
    }
    ASSERT_EQ(to_string(ours.word), word);
    words.insert(word);
  }
  EXPECT_EQ(words.size(), 6U);
}

}  // namespace
}  // namespace wayfield
