#include <gmock/gmock.h>

#include "support/refusal.hpp"
#include "survey/flight_checks.hpp"
#include "survey/survey_jobs.hpp"
#include "wayfield/core/wind.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;
using testing::Not;

double line_length_of(const Survey& survey) {
  double length = 0;
  for (const Sortie& sortie : survey.sorties) {
    for (const Segment& line : sortie.lines) length += distance(line.from, line.to);
  }
  return length;
}

TEST(WholeFlight, WithNoHomeAndNoLeadInTheTrackIsTheCoverageRouteAcrossSorties) {
  SurveyJob job = plain_job();
  job.lead_in = 0;
  job.max_items = 30;
  const Survey survey = sound_survey(job);
  ASSERT_GT(survey.sorties.size(), 1);
  const Coverage coverage = plan_coverage(job.area, {.lead_in = 0}, {.swath = {.spacing = 40}});
  Polyline track;
  std::vector<Vec2> line_ends;
  for (const Sortie& sortie : survey.sorties) {
    EXPECT_TRUE(track.empty() || distance(track.back(), sortie.track[0].position) < 1e-6);
    for (std::size_t i = 0; i < sortie.track.size(); ++i) {
      const FlightPoint& row = sortie.track[i];
      track.push_back(row.position);
      const bool is_inner =
          i > 0 && i + 1 < sortie.track.size() && sortie.track[i - 1].camera && sortie.track[i + 1].camera;
      if (row.camera && !is_inner) line_ends.push_back(row.position);
    }
  }
  EXPECT_NEAR(length_of(track) / length_of(coverage.path), 1, 1e-3);
  ASSERT_EQ(line_ends.size(), 2 * coverage.lines.size());
  for (std::size_t i = 0; i < coverage.lines.size(); ++i) {
    EXPECT_LT(distance(line_ends[2 * i], coverage.lines[i].from), 1e-6);
    EXPECT_LT(distance(line_ends[2 * i + 1], coverage.lines[i].to), 1e-6);
  }
  EXPECT_EQ(track.front(), line_ends.front());
  EXPECT_EQ(track.back(), line_ends.back());
}

TEST(WholeFlight, AHomeAloneInventsNoLanding) {
  SurveyJob job = plain_job();
  job.home = Vec2{-200, 0};
  const Survey survey = sound_survey(job);
  EXPECT_TRUE(survey.survey_only);
  EXPECT_THAT(all_warnings_of(survey), HasSubstr("Survey only"));
  EXPECT_THAT(all_warnings_of(survey), HasSubstr("Flat ground is assumed"));
}

TEST(WholeFlight, SortiesThatNeverLandJoinWithoutACorner) {
  SurveyJob job = plain_job();
  job.home = Vec2{-400, 0};
  job.max_items = 40;
  const std::vector<Sortie> sorties = sound_survey(job).sorties;
  ASSERT_GT(sorties.size(), 2);
  for (std::size_t i = 1; i < sorties.size(); ++i)
    EXPECT_NEAR(wrapped(sorties[i].track.front().heading - sorties[i - 1].track.back().heading), 0, 1e-4);
}

TEST(WholeFlight, AStraightLineTakesFewRows) {
  SurveyJob job = plain_job();
  job.area = {block({0, 0}, {8000, 35})};
  EXPECT_LT(plan_survey(job).sorties.at(0).track.size(), 60);
}

TEST(WholeFlight, GroundThatOnlyTheExportedFenceForbidsCountsAsMissed) {
  SurveyJob job = plain_job();
  job.aircraft = built_in_aircraft("multirotor");
  job.fence = {{block({-500, -500}, {1100, 900}).outline, {block({200, 100}, {400, 300}).outline}}};
  const Survey survey = sound_survey(job);
  EXPECT_TRUE(is_in_any(survey.missed, {300, 200}));
  EXPECT_NEAR(survey.coverage, 1 - size_of(survey.missed) / size_of(job.area), 1e-9);
}

TEST(WholeFlight, EnduranceSplitsTheJobAndAHeadwindCostsSorties) {
  SurveyJob job = job_with_landing();
  job.area = {block({0, 0}, {1500, 1200})};
  const Survey whole = sound_survey(job);
  ASSERT_EQ(whole.sorties.size(), 1);
  job.endurance = 1000;
  const Survey calm = sound_survey(job);
  EXPECT_NEAR(line_length_of(calm), line_length_of(whole), 1e-6);
  ASSERT_GT(calm.sorties.size(), 2);
  EXPECT_GT(calm.sorties[0].duration, 650);
  job.wind = {-13, 0};
  EXPECT_GT(sound_survey(job).sorties.size(), calm.sorties.size());
}

TEST(WholeFlight, TheItemLimitSplitsALargeJobIntoFullMissions) {
  SurveyJob job = job_with_landing();
  job.area = {block({0, 0}, {200, 6000})};
  job.angle = 0;
  const Survey survey = sound_survey(job);
  ASSERT_GT(survey.sorties.size(), 1);
  EXPECT_GT(survey.sorties[0].items.size(), 480);
}

