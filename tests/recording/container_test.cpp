#include <fmt/core.h>
#include <sqlite3.h>

#include "recording/bag_writer.hpp"
#include "recording/recording_test.hpp"
#include "wayfield/core/random.hpp"

namespace wayfield {
namespace {

namespace fs = std::filesystem;

using Containers = RecordingTest;

/// make_bags.py wrote these with rosbags.
fs::path written(const fs::path& name) { return WAYFIELD_BAGS / name; }

constexpr std::array kWrittenFiles{"plain.bag",
                                   "bz2.bag",
                                   "lz4.bag",
                                   "sqlite/sqlite.db3",
                                   "sqlite_zstd_file/sqlite_zstd_file.db3.zstd",
                                   "mcap_zstd_chunks/mcap_zstd_chunks.mcap",
                                   "mcap_zstd_file/mcap_zstd_file.mcap.zstd",
                                   "mcap_zstd_messages/mcap_zstd_messages.mcap"};

void expect_written_scan(const Sweep& sweep, int index) {
  EXPECT_NEAR(sweep.time, 1'700'000'000.05 + 0.1 * index, 1e-6);
  ASSERT_EQ(sweep.beams.size(), 7);
  EXPECT_NEAR(distance(sweep.beams[5].end(), sweep.origin), 2.625 + index, 1e-4);
}

void expect_written_drive(const Recorded& bag) {
  ASSERT_EQ(bag.sweeps.size(), 4);
  EXPECT_EQ(bag.facts.scan_topic, "/scan");
  EXPECT_EQ(bag.facts.odometry, "/odom");
  EXPECT_TRUE(bag.facts.upside_down);
  for (int index = 0; index < 4; ++index) {
    const Sweep& sweep = bag.sweeps[index];
    expect_written_scan(sweep, index);
    EXPECT_TRUE(is_near(sweep.beams.at(0).end(), Vec2{0.25, 0} + (2 + index) * direction(1)));
    EXPECT_NEAR(sweep.beams.at(6).delay, 0.07, 1e-6);
    EXPECT_FALSE(sweep.beams.at(6).hit);
    const double heading = 0.025 + 0.05 * index;
    EXPECT_TRUE(
        is_near(sweep.odometry.value().position, {2 * std::sin(heading), 2 - 2 * std::cos(heading)}, 1e-3));
    EXPECT_NEAR(sweep.odometry->heading, heading, 1e-5);
    EXPECT_TRUE(is_near(sweep.velocity.value().position, {1, 0}, 0.02));
    EXPECT_NEAR(sweep.velocity->heading, 0.5, 1e-4);
  }
}

BagWriter scans_from(int first, int count, std::size_t beams = 2) {
  BagWriter bag;
  for (int scan = first; scan < first + count; ++scan) {
    bag.received = scan;
    bag.add_scan({.stamp = bag.received, .ranges = std::vector<float>(beams, 2)});
  }
  return bag;
}

void expect_scans_from_one(const Recorded& bag, std::size_t beams = 2) {
  for (std::size_t i = 0; i < bag.sweeps.size(); ++i) {
    ASSERT_EQ(bag.sweeps[i].time, i + 1);
    ASSERT_EQ(bag.sweeps[i].beams.size(), beams);
  }
}

TEST_F(Containers, AllThatAnotherToolWroteHoldTheSameDrive) {
  std::vector<fs::path> paths{written("sqlite/metadata.yaml")};
  for (const fs::path file : kWrittenFiles) {
    paths.push_back(written(file));
    if (file.has_parent_path()) paths.push_back(written(file.parent_path()));
  }
  for (const fs::path& path : paths) {
    SCOPED_TRACE(path);
    std::vector<double> shares;
    const Recorded bag = read_all(path, {.on_progress = [&](double share) { shares.push_back(share); }});
    expect_written_drive(bag);
    EXPECT_FALSE(bag.facts.cut_off);
    EXPECT_TRUE(std::ranges::is_sorted(shares) && !shares.empty() && shares.back() == 1);

    const Sweep cloud = read_all(path, {.scan_topic = "/points"}).sweeps.at(0);
    ASSERT_EQ(cloud.beams.size(), 1);
    EXPECT_TRUE(is_near(cloud.beams[0].end(), {3.25, 0}));
    EXPECT_EQ(cloud.beams[0].delay, -0.05F);
  }
  EXPECT_EQ(read_all(written("lz4.bag")).facts.format, "ROS 1 bag");
  EXPECT_EQ(read_all(written("sqlite")).facts.format, "ROS 2 bag (SQLite)");
  EXPECT_EQ(read_all(written("mcap_zstd_file")).facts.format, "ROS 2 bag (MCAP)");
}

TEST_F(Containers, ACutAnywhereGivesTheScansBeforeIt) {
  for (const fs::path file : kWrittenFiles) {
    const std::string whole = content_of(written(file));
    for (const std::size_t zeros : {0, 20'000}) {
      std::size_t most = 0;
      for (std::size_t size = 20; size < whole.size(); size += 97) {
        SCOPED_TRACE(fmt::format("{} at {} with {} zeros", file.string(), size, zeros));
        Recorded bag;
        const std::string refused =
            refusal_of([&] { bag = read(whole.substr(0, size) + std::string(zeros, '\0')); });
        if (bag.sweeps.empty()) {
          ASSERT_EQ(most, 0) << refused;
          continue;
        }
        ASSERT_TRUE(bag.facts.cut_off);
        ASSERT_THAT(bag.facts.warnings, Contains(HasSubstr("cut off")));
        if (bag.facts.scan_topic != "/scan") continue;
        ASSERT_GE(bag.sweeps.size(), most);
        most = bag.sweeps.size();
        for (std::size_t index = 0; index < most; ++index) expect_written_scan(bag.sweeps[index], index);
      }
      // So small a file is one zstd block, which is of no use unless it is whole.
      EXPECT_EQ(most, file.extension() == ".zstd" ? 0 : 4) << file;
    }
  }
}

TEST_F(Containers, RandomDamageIsReadOrRefusedByName) {
  Random random(1);
  const auto below = [&](std::size_t end) { return static_cast<std::size_t>(random.uniform() * end); };
  for (const fs::path file : kWrittenFiles) {
    const std::string whole = content_of(written(file));
    for (int trial = 0; trial < 100; ++trial) {
      std::string bytes = whole;
      for (int i = 0; i < 3; ++i) bytes[below(bytes.size())] = static_cast<char>(below(256));
      ASSERT_THAT(refusal(bytes),
                  testing::AnyOf(HasSubstr("nothing was refused"), HasSubstr(folder / "log")));
    }
  }
}

TEST_F(Containers, ARos1BagThatWasNeverClosedIsReadToItsEnd) {
  for (const std::string name : {"plain.bag", "bz2.bag", "lz4.bag"}) {
    SCOPED_TRACE(name);
    std::string bytes = content_of(written(name));
    // As rosbag leaves it: no index, and no length on the last chunk.
    std::size_t length_at = bytes.rfind("op=\x05") - 8;
    length_at += 4 + number_at<std::uint32_t>(&bytes[length_at], false);
    bytes.resize(length_at + 4 + number_at<std::uint32_t>(&bytes[length_at], false));
    bytes.replace(length_at, 4, 4, '\0');
    bytes.replace(bytes.find("index_pos=") + 10, 8, 8, '\0');
    const Recorded bag = read_all(folder.write("run.bag.active", bytes));
    expect_written_drive(bag);
    EXPECT_TRUE(bag.facts.cut_off);
  }
}

TEST_F(Containers, ARos1IndexMayOverstateItsLength) {
  std::string bytes = content_of(written("plain.bag"));
  const std::size_t header_at = bytes.find("op=\x04") - 8;
  bytes[header_at + 4 + number_at<std::uint32_t>(&bytes[header_at], false)] += 8;
  expect_written_drive(read(bytes));
}

TEST_F(Containers, McapMayBeUnchunkedOrInAnyCompressionAndByteOrder) {
  for (const bool big_endian : {false, true}) {
    BagWriter bag;
    bag.big_endian = big_endian;
    bag.add_scan({.stamp = 1.5});
    for (const std::string& bytes : {bag.mcap(), bag.mcap(""), bag.mcap("lz4"), bag.mcap("zstd")}) {
      const Recorded recorded = read(bytes);
      EXPECT_EQ(recorded.sweeps.at(0).time, 1.5);
      EXPECT_TRUE(is_near(recorded.sweeps.at(0).beams.at(1).end(), {0, 3}));
      EXPECT_FALSE(recorded.facts.cut_off);
    }
  }
}

TEST_F(Containers, FalseLengthsAreRefusedWithTheLimit) {
  const auto with = [&](std::string bytes, std::size_t place, const std::string& value) {
    return refusal(bytes.replace(place, value.size(), value));
  };
  const std::string ros1 = content_of(written("plain.bag"));
  EXPECT_THAT(with(ros1, 13, bytes_of(0xFFFFFFFFU)),
              HasSubstr("at byte 13, a header claims 4294967295 bytes, but may have at most 16 MB"));
  EXPECT_THAT(with(ros1, ros1.find("op=\x02") - 8, bytes_of(1'000'000)),
              HasSubstr("runs past the bag's index"));
  EXPECT_THAT(with(ros1, 9, "1.2"), HasSubstr("must be 2.0"));

  const std::string mcap = scans_from(1, 1).mcap();
  EXPECT_THAT(with(mcap, 9, bytes_of(std::uint64_t{1} << 60)), HasSubstr("at most 2000 MB"));
  EXPECT_THAT(with(mcap, 9, bytes_of(std::uint64_t{1} << 30)), HasSubstr("at byte 8 is damaged"));
  EXPECT_THAT(with(mcap, mcap.find(bytes_of(2.0F)) - 4, bytes_of(1 << 30)),
              AllOf(HasSubstr("/scan"), HasSubstr("4294967296 bytes")));
  EXPECT_THAT(refusal(scans_from(1, 1, 100'001).mcap()), HasSubstr("from 0 to 100000"));

  const std::string chunked = scans_from(1, 1).mcap("");
  EXPECT_THAT(with(chunked, chunked.find(bytes_of(2.0F)), bytes_of(3.0F)), HasSubstr("fails its checksum"));
  EXPECT_THAT(refusal(scans_from(1, 1).mcap("brotli")), HasSubstr("must be zstd, lz4 or none"));
}

TEST_F(Containers, SplitFilesAreReadInOrderWithOrWithoutMetadata) {
  std::string metadata = "rosbag2_bagfile_information:\n  relative_file_paths:\n";
  for (int part = 0; part < 12; ++part) {
    folder.write(fmt::format("run_{}.mcap", part), scans_from(1 + 2 * part, 2).mcap());
    metadata += fmt::format("    - run/run_{}.mcap\n", part);
  }
  const Recorded bare = read_all(folder.path());
  expect_scans_from_one(bare);
  EXPECT_EQ(bare.sweeps.size(), 24);
  EXPECT_THAT(bare.facts.warnings, Contains(HasSubstr("no readable metadata.yaml")));

  folder.write("run_12.mcap", "");
  EXPECT_TRUE(read_all(folder.path()).facts.cut_off);
  folder.write("other.mcap", scans_from(99, 1).mcap());
  EXPECT_THAT(refusal_of([&] { read_all(folder.path()); }), HasSubstr("several bags"));

  folder.write("metadata.yaml", metadata);
  EXPECT_FALSE(read_all(folder.path()).facts.cut_off);
  fs::remove(folder / "run_11.mcap");
  const Recorded short_of_one = read_all(folder.path());
  EXPECT_EQ(short_of_one.sweeps.size(), 22);
  EXPECT_THAT(short_of_one.facts.warnings, Contains(HasSubstr("cut off in run_11.mcap")));
}

TEST_F(Containers, AFolderOrBagWithoutScansIsRefused) {
  EXPECT_THAT(refusal_of([&] { read_all(folder.path()); }), HasSubstr("no .db3 or .mcap file"));
  EXPECT_THAT(refusal(BagWriter().mcap()), HasSubstr("no sensor_msgs/LaserScan"));
}

TEST_F(Containers, ALargeDb3GivesAllThatItsFirstPartHolds) {
  // With the larger scans, rows overflow their pages. Both make a tree of three levels.
  for (const std::size_t beams : {360, 2000}) {
    const fs::path path = folder / fmt::format("{}.db3", beams);
    scans_from(1, 1500, beams).write_db3(path);
    const std::string whole = content_of(path);
    for (const bool keeps_size : {false, true}) {
      std::string bytes = whole.substr(0, whole.size() / 5 + 1000);
      if (keeps_size) bytes.resize(whole.size());
      Recorded bag = read(bytes);
      EXPECT_TRUE(bag.facts.cut_off);
      EXPECT_NEAR(bag.sweeps.size(), 300, 5);
      bag.sweeps.resize(295);
      expect_scans_from_one(bag, beams);
    }
  }
}

TEST_F(Containers, ADb3IsReadWithItsWriteAheadLogAndLeftAsItWas) {
  sqlite3* database = nullptr;
  sqlite3_open((folder / "live.db3").c_str(), &database);
  sqlite3_exec(database, "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
  scans_from(1, 50).write_rows(database);
  const std::string main = content_of(folder / "live.db3");
  const std::string log = content_of(folder / "live.db3-wal");
  sqlite3_close(database);

  EXPECT_FALSE(read_all(folder / "live.db3").facts.cut_off);
  EXPECT_THAT(names_in(folder.path()), ElementsAre("live.db3"));

  const fs::path crashed = folder / "50% #1?";
  folder.write(crashed / "run_0.db3", main);
  folder.write(crashed / "run_0.db3-wal", log);
  const Recorded bag = read_all(crashed);
  EXPECT_EQ(bag.sweeps.size(), 50);
  EXPECT_TRUE(bag.facts.cut_off);
  EXPECT_THAT(names_in(crashed), ElementsAre("run_0.db3", "run_0.db3-wal"));
  EXPECT_TRUE(content_of(crashed / "run_0.db3") == main && content_of(crashed / "run_0.db3-wal") == log);
}

}  // namespace
}  // namespace wayfield
