#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include "recording/bag_writer.hpp"
#include "recording/recording_test.hpp"
#include "wayfield/io/recording/held_scans.hpp"

namespace wayfield {
namespace {

std::string times(int count, std::string_view part) {
  std::string whole;
  for (int i = 0; i < count; ++i) whole += part;
  return whole;
}

/// A few bytes that unpack to `count` times `part`.
std::string zstd_times(int count, std::string_view part) {
  return times(count, compressed(part, Compression::kZstd));
}

class Limits : public RecordingTest {
 protected:
  /// Of a bag with one scan, once `sql` has changed it.
  [[nodiscard]] std::string refusal_after(const char* sql) const {
    BagWriter bag;
    bag.add_scan({});
    bag.add_odometry(1, ros_pose({}));
    std::filesystem::remove(folder / "a.db3");
    sqlite3* database = nullptr;
    sqlite3_open((folder / "a.db3").c_str(), &database);
    bag.write_rows(database);
    EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK) << sqlite3_errmsg(database);
    sqlite3_close(database);
    return refusal_of([&] { read_all(folder / "a.db3"); });
  }
};

TEST_F(Limits, ASmallFileMayNotUnpackToGigabytes) {
  const std::string start = "\x89MCAP0\r\n\x63" + bytes_of<std::uint64_t>(1'000'000'000);
  EXPECT_THAT(refusal(zstd_times(1, start) + zstd_times(1000, std::string(1'000'000, 'a'))),
              HasSubstr("unpacks to more than 500 MB and more than 1000 times its size"));
}

TEST_F(Limits, AWindowThatIsTooLargeIsNotCalledDamage) {
  // A zstd frame's signature, no flags, and a window of 2^30 bytes.
  EXPECT_THAT(refusal(std::string("\x28\xB5\x2F\xFD\0\xA0", 6) + "abc"),
              HasSubstr("a window of over 128 MB"));
}

TEST_F(Limits, ALogHasOnlySoManyLinesAndScans) {
  EXPECT_THAT(refusal(zstd_times(51, std::string(1'000'000, '\r'))), HasSubstr("at most 50000000 lines"));
  const std::string log = zstd_times(501, times(10'000, "FLASER 0 0 0 0 0 0 0 1 h 1\n"));
  int sweeps = 0;
  EXPECT_THAT(
      refusal_of([&] { read_recording(folder.write("log", log), {}, [&](const Sweep&) { ++sweeps; }); }),
      HasSubstr("at most 5000000 scans"));
  EXPECT_LE(sweeps, 100'000);
}

TEST_F(Limits, NamesAndFrameTreesAreBounded) {
  BagWriter long_topic;
  long_topic.add_scan({.topic = std::string(1001, 'a')});
  EXPECT_THAT(refusal(long_topic.mcap()), HasSubstr("has 1001 bytes, but may have at most 1000"));
  BagWriter long_frame;
  long_frame.add_scan({.frame = std::string(1001, 'a')});
  EXPECT_THAT(refusal(long_frame.mcap()), HasSubstr("has 1001 bytes, but may have at most 1000"));

  BagWriter bag;
  bag.add_scan({.frame = "0"});
  const auto add_parent = [&](int frame) {
    bag.add_transform(1, std::to_string(frame + 1), std::to_string(frame), ros_pose({0.01, 0, 0}));
  };
  for (int frame = 0; frame < 100; ++frame) add_parent(frame);
  EXPECT_TRUE(is_near(read(bag.mcap()).facts.robot_from_laser.position, {1, 0}));
  add_parent(100);
  EXPECT_THAT(refusal(bag.mcap()), HasSubstr("at most 100 frames deep"));
  for (int frame = 101; frame <= 10'000; ++frame) add_parent(frame);
  EXPECT_THAT(refusal(bag.mcap()), HasSubstr("at most 10000 frames"));
}

TEST_F(Limits, ADatabaseRunsNothingOfItsOwn) {
  EXPECT_THAT(
      refusal_after("DROP TABLE topics; CREATE VIEW topics(id, name, type, serialization_format) AS "
                    "WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i FROM r) SELECT i, i, i, i FROM r"),
      HasSubstr("the database is no ROS 2 bag"));
  EXPECT_THAT(refusal_after("DROP TABLE topics; CREATE VIRTUAL TABLE topics USING fts5(id, name, type, "
                            "serialization_format)"),
              HasSubstr("no such module"));
  EXPECT_THAT(
      refusal_after("ALTER TABLE messages DROP data; ALTER TABLE messages ADD data AS (zeroblob(id))"),
      HasSubstr("the column 'data' of messages is a formula"));
  EXPECT_THAT(refusal_after("CREATE TRIGGER t BEFORE UPDATE ON topics BEGIN SELECT RAISE(ABORT, 'ran'); END"),
              HasSubstr("nothing was refused"));
}

TEST_F(Limits, WorkOnADatabaseIsBoundedByItsSize) {
  const std::string rows = "WITH RECURSIVE r(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM r LIMIT 5000) ";
  // With this column in the key's place, each message is searched for from the start.
  EXPECT_THAT(
      refusal_after(("CREATE TABLE copy AS SELECT id AS rowid, topic_id, timestamp, data FROM messages;" +
                     rows +
                     "INSERT INTO copy SELECT i, 2, 1, data FROM r, messages WHERE topic_id = 2;"
                     "DROP TABLE messages; ALTER TABLE copy RENAME TO messages")
                        .c_str()),
      HasSubstr("more work to read than its size explains"));
  // Every row gives a value that is stored once.
  EXPECT_THAT(refusal_after((rows +
                             "INSERT INTO topics SELECT i, i, i, i FROM r; ALTER TABLE topics DROP type;"
                             "ALTER TABLE topics ADD type DEFAULT '" +
                             std::string(10'000, 'a') + "'")
                                .c_str()),
              HasSubstr("more work to read than its size explains"));
}

TEST_F(Limits, ASchemaThatAsksForTooMuchMemoryIsRefused) {
  // The fuzzer made this file.
  EXPECT_THAT(refusal(content_of(WAYFIELD_BAGS "/damaged_schema.db3")),
              HasSubstr("log: the database is damaged"));
}

TEST_F(Limits, TheRowsOfACutDatabaseMayNotSharePages) {
  BagWriter bag;
  bag.add_scan({.ranges = std::vector<float>(10'000, 2)});
  bag.write_db3(folder / "a.db3");
  std::string bytes = content_of(folder / "a.db3");
  constexpr std::size_t kMessagesPage = 2 * std::size_t{4096};
  bytes[31] = 100;                // The number of pages.
  bytes[kMessagesPage + 4] = 10;  // The number of its rows.
  bytes.replace(kMessagesPage + 8, 20, times(10, bytes.substr(kMessagesPage + 8, 2)));
  EXPECT_THAT(refusal(bytes), HasSubstr("its rows share pages"));
}

TEST_F(Limits, NoPipeInABagsFolderIsWaitedOn) {
  const auto refusal_with_pipe = [&](const char* name) {
    const TempFolder bag;
    std::filesystem::copy(WAYFIELD_BAGS "/sqlite", bag.path());
    bag.write("sqlite.db3-wal", "a");
    std::filesystem::remove(bag / name);
    EXPECT_EQ(mkfifo((bag / name).c_str(), 0600), 0);
    return refusal_of([&] { read_all(bag.path()); });
  };
  EXPECT_THAT(refusal_with_pipe("sqlite.db3"), HasSubstr("sqlite.db3: this is a device or a pipe"));
  EXPECT_THAT(refusal_with_pipe("sqlite.db3-journal"), HasSubstr("its -journal is a device or a pipe"));
  EXPECT_THAT(refusal_with_pipe("sqlite.db3-wal"), HasSubstr("nothing was refused"));
  EXPECT_THAT(refusal_with_pipe("metadata.yaml"), HasSubstr("nothing was refused"));
}

TEST_F(Limits, ABagWithMoreScansThanAreHeldGivesThemAll) {
  constexpr std::size_t kBeams = 100'000;
  constexpr int kScans = HeldScans::kMaxBytes / (kBeams * sizeof(float)) + 5;
  BagWriter bag;
  bag.add_scan({.ranges = std::vector<float>(kBeams)});
  const std::string one = bag.mcap();
  const std::size_t start = one.find(std::string("cdr\0\0\0\0\5", 8)) + 7;
  const std::size_t size = 9 + number_at<std::uint64_t>(&one[start + 1], false);
  const Recorded recorded =
      read(zstd_times(1, one.substr(0, start)) + zstd_times(kScans, one.substr(start, size)));
  EXPECT_EQ(recorded.sweeps.size(), kScans);
}

}  // namespace
}  // namespace wayfield