TEST(WholeFlight, ALineTooLongForOneSortieIsCut) {
  SurveyJob job = plain_job();
  job.area = {block({0, 0}, {8000, 35})};
  job.endurance = 250;
  const Survey survey = sound_survey(job);
  EXPECT_EQ(survey.sorties.size(), 3);
  EXPECT_NEAR(line_length_of(survey), 8000, 1e-3);

  job.home = Vec2{4000, -100};
  job.endurance = 700;
  EXPECT_GE(line_length_of(sound_survey(job)), 8000 - 1e-3);
  job.endurance = 400;
  EXPECT_THAT(plan_survey(job).failure, HasSubstr("the endurance less its reserve is 5.3 min"));
}

TEST(WholeFlight, ItSaysWhereAStraightReturnWouldCrossAZone) {
  SurveyJob job = plain_job();
  job.home = Vec2{-800, 200};
  job.no_fly = {block({-450, 180}, {-400, 220})};
  const Survey survey = sound_survey(job);
  const Sortie& sortie = survey.sorties.at(0);
  std::size_t marked = 0;
  for (const Polyline& stretch : sortie.unsafe_returns) marked += stretch.size();
  // The zone's shadow is bounded by the rays through its two near corners.
  const auto shadowed = std::ranges::count_if(sortie.track, [](const FlightPoint& row) {
    return row.position.x > -400 && std::abs(row.position.y - 200) < (row.position.x + 800) * 20 / 350;
  });
  EXPECT_GT(marked, 100);
  EXPECT_NEAR(marked, shadowed, 2);
  EXPECT_THAT(all_warnings_of(survey), HasSubstr("a straight return home would cross"));
}

TEST(WholeFlight, ItWarnsOfWhatAZoneHidesAndOfASmallBuffer) {
  SurveyJob job = plain_job();
  job.no_fly = {block({280, 180}, {320, 220})};
  const std::string usual = all_warnings_of(sound_survey(job));
  EXPECT_THAT(usual, HasSubstr("is in no picture"));
  EXPECT_THAT(usual, Not(HasSubstr("the default")));
  job.buffer = 3;
  EXPECT_THAT(all_warnings_of(sound_survey(job)), HasSubstr("the default"));
}

TEST(WholeFlight, BadJobsAreRefusedByName) {
  const auto refusal = [](const auto& change) {
    SurveyJob job = job_with_landing();
    change(job);
    return refusal_of([&] { plan_survey(job); });
  };
  EXPECT_THAT(refusal([](SurveyJob& job) { job.altitude = 121; }), HasSubstr("--max-altitude"));
  EXPECT_THAT(refusal([](SurveyJob& job) { job.area = {}; }), HasSubstr("the area is empty"));
  EXPECT_THAT(refusal([](SurveyJob& job) { job.wind = {20, 0}; }), HasSubstr("slower than the airspeed"));
  EXPECT_THAT(refusal([](SurveyJob& job) { job.landing->course.reset(); }), HasSubstr("needs its heading"));
  EXPECT_THAT(refusal([](SurveyJob& job) { job.reserve = 1; }), HasSubstr("the reserve"));
  EXPECT_THAT(refusal([](SurveyJob& job) {
                job.no_fly = {block({-200, -250}, {-100, -150})};
              }),
              HasSubstr("home is inside a no-fly zone"));
}

SurveyJob varied_job(std::uint64_t seed) {
  Random random(seed);
  const auto pick = [&](int count) { return static_cast<int>(random.uniform() * count); };
  SurveyJob job{.altitude = 40.0 + pick(60), .spacing = 25.0 + pick(40), .seed = seed};
  job.area = {blob(random, {}, 150, 450, 4 + pick(8))};
  job.aircraft = std::array{Aircraft{}, aircraft_with(18, 40), built_in_aircraft("multirotor")}[pick(3)];
  job.wind = wind_from(2 * kPi * random.uniform(), 0.2 * pick(4) * job.aircraft.airspeed);
  job.autopilot = pick(2) == 0 ? Autopilot::kPx4 : Autopilot::kArduPilot;
  job.turns = pick(4) == 0 ? TurnStyle::kAugmented : TurnStyle::kShortest;
  if (pick(3) == 0) job.lead_in = 20 * pick(2);
  if (pick(2) == 0) job.no_fly = {blob(random, {100, 200}, 20, 80, 5 + pick(80))};
  if (pick(3) == 0) job.fence = {block({-1400, -1200}, {1400, 520})};
  if (pick(3) == 0) job.buffer = 5 * pick(4);
  if (pick(3) > 0) job.home = Vec2{-100, -500};
  if (job.home && pick(3) > 0) job.landing = Gate{*job.home, kPi * pick(2)};
  if (pick(3) == 0) job.max_items = 90;
  if (pick(3) == 0) job.endurance = 1200;
  if (pick(2) == 0)
    job.terrain = [](Vec2 at) { return 300 + 8 * std::sin(at.x / 170) * std::cos(at.y / 230); };
  return job;
}

TEST(WholeFlight, AnyMixOfSettingsGivesASoundFlight) {
  const char* asked = std::getenv("WAYFIELD_SEEDS");
  for (int seed = 0; seed < (asked == nullptr ? 60 : std::atoi(asked)); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    EXPECT_FALSE(sound_survey(varied_job(seed)).sorties.empty());
  }
}

}  // namespace
}  // namespace wayfield
