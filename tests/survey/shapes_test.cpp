#include "wayfield/survey/shapes.hpp"

#include <gtest/gtest.h>

namespace wayfield {
namespace {

Region square(double low, double high) { return {{{low, low}, {high, low}, {high, high}, {low, high}}}; }

TEST(Shapes, SetOperationsOnTwoSquares) {
  EXPECT_DOUBLE_EQ(size_of(united({square(0, 10), square(5, 15)})), 175);
  EXPECT_DOUBLE_EQ(size_of(overlap_of({square(0, 10)}, {square(5, 15)})), 25);
  const Area frame = without({square(0, 10)}, {square(2, 4)});
  ASSERT_EQ(frame.size(), 1U);
  EXPECT_EQ(frame[0].holes.size(), 1U);
  EXPECT_DOUBLE_EQ(size_of(frame), 96);
  EXPECT_NEAR(size_of(grown({square(0, 10)}, 1)), 140 + kPi, 0.1);
}

TEST(Shapes, BothLobesOfACrossedOutlineCount) {
  EXPECT_DOUBLE_EQ(size_of(united({{{{0, 0}, {10, 10}, {10, 0}, {0, 10}}}})), 50);
}

}  // namespace
}  // namespace wayfield
