#include <gmock/gmock.h>

#include "report/image.hpp"
#include "report/map_page.hpp"
#include "report/test_maps.hpp"
#include "wayfield/report/flow_raster.hpp"
#include "wayfield/report/plan_report.hpp"

namespace wayfield {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr Colour kFreeCell = palette::kCells[0];

Path path_through(const Polyline& corners) {
  Path path;
  for (const Vec2 corner : corners) {
    const double along = path.empty() ? 0 : path.back().distance + distance(path.back().position, corner);
    path.push_back({corner, 0, along, 0, 0.5, 2 * along});
  }
  return path;
}

/// Squares of 1 m on two_rooms(), from (1, 1) to (9, 7). The pressure falls along x, nearly all of it at
/// once, and the row from y = 3 to 4 is strong.
FlowPicture flow_in_left_room(const GridFrame& grid) {
  const auto placed = [&](Vec2 metres) { return grid.map_from_grid(metres / grid.resolution()); };
  FlowPicture flow{.streamlines = {{placed({1, 6.5}), placed({9, 6.5})}}, .samples = {placed({6.5, 3.5})}};
  for (int y = 1; y < 7; ++y) {
    for (int x = 1; x < 9; ++x)
      flow.patches.push_back({placed(centre_of({x, y})), 1, std::pow(1e-3, x - 1), y == 3});
  }
  return flow;
}

class FlowReport : public testing::Test {
 protected:
  OccupancyGrid map = two_rooms();
  Planner planner{map, round_vehicle(0.1)};
  PlannedRoute route{{{12, 5}, {18, 5}},
                     {.path = path_through({{12, 5}, {18, 5}}),
                      .alternatives = {path_through({{12, 5}, {15, 1}, {18, 5}})},
                      .flow_pictures = {flow_in_left_room(map.frame())}}};

