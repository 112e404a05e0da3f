#include <gmock/gmock.h>

#include "support/refusal.hpp"
#include "survey/flight_checks.hpp"
#include "survey/survey_jobs.hpp"
#include "survey/waypoint_follower.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

double rolling(Vec2 at) { return 400 + 15 * std::sin(at.x / 250) + 10 * std::cos(at.y / 200); }
double cliff(Vec2 at) { return at.x > 300 ? 130 : 100; }

SurveyJob job_over(double (*ground)(Vec2)) {
  SurveyJob job = job_with_landing();
  job.terrain = ground;
  return job;
}

double highest_picture_of(const Survey& survey) {
  return std::ranges::max(survey.sorties.at(0).photos, {}, &Photo::height).height;
}

TEST(Heights, GentleGroundIsFollowedClosely) {
  const Survey survey = sound_survey(job_over(rolling));
  EXPECT_EQ(survey.home_elevation, rolling(survey.home));
  EXPECT_LT(highest_picture_of(survey), 90);
  for (const FlightPoint& row : survey.sorties.at(0).track)
    ASSERT_NEAR(row.ground, rolling(row.position) - rolling(survey.home), 1e-9);
}

TEST(Heights, ItClimbsEarlyForACliffEvenDownwindAndSaysWhatThatCosts) {
  SurveyJob job = job_over(cliff);
  job.angle = 0;
  job.wind = {-7, 0};
  const Survey survey = sound_survey(job);
  EXPECT_GT(highest_picture_of(survey), 108);
  EXPECT_THAT(all_warnings_of(survey), HasSubstr("steeper than the aircraft can follow"));
}

TEST(Heights, TheFlownMissionHoldsItsHeightToo) {
  for (const Autopilot autopilot : {Autopilot::kPx4, Autopilot::kArduPilot}) {
    for (const auto ground : {rolling, cliff}) {
      SurveyJob job = job_over(ground);
      job.autopilot = autopilot;
      job.wind = {-4, 4};
      job.angle = 0.3;
      const Sortie sortie = sound_survey(job).sorties.at(0);
      const Flown flown =
          follow(sortie.items, autopilot, job.aircraft, job.wind, {*job.home, sortie.track[0].heading});
      ASSERT_TRUE(flown.finished);
      for (const FlownState& shot : flown.pictures)
        ASSERT_GT(shot.altitude + ground(*job.home) - ground(shot.position), job.altitude - 5);
    }
  }
}

TEST(Heights, TerrainThatForcesTheCeilingSaysWhereAndByHowMuch) {
  SurveyJob job = job_over(cliff);
  job.altitude = 110;
  const std::string failure = plan_survey(job).failure;
  EXPECT_THAT(failure, testing::ContainsRegex(
                           "(19|2[0-9])\\.[0-9] m above the ceiling of 120 m, [0-9]+ m [a-z-]+ of home"));
  job.ceiling = std::stod(failure.substr(failure.rfind(' ')));
  EXPECT_TRUE(sound_survey(job).ok());
}

TEST(Heights, AFieldFarAboveHomeIsReachedByCircling) {
  SurveyJob job = job_over([](Vec2 at) { return std::clamp(at.y + 150, 0.0, 100.0); });
  job.home = job.landing->position = {-150, -600};
  job.ceiling = 200;
  const Survey survey = sound_survey(job);
  for (const FlightPoint& row : survey.sorties.at(0).track)
    ASSERT_TRUE(row.ground == 0 || row.altitude - row.ground >= 20 - 1e-6);
}

TEST(Heights, ASideSlopeOpensNoGapBetweenPictures) {
  SurveyJob job = job_over([](Vec2 at) { return 0.25 * std::clamp(at.y, 0.0, 400.0); });
  job.spacing.reset();
  job.camera = built_in_camera("ricoh-gr2");
  job.side_overlap = 0.05;
  job.angle = 0;
  job.ceiling = 250;
  const Survey survey = sound_survey(job);
  for (const Photo& photo : survey.sorties.at(0).photos) {
    const double rise =
        *job.terrain(photo.pose.position + Vec2{0, survey.spacing / 2}) - *job.terrain(photo.pose.position);
    ASSERT_GE(job.camera->width_at(photo.height - rise), survey.spacing - 0.1);
  }
  job.side_overlap = 0.2;
  EXPECT_THAT(all_warnings_of(sound_survey(job)), HasSubstr("the side overlap falls to"));
}

TEST(Heights, WithoutAHomeTheMissionIsAboveSeaLevel) {
  SurveyJob job = plain_job();
  job.terrain = rolling;
  const Survey survey = sound_survey(job);
  for (const MissionItem& item : survey.sorties.at(0).items) {
    if (!item.position) continue;
    EXPECT_EQ(item.frame, ItemFrame::kAboveSea);
    EXPECT_NEAR(item.altitude - rolling(*item.position), 84, 5);
  }
}

TEST(Heights, AModelThatEndsAtTheFieldsEdgeIsRefused) {
  SurveyJob job = plain_job();
  job.terrain = [&](Vec2 at) {
    return gap_to(job.area[0].outline, at) < 5 ? std::optional(50.0) : std::nullopt;
  };
  EXPECT_THAT(refusal_of([&] { plan_survey(job); }), HasSubstr("the terrain model does not cover the route"));
  job.home = Vec2{-100, 0};
  EXPECT_THAT(refusal_of([&] { plan_survey(job); }), HasSubstr("no height at home"));
}

}  // namespace
}  // namespace wayfield
