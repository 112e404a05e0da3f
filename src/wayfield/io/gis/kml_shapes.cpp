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

/// Commas join a place's numbers and spaces part the places, but people put spaces beside commas too.
std::vector<std::string> tuples_in(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' '; }, ' ');
  std::vector<std::string> tuples;
  std::string_view rest = text;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (tuples.empty() || (!tuples.back().ends_with(',') && !word.starts_with(','))) tuples.emplace_back();
    tuples.back() += word;
  }
  return tuples;
}

/// Some programs put a comma after the height too, which makes one tuple of a whole line.
void add_places(std::string tuple, Polyline& line) {
  const std::string typed = in_quotes(tuple);
  const bool has_gap = tuple.starts_with(',') || tuple.find(",,") != std::string::npos;
  std::ranges::replace(tuple, ',', ' ');
  std::vector<std::string_view> numbers;
  for (std::string_view rest = trimmed(tuple); !rest.empty();) numbers.push_back(take_word(rest));
  const bool has_decimal_commas = numbers.size() > 3 && tuple.find('.') == std::string::npos;
  if (has_decimal_commas || has_gap || (numbers.size() != 2 && numbers.size() % 3 != 0)) {
    throw InputError(
        fmt::format("a place is {}, but must be longitude,latitude or longitude,latitude,height", typed));
  }
  for (std::size_t i = 0; i < numbers.size(); i += 3) {
    line.push_back({parse_finite("a longitude", numbers[i]), parse_finite("a latitude", numbers[i + 1])});
  }
}

/// One for each <coordinates> within it.
void add_lines(const CPLXMLNode* element, std::vector<Polyline>& lines) {
  if (name_of(element) == "coordinates") {
    lines.emplace_back();
    for (const std::string& tuple : tuples_in(text_of(element))) add_places(tuple, lines.back());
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
    if (name_of(child) == "coord") add_places(text_of(child), line);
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

void require_inner_link(const CPLXMLNode* link, std::span<const std::string> archive) {
  const std::string target =
      GDAL_CALL(CPLGetXMLValue, link, "Link.href", GDAL_CALL(CPLGetXMLValue, link, "Url.href", ""));
  const std::string ending = fmt::format("/{}", std::filesystem::path(target).lexically_normal().string());
  const auto is_target = [&](const std::string& name) { return name.ends_with(ending); };
  if (extension_of(target) == ".kml" && std::ranges::any_of(archive, is_target)) return;
  throw InputError(fmt::format("it links to {}, but links are not followed: save the shapes themselves",
                               in_quotes(target)));
}

void add_placemarks(const CPLXMLNode* first, std::span<const std::string> archive, ShapeList& shapes) {
  for (const CPLXMLNode* element : elements_in(first)) {
    if (name_of(element) == "Placemark") {
      shapes.add_feature([&] { add_geometry(element, shapes); });
    } else if (name_of(element) == "NetworkLink") {
      require_inner_link(element, archive);
    } else {
      add_placemarks(element->psChild, archive, shapes);
    }
  }
}

}  // namespace

void read_kml(const std::string& text, std::span<const std::string> archive, ShapeList& shapes) {
  const GdalScope scope;
  const std::unique_ptr<CPLXMLNode, void (*)(CPLXMLNode*)> tree(GDAL_CALL(CPLParseXMLString, text.c_str()),
                                                                GDAL_FUNCTION(CPLDestroyXMLNode));
  if (!tree) refuse_with_gdal_reason("this is not valid XML");
  GDAL_CALL(CPLStripXMLNamespace, tree.get(), nullptr, TRUE);
  constexpr std::array kRoots{"kml", "Document", "Folder", "Placemark"};
  if (std::ranges::none_of(elements_in(tree.get()), [&](const CPLXMLNode* root) {
        return std::ranges::find(kRoots, name_of(root)) != kRoots.end();
      })) {
    throw InputError("this is XML, but not KML");
  }
  add_placemarks(tree.get(), archive, shapes);
}

}  // namespace wayfield
