#include "wayfield/control/policy.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace wayfield {
namespace {

// A corridor of four cells, with its exit past the last. Action 2 moves on for a cost of 1. Action 0 costs
// only a half, but goes back a cell, and the rest cost 1 and stay. So only a learner that looks ahead moves
// on.
constexpr int kCells = 4;

Policy::Features features_at(int cell) {
  Policy::Features features{};
  if (cell < kCells) features.at(cell) = 1;
  return features;
}

TEST(Policy, LearnsTheBestWayAlongACorridorAndItsCost) {
  Policy policy{.learning_rate = 0.01};
  Random random(1);
  for (int episode = 0; episode < 6000; ++episode) {
    for (int cell = 0; cell < kCells;) {
      const int action = policy.choose(features_at(cell), random);
      const int next = std::max(0, cell + (action == 2 ? 1 : 0) - (action == 0 ? 1 : 0));
      policy.learn(features_at(cell), action, action == 0 ? 0.5 : 1, features_at(next));
      cell = next;
    }
  }
  for (int cell = 0; cell < kCells; ++cell) {
    EXPECT_GT(policy.chances(features_at(cell))[2], 0.97);
    EXPECT_NEAR(policy.critic.at(cell), (1 - std::pow(0.96, kCells - cell)) / (1 - 0.96), 0.15);
  }
}

TEST(Policy, DrawsActionsByTheirSoftmaxChances) {
  Policy policy;
  policy.actor[3][0] = std::log(4.0);
  Random random(2);
  int count = 0;
  for (int i = 0; i < 10'000; ++i) count += policy.choose({1}, random) == 3 ? 1 : 0;
  EXPECT_NEAR(count, 5000, 150);
}

}  // namespace
}  // namespace wayfield
