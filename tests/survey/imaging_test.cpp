#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "support/real_data.hpp"
#include "support/refusal.hpp"
#include "survey/survey_jobs.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

SurveyJob camera_job(std::string_view camera) {
  return {.area = plain_job().area, .altitude = 100, .camera = built_in_camera(camera)};
}

class RealPlans : public RealDataTest {};

TEST_F(RealPlans, SpacingAndTriggerDistanceAreThoseOfQGroundControl) {
  for (const std::string name : {"tutdata_qgc_survey.plan", "tutdata_qgc_survey30m.plan"}) {
    std::stringstream file;
    file << std::ifstream(data("missions/qgc_plans_gpl/" + name)).rdbuf();
    const std::string text = file.str();
    const auto number = [&](const std::string& key) {
      return std::stod(text.substr(text.find(':', text.find('"' + key + '"')) + 1, 40));
    };
    SurveyJob job = plain_job();
    job.spacing.reset();
    job.altitude = number("DistanceToSurface");
    job.camera = Camera{name, number("SensorWidth") / 1000, number("FocalLength") / 1000,
                        static_cast<int>(number("ImageWidth")), static_cast<int>(number("ImageHeight"))};
    job.side_overlap = number("SideOverlap") / 100;
    job.front_overlap = number("FrontalOverlap") / 100;
    const Survey survey = plan_survey(job);
    EXPECT_NEAR(survey.spacing, number("AdjustedFootprintSide"), 1e-9);
    EXPECT_NEAR(survey.trigger_distance, number("AdjustedFootprintFrontal"), 1e-9);
    EXPECT_NEAR(100 * job.camera->resolution_at(job.altitude), number("ImageDensity"), 1e-9);
  }
}

TEST(Camera, BuiltInOnesAreValidAndOthersAreRefusedWithTheList) {
  for (const std::string& name : built_in_camera_names()) EXPECT_NO_THROW(built_in_camera(name).validate());
  EXPECT_THAT(refusal_of([] { built_in_camera("box"); }), HasSubstr("gopro-hero4"));
  EXPECT_THAT(refusal_of([] { Camera{"", 0.01, 0, 10, 10}.validate(); }), HasSubstr("focal length"));
}

TEST(Imaging, ARateThatHoldsInStillAirIsRefusedDownwindAndTheAdviceWorks) {
  // A picture is 97.9 m long, so one is due every 24.5 m, and the camera takes a second.
  SurveyJob job = camera_job("sony-a6000-16mm");
  job.angle = 0;
  EXPECT_TRUE(plan_survey(job).ok());
  job.wind = {8, 0};
  const std::string refusal = refusal_of([&] { plan_survey(job); });
  EXPECT_THAT(refusal, HasSubstr("28.0 m/s over the ground downwind"));
  EXPECT_THAT(refusal, HasSubstr("front overlap of 71% or less, or an altitude of 115 m or more"));
  job.altitude = 115;
  EXPECT_TRUE(plan_survey(job).ok());
  job.altitude = 100;
  job.front_overlap = 0.71;
  EXPECT_TRUE(plan_survey(job).ok());
}

TEST(Imaging, CrabbedPicturesWithLittleOverlapLeaveNoGap) {
  for (const double overlap : {0.0, 0.2, 0.6}) {
    SurveyJob job = camera_job("ricoh-gr2");
    job.side_overlap = job.front_overlap = overlap;
    job.angle = 0;
    job.wind = {0, 9};
    const std::vector<Photo> photos = plan_survey(job).sorties.at(0).photos;
    int missed = 0;
    for (int i = 0; i < 120 * 80; ++i) {
      const int row = i / 120;
      const Vec2 point{0.1 + 5.04 * (i % 120), 0.1 + 5.06 * row};
      missed += static_cast<int>(std::ranges::none_of(photos, [&](const Photo& photo) {
        const Vec2 seen = rotated(point - photo.pose.position, direction(-photo.pose.heading));
        return std::abs(seen.x) <= job.camera->length_at(photo.height) / 2 &&
               std::abs(seen.y) <= job.camera->width_at(photo.height) / 2;
      }));
    }
    EXPECT_EQ(missed, 0) << overlap;
  }
}

TEST(Imaging, PhotosAreATriggerDistanceApartAlongEachLine) {
  SurveyJob job = plain_job();
  job.angle = 0;
  job.trigger_distance = 35;
  const Sortie sortie = plan_survey(job).sorties.at(0);
  ASSERT_EQ(sortie.lines.size(), 10);
  ASSERT_EQ(sortie.photos.size(), 10 * 18);
  EXPECT_NEAR(distance(sortie.photos[17].pose.position, sortie.lines[0].from), 17 * 35, 1e-6);
  EXPECT_NEAR(distance(sortie.photos[18].pose.position, sortie.lines[1].from), 0, 1e-6);
}

TEST(Imaging, StepsThatLeaveGapsAreRefused) {
  SurveyJob job = camera_job("ricoh-gr2");
  job.spacing = 140;
  EXPECT_THAT(refusal_of([&] { plan_survey(job); }), HasSubstr("a spacing of 140 m leaves gaps"));
  job.spacing.reset();
  job.trigger_distance = 90;
  EXPECT_THAT(refusal_of([&] { plan_survey(job); }), HasSubstr("a trigger distance of 90 m leaves gaps"));
  job.camera.reset();
  EXPECT_THAT(refusal_of([&] { plan_survey(job); }), HasSubstr("a camera or a line spacing"));
}

}  // namespace
}  // namespace wayfield
