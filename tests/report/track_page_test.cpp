#include "report/image.hpp"
#include "report/map_page.hpp"
#include "report/test_maps.hpp"
#include "wayfield/core/random.hpp"
#include "wayfield/report/timeline.hpp"
#include "wayfield/report/track_report.hpp"

namespace wayfield {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

/// From (2, 5) to (18, 5) in 32 s. Its odometry has a frame of its own, and drifts left by 0.1 m a second.
class TrackPage : public testing::Test {
 protected:
  TrackPage() {
    for (int scan = 0; scan <= 320; ++scan) {
      const double time = scan / 10.0;
      trajectory.push_back({1e9 + time, {{2 + time / 2, 5}}});
      odometry.emplace_back(Pose2{{-time / 10, time / 2}, kPi / 2});
    }
  }

  /// It is unsure for 2 s, guessing (3, 2), and lost from 30 s on, guessing (15, 2). Its one echo is 3 m to
  /// the left, and its particles are 1 m to the right.
  void localize() {
    SnapshotLog log;
    Snapshot snapshot;
    for (std::size_t scan = 0; scan < trajectory.size(); ++scan) {
      Location location{trajectory[scan].pose, Certainty::kFound, 0.9, 0.05, 1};
      if (scan < 20) location = {{{3, 2}}, Certainty::kUnsure, 0.8, 2, 3};
      if (scan >= 300) location = {{{15, 2}}, Certainty::kLost, 0.1, 4, 0};
      trajectory[scan].pose = locations.emplace_back(location).pose;
      snapshot = snapshot_of(scan, std::vector(500, composed(location.pose, {{0, -1}})),
                             std::vector<Beam>{{0, 3}, {1, -3, 0, false}});
      log.offer(location.certainty, [&] { return snapshot; });
    }
    snapshots = log.ending_with(snapshot);
  }

  [[nodiscard]] TrackReport report() const {
    return {"Run", map, trajectory, odometry, locations, loops, snapshots};
  }

