#include <fmt/core.h>

#include <climits>

#include "wayfield/io/cloud_file.hpp"
#include "wayfield/io/cloud_values.hpp"
#include "wayfield/io/text_lines.hpp"

namespace wayfield {
namespace {

constexpr int kMaxTriangles = 50'000'000;

struct Property {
  ValueType type;
  std::optional<ValueType> length_type;  ///< Of a list.
  int axis = -1;                         ///< Of x, y or z.
  bool lists_corners = false;
};

struct Element {
  std::string name;
  int count = 0;
  std::vector<Property> properties{};
};

struct Header {
  std::optional<std::endian> order;  ///< None for text.
  std::vector<Element> elements;
};

ValueType parse_type(std::string_view word) {
  const std::string name = lower_case(word);
  if (name == "float" || name == "float32") return {ValueType::kFloat, 4};
  if (name == "double" || name == "float64") return {ValueType::kFloat, 8};
  const ValueType::Kind kind = name.starts_with('u') ? ValueType::kUnsigned : ValueType::kSigned;
  const std::string width = name.substr(kind == ValueType::kUnsigned ? 1 : 0);
  if (width == "char" || width == "int8") return {kind, 1};
  if (width == "short" || width == "int16") return {kind, 2};
  if (width == "int" || width == "int32") return {kind, 4};
  if (width == "int64") return {kind, 8};
  throw InputError(fmt::format("{} is not a type of PLY, such as float, double or int", in_quotes(word)));
}

Property parse_property(std::string_view line) {
  Property property;
  std::string_view type = take_word(line);
  if (lower_case(type) == "list") {
    property.length_type = parse_type(take_word(line));
    type = take_word(line);
  }
  property.type = parse_type(type);
  const std::string name = lower_case(trimmed(line));
  property.lists_corners = property.length_type && (name == "vertex_indices" || name == "vertex_index");
  if (!property.length_type && (name == "x" || name == "y" || name == "z")) property.axis = name[0] - 'x';
  return property;
}

std::optional<std::endian> parse_format(std::string_view word) {
  const std::string name = lower_case(word);
  if (name == "ascii") return std::nullopt;
  if (name == "binary_little_endian") return std::endian::little;
  if (name == "binary_big_endian") return std::endian::big;
  throw InputError(fmt::format("format is {}, but must be ascii, binary_little_endian or binary_big_endian",
                               in_quotes(word)));
}

/// Refuses surfaces that would be lost.
void require_readable(const Element& element) {
  if (element.count == 0) return;
  if (element.name == "tristrips")
    throw InputError("triangle strips cannot be read; save the mesh with faces");
  if (element.name == "face" && std::ranges::none_of(element.properties, &Property::lists_corners)) {
    throw InputError("a face must have the list vertex_indices");
  }
  for (int axis = 0; axis < 3 && element.name == "vertex"; ++axis) {
    if (std::ranges::count(element.properties, axis, &Property::axis) != 1)
      throw InputError("a vertex must have x, y and z, once each");
  }
}

Header read_header(Lines& lines) {
  if (lower_case(lines.next()) != "ply") throw InputError("a PLY file must begin with the line 'ply'");
  Header header;
  while (true) {
    std::string_view line = lines.next();
    if (line.empty()) throw InputError("the file is cut short: it ends before the line 'end_header'");
    const std::string key = lower_case(take_word(line));
    if (key == "end_header") break;
    if (key == "format") {
      header.order = parse_format(take_word(line));
    } else if (key == "element") {
      const std::string name = lower_case(take_word(line));
      header.elements.push_back(
          {name, parse_count("the element's count", trimmed(line), PointCloud::kMaxPoints)});
    } else if (key == "property" && !header.elements.empty()) {
      header.elements.back().properties.push_back(parse_property(line));
    } else if (key != "comment" && key != "obj_info") {
      throw InputError(fmt::format("a PLY header cannot have {} here", in_quotes(key)));
    }
  }
  if (std::ranges::count(header.elements, "vertex", &Element::name) > 1)
    throw InputError("a PLY file may have only one element 'vertex'");
  std::ranges::for_each(header.elements, require_readable);
  return header;
}

/// The numbers below the header, as text or as bytes.
class Values {
 public:
  Values(Lines& lines, std::optional<std::endian> order)
      : lines_(lines), order_(order), rest_(lines.rest()) {}

  void begin_row() {
    if (!order_) rest_ = lines_.next();
  }
  void end_row() const {
    if (!order_ && !rest_.empty()) throw InputError("the row has more values than the header says");
  }

  double take(ValueType type) {
    if (order_ ? std::ssize(rest_) < type.size : rest_.empty() && lines_.rest().empty()) {
      throw InputError("the file is cut short: it holds less than its header says");
    }
    if (!order_) return take_value(rest_);
    const double value = type.decode(rest_.data(), *order_);
    rest_.remove_prefix(type.size);
    return value;
  }

  int take_index(ValueType type) {
    const double value = take(type);
    if (value >= 0 && value <= INT_MAX && value == std::floor(value)) return static_cast<int>(value);
    throw InputError(
        fmt::format("a list's length or a vertex's number is {}, but must be whole, and 0 or more", value));
  }

 private:
  Lines& lines_;
  std::optional<std::endian> order_;
  std::string_view rest_;
};

/// A fan of triangles covers any flat polygon.
void read_face(Values& values, ValueType type, int corners, PointCloud& cloud) {
  if (std::ssize(cloud.triangles) + corners - 2 > kMaxTriangles)
    throw InputError(fmt::format("a mesh may have at most {} triangles", kMaxTriangles));
  std::array<int, 3> triangle{};
  for (int i = 0; i < corners; ++i) {
    triangle[1] = triangle[2];
    triangle[2] = values.take_index(type);
    if (i == 0) triangle[0] = triangle[2];
    if (i >= 2) cloud.triangles.push_back(triangle);
  }
}

void read_row(const Element& element, Values& values, PointCloud& cloud) {
  values.begin_row();
  Vec3 point;
  for (const Property& property : element.properties) {
    const int length = property.length_type ? values.take_index(*property.length_type) : 1;
    if (property.lists_corners && element.name == "face") {
      read_face(values, property.type, length, cloud);
    } else if (property.axis >= 0) {
      point[property.axis] = values.take(property.type);
    } else {
      for (int i = 0; i < length; ++i) values.take(property.type);
    }
  }
  values.end_row();
  if (element.name == "vertex") cloud.points.push_back(point);
}

PointCloud read_cloud(Lines& lines) {
  const Header header = read_header(lines);
  Values values(lines, header.order);
  PointCloud cloud;
  for (const Element& element : header.elements) {
    // Growing takes three times the memory. No vertex has fewer than three bytes.
    if (element.name == "vertex")
      cloud.points.reserve(std::min<std::size_t>(element.count, lines.rest().size() / 3));
    for (int i = 0; i < element.count && !element.properties.empty(); ++i) read_row(element, values, cloud);
  }
  if (!header.order && !lines.next().empty()) throw InputError("there are more rows than the header says");
  return cloud;
}

}  // namespace

PointCloud load_ply(const std::filesystem::path& path) {
  return read_lines_then_bytes(path, kMaxCloudMegabytes, read_cloud);
}

}  // namespace wayfield
