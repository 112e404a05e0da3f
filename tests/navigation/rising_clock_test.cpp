#include "wayfield/navigation/rising_clock.hpp"

#include <gtest/gtest.h>

#include "wayfield/core/random.hpp"

namespace wayfield {
namespace {

struct Reading {
  double time = 0;
  const Scan* scan = nullptr;
};

TEST(RisingClock, TakesNoLeapAfterOneLowReading) {
  RisingClock clock(0.25);
  for (const auto& [reading, expected] : {std::pair{500.0, 500.0}, {0, 500.25}, {500.5, 500.5}, {501, 501}})
    EXPECT_DOUBLE_EQ(clock.restamped(Reading{reading}).time, expected);
}

TEST(RisingClock, CountsAPauseLongAfterAStepBackInFull) {
  RisingClock clock(0.25);
  clock.restamped(Reading{10});
  for (int i = 0; i <= 20; ++i)
    EXPECT_DOUBLE_EQ(clock.restamped(Reading{5 + 0.25 * i}).time, 10.25 + 0.25 * i);
  EXPECT_DOUBLE_EQ(clock.restamped(Reading{30}).time, 35.25);
}

TEST(RisingClock, KeepsTheAgeOfAScanThatWasOnItsWay) {
  RisingClock clock(0.1);
  clock.restamped(Reading{7});
  // The clock loses 0.5 s between the first scan's stamp and its arrival.
  for (const auto& [reading, stamp] : {std::pair{6.6, 7.0}, {6.7, 6.6}}) {
    const Scan scan{.time = stamp, .ranges = {}};
    const Reading steady = clock.restamped(Reading{reading, &scan});
    EXPECT_NEAR(steady.time - steady.scan->time, 0.1, 1e-9);
  }
}

TEST(RisingClock, NeverFalls) {
  Random random(1);
  RisingClock clock(0.1);
  double reading = 1000;
  double last = -kInfinity;
  for (int i = 0; i < 10'000; ++i) {
    reading += random.uniform() < 0.1 ? 10 * (random.uniform() - 0.5) : 0.1;
    const double time = clock.restamped(Reading{reading}).time;
    ASSERT_GT(time, last);
    last = time;
  }
}

}  // namespace
}  // namespace wayfield