  OccupancyGrid map = two_rooms();
  std::vector<TracePoint> trajectory;
  std::vector<std::optional<Pose2>> odometry;
  std::vector<Location> locations;
  std::vector<Segment> loops;
  std::vector<Snapshot> snapshots;
};

TEST_F(TrackPage, ShowsAMappingRunAgainstItsOdometry) {
  loops = {{{6, 1}, {6, 3}}};
  BrowserPage page(track_report_html(report()));
  EXPECT_THAT(place_of(page, palette::kRoute), IsNear(10, 5, 0.5));
  EXPECT_THAT(place_of(page, palette::kLoop), IsNear(6, 2, 0.1));
  EXPECT_THAT(page.text_of(".legend"), AllOf(HasSubstr("loop closure"), Not(HasSubstr("particles"))));
  EXPECT_EQ(page.text_of("#warnings") + page.text_of("#stretches") + page.text_of("#state"), "");

  slide_to(page, 20);
  EXPECT_EQ(page.text_of("#state-reason"), "At 12.00, 5.00 m, heading 0°");
  EXPECT_EQ(page.text_of(".plot:nth-child(1) output"), "2.00 m");
  EXPECT_EQ(page.text_of(".plot:nth-child(2) output"), "0.0°");
  EXPECT_THAT(place_of(page, palette::kOdometry), IsNear(12.3, 7, 0.2));
  page.click("#odometry");
  EXPECT_ANY_THROW(page.box_of(kMap, palette::kOdometry));
  page.click("#loops");
  EXPECT_ANY_THROW(page.box_of(kMap, palette::kLoop));
}

TEST_F(TrackPage, ShowsAFiltersParticlesAndNeedsNoOdometry) {
  odometry.assign(odometry.size(), std::nullopt);
  snapshots = snapshots_of(std::vector<ParticleFrame>{{100, {{{7, 3}}}}, {200, {{{12, 2}}, {{14, 4}}}}});
  BrowserPage page(track_report_html(report()), 360, 740);
  EXPECT_LE(page.evaluate("document.documentElement.scrollWidth"), 360);
  EXPECT_THAT(page.text_of(".legend") + page.text_of("#plots"), Not(HasSubstr("dometry")));
  slide_to(page, 25);
  EXPECT_EQ(page.text_of("#clock"), "20.0 / 32.0 s");
  EXPECT_THAT(place_of(page, palette::kParticle), IsNear(13, 3, 0.2));
  EXPECT_EQ(page.text_of(".plot output"), "1.414 m");
}

TEST_F(TrackPage, ShowsHowCertainTheLocalizerWas) {
  localize();
  BrowserPage page(track_report_html(report()));
  EXPECT_THAT(page.text_of("#status"), AllOf(HasSubstr("Unsure"), HasSubstr("one of 3 possible places")));
  EXPECT_EQ(page.evaluate("[...$('#timeline').querySelectorAll('i')].map((mark) => mark.title).join()"),
            "Unsure,Lost");

  slide_to(page, 12);
  EXPECT_EQ(page.text_of("#state"), "Found");
  EXPECT_EQ(page.text_of(".plot:nth-child(1) output"), "90%");
  EXPECT_EQ(page.text_of(".plot:nth-child(2) output"), "0.05 m");
  EXPECT_EQ(page.text_of(".plot:nth-child(3) output"), "500");
  EXPECT_THAT(place_of(page, palette::kScan), IsNear(8, 8, 0.1));
  EXPECT_THAT(place_of(page, palette::kParticle), IsNear(8, 4, 0.2));
  EXPECT_THAT(place_of(page, palette::kUnsure), IsNear(3, 2, 0.1));
  EXPECT_THAT(place_of(page, palette::kAlarm), IsNear(15, 2, 0.1));
  EXPECT_THAT(place_of(page, palette::kOdometry), IsNear(8.3, 6, 0.2)) << "It is aligned where first found.";
}

TEST_F(TrackPage, OpensAFailureAtItsEndAndKeepsTheUsersTextAsText) {
  const std::string name = "</script><b id=\"markup\">{data}</b><!-- &amp; '\\ xəritə.bag";
  localize();
  for (Location& location : locations) location.certainty = Certainty::kLost;
  TrackReport failed = report();
  failed.title = failed.outcome = failed.failure = name;
  failed.warnings = {name};
  failed.results = failed.stretches = failed.recording = failed.settings = {{name, name}};
  BrowserPage page(track_report_html(failed));
  EXPECT_EQ(time_shown(page), 32);
  for (const char* selector : {"h1", "#outcome.failed", "#reason", "#results dt", "#stretches dd",
                               "#recording dd", "#settings dd"}) {
    EXPECT_EQ(page.text_of(selector), name);
  }
  EXPECT_EQ(page.evaluate("$('#warnings:not([hidden]) p').textContent"), name);
  EXPECT_EQ(page.evaluate("$('#markup') === null"), true);
}

TEST_F(TrackPage, StaysSmallForALongRunThatFlickers) {
  constexpr std::size_t kScans = 300'000;
  Random random(1);
  const auto anywhere = [&] { return Pose2{{20 * random.uniform(), 10 * random.uniform()}}; };
  std::vector<Pose2> particles(2000);
  std::ranges::generate(particles, anywhere);
  std::vector<Beam> beams(2000);
  for (Beam& beam : beams) beam = {1, static_cast<float>(random.uniform())};
  trajectory.clear();
  odometry.clear();
  SnapshotLog log;
  for (std::size_t scan = 0; scan < kScans; ++scan) {
    locations.push_back({anywhere(), static_cast<Certainty>(scan % 3), random.uniform(), random.uniform()});
    trajectory.push_back({scan / 40.0, locations.back().pose});
    odometry.emplace_back(anywhere());
    log.offer(locations.back().certainty, [&] { return snapshot_of(scan, particles, beams); });
  }
  snapshots = log.ending_with({kScans - 1});
  EXPECT_LT(track_report_html(report()).size(), 5'000'000);
}

TEST_F(TrackPage, HasAPictureOfTheSameThings) {
  localize();
  loops = {{{6, 1}, {6, 3}}};
  const Image image(track_picture_png(report()));
  const Box keep_out = image.box_of(kKeepOutCell);
  const auto place = [&](Colour colour) {
    return Vec2{4.5, 8.5} + (middle_of(image.box_of(colour)) - middle_of(keep_out)) / width_of(keep_out);
  };
  EXPECT_THAT(place(palette::kStart), IsNear(3, 5, 0.05));
  EXPECT_THAT(place(palette::kGoal), IsNear(16.95, 5, 0.05));
  EXPECT_THAT(place(palette::kUnsure), IsNear(3, 2, 0.05));
  EXPECT_THAT(place(palette::kAlarm), IsNear(15, 2, 0.05));
  EXPECT_THAT(place(palette::kLoop), IsNear(6, 2, 0.05));
}

TEST(SnapshotLog, KeepsAllOfAShortSearchInALongRun) {
  SnapshotLog log;
  for (std::size_t scan = 0; scan < 50'000; ++scan) {
    const bool is_lost = scan >= 30'001 && scan <= 30'003;
    log.offer(is_lost ? Certainty::kLost : Certainty::kFound, [&] { return Snapshot{scan}; });
  }
  std::vector<std::size_t> scans;
  for (const Snapshot& snapshot : log.ending_with({49'999})) scans.push_back(snapshot.scan);
  EXPECT_LE(scans.size(), 1000);
  EXPECT_THAT(scans, IsSupersetOf({0, 64, 30'001, 30'002, 30'003, 30'004, 49'984, 49'999}));
  EXPECT_EQ(std::ranges::adjacent_find(scans, std::greater_equal()), scans.end());
}

TEST(Timeline, NeverRunsBackwardAndSkipsLeaps) {
  std::vector<TracePoint> trajectory;
  for (const double stamp : {100.0, 101.0, 100.5, 102.0, 1e9, 1e9 + 1, 7.0, 9.0})
    trajectory.push_back({stamp, {}});
  EXPECT_THAT(elapsed_times(trajectory), ElementsAre(0, 1, 1, 2, 2, 3, 3, 5));
}

TEST(Timeline, ListsTheLongestStretchesInOrder) {
  std::vector<Location> locations;
  for (const char letter : std::string_view("llu..u.uuu"))
    locations.push_back({{}, static_cast<Certainty>(std::string_view(".ul").find(letter))});
  EXPECT_EQ(first_found(locations), 3);
  EXPECT_EQ(stretches_not_found(locations).size(), 4);
  EXPECT_THAT(longest_of(stretches_not_found(locations), 2),
              ElementsAre(FieldsAre(Certainty::kLost, 0, 1), FieldsAre(Certainty::kUnsure, 7, 9)));
}

}  // namespace
}  // namespace wayfield