  [[nodiscard]] PlanReport report() const { return {"", map, planner, {route}}; }
};

Colour colour_at(BrowserPage& page, Vec2 place) {
  const Vec2 pixel = pixel_of(page, place) - page.box_of(kMap).low;
  // From a copy, since Chromium warns of a canvas that is read again and again.
  const nlohmann::json colour = page.evaluate(
      fmt::format("(copy => (copy.drawImage($('{}'), {}, {}), [...copy.getImageData(0, 0, 1, 1).data]))"
                  "(new OffscreenCanvas(1, 1).getContext('2d'))",
                  kMap, -std::floor(pixel.x), -std::floor(pixel.y)));
  return {colour[0], colour[1], colour[2]};
}

int warmth_of(Colour colour) { return colour.red - colour.blue; }

TEST_F(FlowReport, ShowsEachPartUntilItIsSwitchedOff) {
  BrowserPage page(plan_report_html(report()));
  EXPECT_THAT(page.text_of(".legend"),
              AllOf(HasSubstr("pressure"), HasSubstr("strong flow"), HasSubstr("streamline"),
                    HasSubstr("sample"), HasSubstr("other route")));
  EXPECT_GT(warmth_of(colour_at(page, {1.5, 1.5})), 100);
  EXPECT_LT(warmth_of(colour_at(page, {8.5, 1.5})), -50);
  EXPECT_EQ(colour_at(page, {0.5, 1.5}), kFreeCell);
  EXPECT_THAT(place_of(page, palette::kSample), IsNear(6.5, 3.5, 0.1));

  page.click("#pressure");
  EXPECT_EQ(colour_at(page, {1.5, 1.5}), kFreeCell);
  EXPECT_NE(colour_at(page, {1.5, 3.5}), kFreeCell);
  page.click("#region");
  EXPECT_EQ(colour_at(page, {1.5, 3.5}), kFreeCell);
  page.click("#samples");
  EXPECT_EQ(colour_at(page, {6.5, 3.5}), kFreeCell);

  const std::string picture = "$('.map-area canvas').toDataURL()";
  const std::string with_streamlines = page.evaluate(picture);
  page.click("#streamlines");
  EXPECT_TRUE(page.evaluate(picture) != with_streamlines);
  page.click("#streamlines");
  EXPECT_TRUE(page.evaluate(picture) == with_streamlines);
}

TEST_F(FlowReport, LetsAnAlternativeBePicked) {
  BrowserPage page(plan_report_html(report()));
  EXPECT_THAT(page.text_of("#rank-list"), AllOf(HasSubstr("1: 6.00 m"), HasSubstr("2: 10.00 m")));
  EXPECT_THAT(place_of(page, palette::kAlternative), IsNear(15, 3, 0.3));
  page.click(pixel_of(page, {15, 1}));
  EXPECT_THAT(page.text_of("#route-facts"), HasSubstr("10.00 m"));
  page.click("#rank-list option");
  EXPECT_THAT(page.text_of("#route-facts"), HasSubstr("6.00 m"));
  page.click("#alternatives");
  EXPECT_EQ(colour_at(page, {15, 1}), kFreeCell);
}

TEST_F(FlowReport, StepsThroughTheLegs) {
  route.plan.flow_pictures.push_back({.samples = {{15, 8}}});
  BrowserPage page(plan_report_html(report()));
  page.click("#leg");
  EXPECT_EQ(page.text_of("#leg"), "Leg 2 of 2");
  EXPECT_THAT(place_of(page, palette::kSample), IsNear(15, 8, 0.1));
  EXPECT_EQ(colour_at(page, {1.5, 1.5}), kFreeCell);
}

TEST_F(FlowReport, ShowsABatchsFlowOnlyWithItsQuery) {
  PlanReport batch = report();
  batch.routes.push_back({{{12, 8}, {18, 8}}, {.path = path_through({{12, 8}, {18, 8}})}});
  BrowserPage page(plan_report_html(batch));
  EXPECT_THAT(page.text_of("#batch-note"), HasSubstr("flow is drawn for query 1."));
  EXPECT_NE(colour_at(page, {1.5, 1.5}), kFreeCell);
  page.click("#route-list option:nth-child(2)");
  EXPECT_EQ(colour_at(page, {1.5, 1.5}), kFreeCell);
  EXPECT_EQ(page.text_of("#pressure"), "");
  EXPECT_EQ(page.text_of("#ranking"), "");
}

TEST_F(FlowReport, DrawsTheFlowInThePicture) {
  const Image image(plan_picture_png(report()));
  const Box square = image.box_of(kKeepOutCell);
  const auto place_of_pixel = [&](Vec2 pixel) {
    return Vec2{4, 8} + (pixel - square.low) / width_of(square);
  };
  const auto colour_at_place = [&](Vec2 place) {
    const Cell pixel = cell_at(square.low + width_of(square) * (place - Vec2{4, 8}));
    return image.at(pixel.x, image.height - 1 - pixel.y);
  };
  EXPECT_THAT(place_of_pixel(middle_of(image.box_of(palette::kSample))), IsNear(6.5, 3.5, 0.05));
  EXPECT_THAT(place_of_pixel(middle_of(image.box_of(palette::kAlternative))), IsNear(15, 3, 0.3));
  EXPECT_GT(warmth_of(colour_at_place({1.5, 1.5})), 100);
  EXPECT_LT(warmth_of(colour_at_place({8.5, 1.5})), -50);
  EXPECT_NE(colour_at_place({2.5, 3.5}), colour_at_place({2.5, 2.5})) << "The strong flow.";
  EXPECT_NE(colour_at_place({2.5, 6.5}), colour_at_place({2.5, 2.5})) << "The streamline.";
  EXPECT_EQ(colour_at_place({0.5, 1.5}), kFreeCell);
}

TEST(FlowRaster, TellsApartPressuresThatAreAllNearZeroOnARotatedMap) {
  const GridFrame grid(0.1, {{-30, 7}, 0.7});
  const FlowRaster raster(flow_in_left_room(grid).patches, grid);
  EXPECT_EQ(raster.size(), (Cell{160, 120}));
  EXPECT_LT(distance(raster.frame().origin().position, grid.map_from_grid({10, 10})), 1e-9);
  for (int x = 20; x < 160; x += 20) {
    EXPECT_GT(warmth_of(raster.pressure_tint({x - 1, 0})), warmth_of(raster.pressure_tint({x, 0}))) << x;
    EXPECT_EQ(raster.pressure_tint({x, 0}), raster.pressure_tint({x + 19, 119})) << x;
  }
  EXPECT_EQ(raster.region_tint({5, 39}), palette::kWhite);
  EXPECT_EQ(raster.region_tint({5, 40}), palette::kStrongFlow);
  EXPECT_EQ(raster.region_tint({5, 41}), palette::kInStrongFlow);
}

TEST(FlowRaster, KeepsAThinPassageInACoarseImage) {
  std::vector<FlowPicture::Patch> patches{{{50, 50}, 100, 1, false}};
  for (int x = 100; x < 200; ++x) patches.push_back({centre_of({x, 41}), 1, 0, true});
  const FlowRaster raster(patches, GridFrame(), 200);
  EXPECT_EQ(raster.size(), (Cell{20, 10}));
  for (int x = 10; x < 20; ++x) EXPECT_EQ(raster.region_tint({x, 4}), palette::kStrongFlow) << x;
}

TEST_F(FlowReport, StaysSmallWithAMillionPatches) {
  std::vector<FlowPicture::Patch>& patches = route.plan.flow_pictures.front().patches;
  patches.clear();
  for (int y = 0; y < 1000; ++y) {
    for (int x = 0; x < 1000; ++x) {
      patches.push_back({0.4 * centre_of({x, y}), 0.4, std::hypot(x, y), (x + y) % 50 < 10});
    }
  }
  const Cell size = FlowRaster(patches, map.frame()).size();
  EXPECT_LE(size.x * size.y, FlowRaster::kMaxPixels);
  EXPECT_LT(plan_report_html(report()).size(), 1'000'000);
}

}  // namespace
}  // namespace wayfield
