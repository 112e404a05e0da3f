#include <cpl_minixml.h>
#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/gis/gdal.hpp"
#include "wayfield/io/gis/shape_formats.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

// This uses GDAL's XML parser but not its KML drivers, which sort placemarks by folder, and pass over links
// and bad coordinates in silence.
namespace wayfield {
namespace {

constexpr std::ptrdiff_t kMostTags = 5'000'000;  // With attributes; each takes up to 160 bytes.

std::vector<const CPLXMLNode*> elements_in(const CPLXMLNode* first) {
  std::vector<const CPLXMLNode*> elements;
  for (const CPLXMLNode* node = first; node != nullptr; node = node->psNext) {
    if (node->eType == CXT_Element) elements.push_back(node);
  }
  return elements;
}

std::string_view name_of(const CPLXMLNode* element) { return element->pszValue; }

/// Its text, which comments may interrupt.
std::string text_of(const CPLXMLNode* element) {
  std::string text;
  for (const CPLXMLNode* node = element->psChild; node != nullptr; node = node->psNext) {
    if (node->eType == CXT_Text) text.append(node->pszValue).append(" ");
  }
  return text;
}

/// Commas join a place's numbers and blanks part the places, but people put blanks beside commas too.
std::string take_tuple(std::string_view& text) {
  std::string tuple(take_word(text));
  while (!text.empty() && (tuple.ends_with(',') || trimmed(text).starts_with(','))) tuple += take_word(text);
  return tuple;
}

/// Some programs put commas between places too, which makes one tuple of a whole line. Its second place is
/// near its first, and that tells whether they have heights.
std::size_t numbers_per_place(const std::vector<double>& numbers) {
  if (numbers.size() < 5) return numbers.size();
  const auto gap_to = [&](int second) {
    return distance({numbers[0], numbers[1]}, Vec2{numbers[second], numbers[second + 1]});
  };
  return gap_to(2) < gap_to(3) ? 2 : 3;
}

void add_places(std::string_view tuple, Polyline& line) {
  const auto refuse = [&] {
    throw InputError(fmt::format("a place is {}, but must be longitude,latitude or longitude,latitude,height",
                                 in_quotes(tuple)));
  };
  std::vector<double> numbers;
  for (std::string_view rest = tuple; !rest.empty();) {
    const std::string_view field = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(rest.size(), field.size() + 1));
    const std::optional<double> number = to_number(field);
    if (!number) refuse();
    numbers.push_back(number.value_or(0));
    ShapeList::require_corner_count(line.size() + numbers.size() / 3);
  }
  const std::size_t stride = numbers_per_place(numbers);
  const bool has_decimal_commas = numbers.size() > 3 && tuple.find('.') == std::string_view::npos;
  if (has_decimal_commas || stride < 2 || stride > 3 || numbers.size() % stride != 0) refuse();
  for (std::size_t i = 0; i < numbers.size(); i += stride) {
    if (!std::isfinite(numbers[i] + numbers[i + 1])) refuse();
    line.push_back({numbers[i], numbers[i + 1]});
  }
  ShapeList::require_corner_count(line.size());
}

/// One for each <coordinates> within it.
void add_lines(const CPLXMLNode* element, std::vector<Polyline>& lines) {
  if (name_of(element) == "coordinates") {
    lines.emplace_back();
    const std::string text = text_of(element);
    for (std::string_view rest = trimmed(text); !rest.empty();) add_places(take_tuple(rest), lines.back());
  }
  for (const CPLXMLNode* child : elements_in(element->psChild)) add_lines(child, lines);
}

void add_polygon(const CPLXMLNode* polygon, ShapeList& shapes) {
  std::vector<Polygon> outlines;
  std::vector<Polygon> rings;
  for (const CPLXMLNode* boundary : elements_in(polygon->psChild)) {
    add_lines(boundary, name_of(boundary) == "innerBoundaryIs" ? rings : outlines);
  }
  if (outlines.size() != 1 || outlines[0].empty()) {
    throw InputError("a polygon must have one outer boundary, with its coordinates");
  }
  rings.insert(rings.begin(), std::move(outlines[0]));
  shapes.add_polygon(std::move(rings));
}

/// A recorded walk or flight.
void add_track(const CPLXMLNode* track, ShapeList& shapes) {
  Polyline line;
  for (const CPLXMLNode* child : elements_in(track->psChild)) {
    if (name_of(child) != "coord") continue;
    const std::string text = text_of(child);
    std::string tuple;
    for (std::string_view rest = trimmed(text); !rest.empty();) tuple.append(take_tuple(rest)).append(",");
    if (!tuple.empty()) add_places(tuple, line);
  }
  shapes.add_line(std::move(line));
}

void add_geometry(const CPLXMLNode* element, ShapeList& shapes) {
  const std::string_view name = name_of(element);
  if (name == "Polygon") {
    add_polygon(element, shapes);
  } else if (name == "Track") {
    add_track(element, shapes);
  } else if (name == "Point" || name == "LineString" || name == "LinearRing") {
    std::vector<Polyline> lines;
    add_lines(element, lines);
    for (Polyline& line : lines) shapes.add_line(std::move(line));
  } else {
    for (const CPLXMLNode* child : elements_in(element->psChild)) add_geometry(child, shapes);
  }
}

/// Older Google Earth gives the placemarks of an imported layer that layer's own name.
bool is_placemark(const CPLXMLNode* element) {
  constexpr std::array kShapes{"Polygon", "MultiGeometry", "LineString", "LinearRing", "Point"};
  const std::string_view name = name_of(element);
  if (name == "kml" || name == "Document" || name == "Folder") return false;
  return name == "Placemark" ||
         std::ranges::any_of(elements_in(element->psChild), [&](const CPLXMLNode* child) {
           return std::ranges::count(kShapes, name_of(child)) > 0;
         });
}

void require_inner_link(const CPLXMLNode* link, const GisFile& file) {
  const std::string target =
      GDAL_CALL(CPLGetXMLValue, link, "Link.href", GDAL_CALL(CPLGetXMLValue, link, "Url.href", ""));
  if (extension_of(target) == ".kml" && file.is_zipped_with(target)) return;
  throw InputError(fmt::format("it links to {}, but links are not followed: save the shapes themselves",
                               in_quotes(target)));
}

void add_placemarks(const CPLXMLNode* first, const GisFile& file, ShapeList& shapes) {
  for (const CPLXMLNode* element : elements_in(first)) {
    const std::string_view name = name_of(element);
    // A photo's point is where it was taken, and a tour's shapes are changes to others.
    if (name == "PhotoOverlay" || name == "Tour") continue;
    if (name == "NetworkLink") {
      require_inner_link(element, file);
    } else if (is_placemark(element)) {
      shapes.add_feature([&] { add_geometry(element, shapes); });
    } else {
      add_placemarks(element->psChild, file, shapes);
    }
  }
}

/// GDAL cuts a text short, in silence, at an entity that it does not know, such as &nbsp;. So every entity
/// is made plain text, but those for blanks and the ampersand.
std::string with_entities_as_text(std::string_view text) {
  constexpr std::array kKept{"&amp;", "&#9;", "&#10;", "&#13;", "&#32;", "&#x9;", "&#xa;", "&#xd;", "&#x20;"};
  std::string plain;
  for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
    const std::string entity = lower_case(text.substr(at, 6));
    const bool is_kept =
        std::ranges::any_of(kKept, [&](const char* kept) { return entity.starts_with(kept); });
    plain.append(text.substr(0, at + 1)).append(is_kept ? "" : "amp;");
    text.remove_prefix(at + 1);
  }
  return plain.append(text);
}

}  // namespace

void read_kml(std::string_view text, const GisFile& file, ShapeList& shapes) {
  if (std::ranges::count_if(text, [](char c) { return c == '<' || c == '=' || c == '&'; }) > kMostTags)
    throw InputError(fmt::format("a KML file may have {} tags, attributes and entities at most", kMostTags));
  const GdalScope scope;
  const std::unique_ptr<CPLXMLNode, void (*)(CPLXMLNode*)> tree(
      GDAL_CALL(CPLParseXMLString, with_entities_as_text(text).c_str()), GDAL_FUNCTION(CPLDestroyXMLNode));
  if (!tree) refuse_with_gdal_reason("this is not valid XML");
  GDAL_CALL(CPLStripXMLNamespace, tree.get(), nullptr, TRUE);
  constexpr std::array kRoots{"kml", "Document", "Folder", "Placemark"};
  if (std::ranges::none_of(elements_in(tree.get()), [&](const CPLXMLNode* root) {
        return std::ranges::find(kRoots, name_of(root)) != kRoots.end();
      })) {
    throw InputError("this is XML, but not KML");
  }
  add_placemarks(tree.get(), file, shapes);
}

}  // namespace wayfield
