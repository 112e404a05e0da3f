#include <fmt/core.h>
#include <lzf.h>

#include "wayfield/io/cloud_file.hpp"
#include "wayfield/io/cloud_values.hpp"
#include "wayfield/io/text_lines.hpp"

namespace wayfield {
namespace {

constexpr int kMaxValuesInField = 100'000;

struct Field {
  int axis = -1;  ///< Of x, y or z.
  bool is_padding = false;
  ValueType type{};
  int count = 1;

  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(type.size) * count; }
};

struct Header {
  std::vector<Field> fields;
  std::size_t points = 0;
  std::string encoding;

  [[nodiscard]] std::size_t point_bytes() const {
    std::size_t sum = 0;
    for (const Field& field : fields) sum += field.bytes();
    return sum;
  }
};

std::vector<Field> parse_fields(std::string_view names) {
  std::vector<Field> fields;
  while (!names.empty()) {
    const std::string name = lower_case(take_word(names));
    fields.push_back({name >= "x" && name <= "z" && name.size() == 1 ? name[0] - 'x' : -1, name == "_"});
  }
  return fields;
}

/// A line that gives the size, type or count of each field.
void describe_fields(const std::string& key, std::string_view words, std::vector<Field>& fields) {
  for (Field& field : fields) {
    const std::string word = lower_case(take_word(words));
    if (word.empty()) throw InputError("the line has fewer values than FIELDS has names");
    if (key == "size") {
      field.type.size = parse_count("SIZE", word, 8);
    } else if (key == "count") {
      field.count = parse_count("COUNT", word, kMaxValuesInField);
    } else if (word == "i" || word == "u") {
      field.type.kind = word == "i" ? ValueType::kSigned : ValueType::kUnsigned;
    } else if (word != "f") {
      throw InputError(fmt::format("TYPE is {}, but must be F, I or U", in_quotes(word)));
    }
  }
  if (!words.empty()) throw InputError("the line has more values than FIELDS has names");
}

void require_coordinates(const std::vector<Field>& fields) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::ranges::count(fields, axis, &Field::axis) != 1)
      throw InputError("FIELDS must name x, y and z, once each");
    const Field& field = *std::ranges::find(fields, axis, &Field::axis);
    const auto [kind, size] = field.type;
    if (field.count == 1 && size > 0 && (kind != ValueType::kFloat || size == 4 || size == 8)) continue;
    throw InputError(fmt::format("{} must be one integer, or one float of 4 or 8 bytes", "xyz"[axis]));
  }
}

Header read_header(Lines& lines) {
  Header header;
  std::optional<int> points;
  double area = 1;
  bool has_width = false;
  while (true) {
    std::string_view line = lines.next();
    if (line.empty()) throw InputError("the file is cut short: it ends before the line 'DATA'");
    const std::string key = lower_case(take_word(line));
    if (key == "fields" || key == "columns") {
      header.fields = parse_fields(line);
    } else if (key == "size" || key == "type" || key == "count") {
      describe_fields(key, line, header.fields);
    } else if (key == "width" || key == "height") {
      area *= parse_count(key, trimmed(line), PointCloud::kMaxPoints);
      has_width = has_width || key == "width";
    } else if (key == "points") {
      points = parse_count("POINTS", trimmed(line), PointCloud::kMaxPoints);
    } else if (key == "data") {
      header.encoding = lower_case(trimmed(line));
      break;
    } else if (!key.starts_with('#') && key != "version" && key != "viewpoint") {
      throw InputError(fmt::format("a PCD header has no key {}", in_quotes(key)));
    }
  }
  require_coordinates(header.fields);
  if (!points) throw InputError("the header lacks POINTS");
  if (has_width && area != *points) {
    throw InputError(fmt::format("POINTS is {}, but WIDTH times HEIGHT is {:.0f}", *points, area));
  }
  header.points = *points;
  return header;
}

std::vector<Vec3> read_ascii(const Header& header, Lines& lines) {
  std::vector<Vec3> points;
  for (std::string_view row = lines.next(); !row.empty(); row = lines.next()) {
    if (points.size() == header.points)
      throw InputError(fmt::format("there are more rows than POINTS, {}", header.points));
    Vec3& point = points.emplace_back();
    for (const Field& field : header.fields) {
      for (int i = 0; i < field.count; ++i) {
        const double value = take_value(row);
        if (field.axis >= 0) point[field.axis] = value;
      }
    }
    if (!row.empty()) throw InputError("the row has more values than the header says");
  }
  if (points.size() == header.points) return points;
  throw InputError(
      fmt::format("the file is cut short: it has {} of {} points", points.size(), header.points));
}

enum class Order { kByPoint, kByField };

std::vector<Vec3> read_binary(const Header& header, std::string_view data, Order order) {
  const std::size_t point_bytes = header.point_bytes();
  if (data.size() / point_bytes < header.points) {
    throw InputError(fmt::format("the file is cut short: it has {} of {} points", data.size() / point_bytes,
                                 header.points));
  }
  std::vector<Vec3> points(header.points);
  std::size_t start = 0;
  for (const Field& field : header.fields) {
    const std::size_t stride = order == Order::kByPoint ? point_bytes : field.bytes();
    for (std::size_t i = 0; field.axis >= 0 && i < points.size(); ++i) {
      points[i][field.axis] = field.type.decode(&data[start + i * stride]);
    }
    start += field.bytes() * (order == Order::kByPoint ? 1 : points.size());
  }
  return points;
}

std::vector<Vec3> read_compressed(Header header, std::string_view data) {
  constexpr ValueType kLength{ValueType::kUnsigned, 4};
  constexpr std::size_t kBestRatio = 88;  // LZF's longest copy is 264 bytes, and takes 3.
  if (data.size() < 8 || static_cast<double>(data.size() - 8) < kLength.decode(data.data())) {
    throw InputError("the file is cut short: it ends inside the compressed points");
  }
  const auto packed = static_cast<unsigned>(kLength.decode(data.data()));
  const auto unpacked = static_cast<unsigned>(kLength.decode(&data[4]));
  if (unpacked > kMaxCloudMegabytes * 1e6) {
    throw InputError(fmt::format("the points unpack to {} bytes, but may have at most {} MB", unpacked,
                                 kMaxCloudMegabytes));
  }
  // PCL leaves padding out of compressed data, even if the header lists it.
  if (unpacked != header.points * header.point_bytes())
    std::erase_if(header.fields, [](const Field& field) { return field.is_padding; });
  if (unpacked == header.points * header.point_bytes() && unpacked <= kBestRatio * packed) {
    std::string bytes(unpacked, '\0');
    if (unpacked == 0 || lzf_decompress(&data[8], packed, bytes.data(), unpacked) == unpacked) {
      return read_binary(header, bytes, Order::kByField);
    }
  }
  throw InputError(
      fmt::format("the file is damaged: its compressed data do not give {} points", header.points));
}

PointCloud read_cloud(Lines& lines) {
  const Header header = read_header(lines);
  if (header.encoding == "ascii") return {read_ascii(header, lines)};
  if (header.encoding == "binary") return {read_binary(header, lines.rest(), Order::kByPoint)};
  if (header.encoding == "binary_compressed") return {read_compressed(header, lines.rest())};
  throw InputError(
      fmt::format("DATA is {}, but must be ascii, binary or binary_compressed", in_quotes(header.encoding)));
}

}  // namespace

PointCloud load_pcd(const std::filesystem::path& path) {
  return read_lines_then_bytes(path, kMaxCloudMegabytes, read_cloud);
}

}  // namespace wayfield
