#include "wayfield/planning/dubins.hpp"

#include <gtest/gtest.h>

#include <set>

#include "wayfield/core/random.hpp"

namespace wayfield {
namespace {

DubinsQuery random_query(Random& random, double most_drift) {
  const auto pose = [&] {
    return Pose2{{300 * random.uniform(), 300 * random.uniform()}, 2 * kPi * random.uniform()};
  };
  return {pose(), pose(), 20 + 60 * random.uniform(),
          most_drift * random.uniform() * direction(7 * random.uniform())};
}

/// In small steps, with none of the closed forms.
Pose2 integrated(const DubinsPath& path, const DubinsQuery& query) {
  constexpr int kSteps = 500;
  Pose2 pose = query.from;
  const std::string_view letters = to_string(path.word);
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const double step = path.lengths.at(i) / kSteps;
    const double turn = step / query.radius * ((letters[i] == 'L' ? 1 : 0) - (letters[i] == 'R' ? 1 : 0));
    for (int k = 0; k < kSteps; ++k) {
      pose = {pose.position + step * (direction(pose.heading + turn / 2) + query.drift), pose.heading + turn};
    }
  }
  return pose;
}

TEST(Dubins, AllTenWordsReachTheGoalInStillAirAndInWind) {
  Random random(1);
  for (const double drift : {0.0, 0.9}) {
    std::set<int> found;
    for (int i = 0; i < 200; ++i) {
      const DubinsQuery query = random_query(random, drift);
      for (int word = 0; word < 10; ++word) {
        const auto path = dubins_path(static_cast<DubinsWord>(word), query);
        if (!path) continue;
        found.insert(word);
        const Pose2 end = integrated(*path, query);
        ASSERT_LT(distance(end.position, query.to.position), 0.01) << to_string(path->word);
        ASSERT_NEAR(wrapped(end.heading - query.to.heading), 0, 1e-5);
        ASSERT_LT(distance(flown(*path, query, 20).back().end().position, query.to.position), 1e-3);
        ASSERT_GE(std::ranges::min(path->lengths), 0);
      }
    }
    EXPECT_EQ(found.size(), 10U);
  }
}

TEST(Dubins, TurnsBackHaveTheirClosedForms) {
  const auto turn = [](double gap) { return shortest_dubins({{}, {{0, gap}, kPi}, 40}); };
  EXPECT_NEAR(turn(80).length(), 40 * kPi, 1e-6);
  EXPECT_NEAR(turn(200).length(), 40 * kPi + 120, 1e-6);
  EXPECT_NEAR(turn(30).length(), 40 * (kPi + 4 * std::acos(110.0 / 160)), 1e-6);
  EXPECT_EQ(turn(30).word, DubinsWord::kRlr);
}

TEST(Dubins, AGoalStraightAheadTakesNoLoop) {
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    DubinsQuery query = random_query(random, i % 2 * 0.8);
    const double length = i % 5 * 37.0;
    query.to = {query.from.position + length * (direction(query.from.heading) + query.drift),
                query.from.heading};
    ASSERT_NEAR(shortest_dubins(query).length(), length, 1e-3);
  }
}

TEST(Dubins, RandomFlightsInWindArriveNoSooner) {
  Random random(3);
  int slower = 0;
  for (int i = 0; i < 3000; ++i) {
    DubinsQuery query = random_query(random, 0.6);
    DubinsPath flight{kClassicWords.at(i % 6)};
    for (int piece = 0; piece < 3; ++piece) flight.lengths.at(piece) = 4 * query.radius * random.uniform();
    query.to = flown(flight, query, 20).back().end();
    slower += shortest_dubins(query).length() > flight.length() + 1e-3 ? 1 : 0;
  }
  // The search in wind can step over a word that exists for only a moment.
  EXPECT_LE(slower, 15);
}

TEST(Dubins, AugmentedPathsKeepTheirRule) {
  Random random(4);
  std::set<DubinsWord> used;
  for (int i = 0; i < 2000; ++i) {
    const DubinsQuery query = random_query(random, 0);
    const DubinsPath shortest = shortest_dubins(query);
    const DubinsPath augmented = augmented_dubins(query);
    used.insert(augmented.word);
    ASSERT_GE(augmented.length(), shortest.length() - 1e-4);
    ASSERT_LE(augmented.length(), 1.2 * shortest.length() + 1e-4);
    ASSERT_TRUE(shortest.word > DubinsWord::kRsr || augmented.word == shortest.word);
  }
  for (const DubinsWord word : {DubinsWord::kSlr, DubinsWord::kSrl, DubinsWord::kRlslr, DubinsWord::kLrsrl}) {
    EXPECT_TRUE(used.contains(word)) << to_string(word);
  }
}

}  // namespace
}  // namespace wayfield
