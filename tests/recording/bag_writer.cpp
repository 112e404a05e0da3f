#include "recording/bag_writer.hpp"

#include <bzlib.h>
#include <fmt/core.h>
#include <lz4frame.h>
#include <lzma.h>
#include <sqlite3.h>
#include <zlib.h>
#include <zstd.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

class CdrWriter {
 public:
  explicit CdrWriter(bool big_endian) : big_endian_(big_endian) { bytes[1] = big_endian ? 0 : 1; }

  template <typename... Numbers>
  void numbers(Numbers... values) {
    ((bytes.append(-(bytes.size() - 4) % sizeof values, '\0').append(bytes_of(values, big_endian_))), ...);
  }
  void count(std::size_t value) { numbers(static_cast<std::uint32_t>(value)); }
  void text(std::string_view value) {
    count(value.size() + 1);
    bytes.append(value).push_back('\0');
  }
  void header(double stamp, std::string_view frame) {
    const std::int64_t nanoseconds = std::llround(stamp * 1e9);
    count(nanoseconds / 1'000'000'000);
    count(nanoseconds % 1'000'000'000);
    text(frame);
  }
  void stamped_pose(double stamp, std::string_view parent, std::string_view child, const RosPose& pose) {
    header(stamp, parent);
    text(child);
    numbers(pose.position.x, pose.position.y, pose.position.z, pose.x, pose.y, pose.z, pose.w);
  }

  std::string bytes = std::string(4, '\0');

 private:
  bool big_endian_;
};

std::string mcap_text(std::string_view text) { return bytes_of<std::uint32_t>(text.size()).append(text); }

std::string mcap_record(char op, std::initializer_list<std::string> fields) {
  std::string content;
  for (const std::string& field : fields) content += field;
  return std::string(1, op).append(bytes_of<std::uint64_t>(content.size())).append(content);
}

void run_sql(sqlite3* database, const std::string& sql) {
  WAYFIELD_ASSERT(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
}

std::size_t gzip_into(std::string& packed, std::string& plain) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_in = plain.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return stream.total_out;
}

}  // namespace

std::string compressed(std::string_view plain, Compression compression) {
  std::string in(plain);
  std::string out(2 * in.size() + 1000, '\0');
  std::size_t size = 0;
  if (compression == Compression::kGzip) size = gzip_into(out, in);
  if (compression == Compression::kZstd)
    size = ZSTD_compress(out.data(), out.size(), in.data(), in.size(), 1);
  if (compression == Compression::kLz4)
    size = LZ4F_compressFrame(out.data(), out.size(), in.data(), in.size(), nullptr);
  if (compression == Compression::kXz) {
    lzma_easy_buffer_encode(0, LZMA_CHECK_CRC32, nullptr, reinterpret_cast<std::uint8_t*>(in.data()),
                            in.size(), reinterpret_cast<std::uint8_t*>(out.data()), &size, out.size());
  }
  if (compression == Compression::kBzip2) {
    unsigned length = out.size();
    BZ2_bzBuffToBuffCompress(out.data(), &length, in.data(), in.size(), 1, 0, 0);
    size = length;
  }
  return out.substr(0, size);
}

RosPose ros_pose(Vec3 position, double yaw, double pitch, double roll) {
  const auto [cy, sy] = direction(yaw / 2);
  const auto [cp, sp] = direction(pitch / 2);
  const auto [cr, sr] = direction(roll / 2);
  return {position, sr * cp * cy - cr * sp * sy, cr * sp * cy + sr * cp * sy, cr * cp * sy - sr * sp * cy,
          cr * cp * cy + sr * sp * sy};
}

void BagWriter::add_scan(const TestScan& scan) {
  CdrWriter cdr(big_endian);
  cdr.header(scan.stamp, scan.frame);
  cdr.numbers(scan.first_angle, scan.last_angle, scan.angle_step, scan.beam_interval, 0.1F, 0.1F,
              scan.max_range);
  cdr.count(scan.ranges.size());
  for (const float range : scan.ranges) cdr.numbers(range);
  cdr.count(0);
  add(scan.topic, "sensor_msgs/msg/LaserScan", cdr.bytes);
}

void BagWriter::add_cloud(double stamp, const PointCloudBody& cloud, std::string_view frame) {
  CdrWriter cdr(big_endian);
  cdr.header(stamp, frame);
  for (const std::size_t value : {cloud.height, cloud.width, cloud.fields.size()}) cdr.count(value);
  for (const PointField& field : cloud.fields) {
    cdr.text(field.name);
    cdr.numbers(static_cast<std::uint32_t>(field.offset), field.type, 1U);
  }
  cdr.numbers(cloud.big_endian);
  for (const std::size_t value : {cloud.point_step, cloud.row_step, cloud.data.size()}) cdr.count(value);
  cdr.bytes += cloud.data;
  cdr.numbers(false);
  add("/points", "sensor_msgs/msg/PointCloud2", cdr.bytes);
}

void BagWriter::add_odometry(double stamp, const RosPose& pose, std::string_view topic,
                             std::string_view parent, std::string_view child) {
  CdrWriter cdr(big_endian);
  cdr.stamped_pose(stamp, parent, child, pose);
  cdr.bytes.append((36 + 6 + 36) * sizeof(double), '\0');
  add(topic, "nav_msgs/msg/Odometry", cdr.bytes);
}

void BagWriter::add_transform(double stamp, std::string_view parent, std::string_view child,
                              const RosPose& pose, std::string_view topic, std::string_view type) {
  CdrWriter cdr(big_endian);
  cdr.count(1);
  cdr.stamped_pose(stamp, parent, child, pose);
  add(topic, type, cdr.bytes);
}

void BagWriter::add(std::string_view topic, std::string_view type, std::string bytes) {
  const std::pair<std::string, std::string> channel(topic, type);
  const auto id = static_cast<std::uint16_t>(std::ranges::find(channels_, channel) - channels_.begin() + 1);
  if (id > channels_.size()) channels_.push_back(channel);
  messages_.push_back({id, std::llround(received * 1e9), std::move(bytes)});
}

std::string BagWriter::mcap(std::optional<std::string_view> compression) const {
  std::string records;
  for (std::size_t i = 0; i < channels_.size(); ++i) {
    const std::string id = bytes_of<std::uint16_t>(i + 1);
    records += mcap_record(3, {id, mcap_text(channels_[i].second), mcap_text(""), mcap_text("")});
    records += mcap_record(4, {id, id, mcap_text(channels_[i].first), mcap_text("cdr"), bytes_of(0U)});
  }
  for (const auto& [channel, received_ns, bytes] : messages_) {
    records += mcap_record(
        5, {bytes_of(channel), bytes_of(0U), bytes_of(received_ns), bytes_of(received_ns), bytes});
  }
  if (compression) {
    const std::uint32_t crc = crc32_z(0, reinterpret_cast<const Bytef*>(records.data()), records.size());
    const Compression codec = compression == "lz4" ? Compression::kLz4 : Compression::kZstd;
    const std::string stored = compression->empty() ? records : compressed(records, codec);
    records = mcap_record(6, {std::string(16, '\0'), bytes_of<std::uint64_t>(records.size()), bytes_of(crc),
                              mcap_text(*compression), bytes_of<std::uint64_t>(stored.size()), stored});
  }
  return fmt::format("{0}{1}{2}{3}{4}{0}", "\x89MCAP0\r\n",
                     mcap_record(1, {mcap_text("ros2"), mcap_text("")}), records,
                     mcap_record(15, {bytes_of(0U)}), mcap_record(2, {std::string(20, '\0')}));
}

void BagWriter::write_rows(sqlite3* database) const {
  run_sql(database,
          "PRAGMA synchronous = OFF; BEGIN;"
          "CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT, type TEXT, serialization_format TEXT);"
          "CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER, timestamp INTEGER, data BLOB);"
          "CREATE INDEX timestamp_idx ON messages (timestamp ASC);");
  for (const auto& [topic, type] : channels_) {
    run_sql(database, fmt::format("INSERT INTO topics VALUES (NULL, '{}', '{}', 'cdr')", topic, type));
  }
  sqlite3_stmt* insert = nullptr;
  sqlite3_prepare_v2(database, "INSERT INTO messages VALUES (NULL, ?, ?, ?)", -1, &insert, nullptr);
  for (const auto& [channel, received_ns, bytes] : messages_) {
    sqlite3_bind_int(insert, 1, channel);
    sqlite3_bind_int64(insert, 2, received_ns);
    sqlite3_bind_blob64(insert, 3, bytes.data(), bytes.size(), nullptr);
    WAYFIELD_ASSERT(sqlite3_step(insert) == SQLITE_DONE);
    sqlite3_reset(insert);
  }
  sqlite3_finalize(insert);
  run_sql(database, "COMMIT");
}

void BagWriter::write_db3(const std::filesystem::path& path) const {
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  write_rows(database);
  sqlite3_close(database);
}

}  // namespace wayfield
