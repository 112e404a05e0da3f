#include <fmt/core.h>
#include <gmock/gmock.h>

#include "report/browser_page.hpp"
#include "support/flown_log.hpp"
#include "wayfield/report/calibration_report.hpp"
#include "wayfield/report/digits.hpp"

namespace wayfield {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A minute at a steady speed, in which the power is measured `surplus` above the model's.
SampledFlight steady_flight(const std::string& name, double speed, double surplus) {
  SampledFlight flight{name};
  const Vec3 velocity{speed, 0, 0};
  flight.samples.assign(120, {.velocity = velocity, .power = power(kFlownAirframe, velocity) + surplus});
  return flight;
}

TEST(CalibrationPage, ComparesTheModelWithEachFlight) {
  const std::vector flights{steady_flight("<b>calm</b>", 0, 0), steady_flight("gusty", 6.5, 100)};
  const Multirotor vehicle{.limits = {.max_speed = 12}, .airframe = kFlownAirframe};
  const PowerFit fit{kFlownAirframe, {{7200, 7200, 7560}, {3600, 3000, 2700}}, 0.15};
  BrowserPage page(
      calibration_report_html({"Logs", vehicle, flights, fit, {"check the payload", "log.csv has a gap"}}));
  EXPECT_THAT(page.text_of("#errors"), AllOf(HasSubstr("+5.0% of 2 Wh"), HasSubstr("-25.0% of 1 Wh")));
  EXPECT_THAT(page.text_of("#results"), HasSubstr("15.0%"));
  EXPECT_THAT(page.text_of("#warnings"), AllOf(HasSubstr("Check the payload"), HasSubstr("log.csv")));
  EXPECT_EQ(page.text_of("#flights b"), "<b>calm</b>");

  const double hover = power(kFlownAirframe, {});
  page.move_to(middle_of(page.box_of("#flights canvas")));
  EXPECT_THAT(page.text_of("#flights output"), HasSubstr(fmt::format("{0:.1f} W, measured {0:.1f}", hover)));
  const char* gusty = "#flights figure:last-child canvas";
  EXPECT_GT(page.box_of(gusty, palette::kRoute).low.y, page.box_of(gusty, palette::kTerrain).low.y + 20);
  const Box bands = page.box_of("#level canvas", palette::kTerrain);
  page.move_to({between(bands.low, bands.high, 6.5 / 12).x, middle_of(bands).y});
  EXPECT_THAT(page.text_of("#level output"), AllOf(HasSubstr("measured 2"), HasSubstr(" at 6.")));
}

TEST(Digits, HaveNoExponent) {
  EXPECT_EQ(significant(1234.5678), "1235");
  EXPECT_EQ(significant(12000, 4), "12000");
  EXPECT_EQ(significant(99.96), "100");
  EXPECT_EQ(significant(-2.5), "-2.5");
  EXPECT_EQ(significant(1.2345e-7), "0.000000123");
  EXPECT_EQ(significant(0), "0");
}

}  // namespace
}  // namespace wayfield
