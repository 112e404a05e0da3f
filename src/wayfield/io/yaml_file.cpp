#include "wayfield/io/yaml_file.hpp"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <optional>

#include "wayfield/core/geometry.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

/// `place` has a line if `text` is a quoted value within the file.
YAML::Node parse(const std::string& text, const FilePlace& place) {
  const auto place_of = [&](const YAML::Exception& error) {
    return place.line > 0 ? place : FilePlace{place.file, error.mark.line + 1};
  };
  try {
    return YAML::Load(text);
  } catch (const YAML::DeepRecursion& error) {
    throw FileError(place_of(error), fmt::format("values must be nested less than {} deep", error.depth()));
  } catch (const YAML::Exception& error) {
    // Text that is pasted from a web page has these, and nothing shows them.
    const bool has_no_break_space = text.find("\xC2\xA0") != std::string::npos;
    throw FileError(
        place_of(error),
        fmt::format("this is not valid YAML: {}{}", in_quotes(error.msg),
                    has_no_break_space ? "; the file has no-break spaces, which must be plain ones" : ""));
  }
}

/// yaml-cpp would drop a second document in silence, and with it perhaps a vehicle's clearance.
void require_one_document(std::string_view text, const std::filesystem::path& path) {
  bool has_content = false;
  int divider = 0;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.starts_with("---") || line.starts_with("...")) {
      if (has_content) divider = number;
    } else if (line.substr(0, line.find('#')).find(':') != std::string_view::npos) {
      if (divider > 0)
        throw FileError({path, divider}, "a second YAML document begins, but there may be only one");
      has_content = true;
    }
  }
}

std::string describe(const YAML::Node& node) {
  if (node.IsScalar()) return in_quotes(node.Scalar());
  if (node.IsSequence()) return fmt::format("a list of {}", node.size());
  return node.IsMap() ? "a set of keys" : "empty";
}

std::string unknown_key_message(std::string_view key, const std::vector<YamlField>& fields) {
  std::vector<std::string_view> keys(fields.size());
  std::ranges::transform(fields, keys.begin(), &YamlField::key);
  return fmt::format("the key {} is unknown; the nearest valid key is '{}'", in_quotes(key),
                     nearest_name(key, keys));
}

}  // namespace

YamlValue::YamlValue(const YAML::Node& node, std::string name, FilePlace place)
    : node_(std::make_shared<YAML::Node>(node)), name_(std::move(name)), place_(std::move(place)) {}

YamlValue YamlValue::load(const std::filesystem::path& path) {
  const std::string text = read_bytes(path, kMaxMegabytes);
  const YAML::Node root = parse(text, {path});
  require_one_document(text, path);
  return {root, "", {path}};
}

std::string YamlValue::child_name(std::string_view key) const {
  return fmt::format("{}{}{}", name_, name_.empty() ? "" : ".", key);
}

void YamlValue::refuse(std::string_view expected) const {
  throw FileError(place_, fmt::format("{} is {}, but must be {}", name_.empty() ? "the content" : name_,
                                      describe(*node_), expected));
}

bool YamlValue::is_text() const { return node_->IsScalar() && !trimmed(node_->Scalar()).starts_with('['); }

std::string YamlValue::text() const {
  if (!node_->IsScalar() || trimmed(node_->Scalar()).empty()) refuse("text");
  return std::string(trimmed(node_->Scalar()));
}

double YamlValue::number() const {
  if (!node_->IsScalar()) refuse("a number");
  return at_place(place_, [&] { return parse_finite(name_, node_->Scalar()); });
}

int YamlValue::integer() const {
  if (!node_->IsScalar()) refuse("a whole number");
  return at_place(place_, [&] { return parse_integer(name_, node_->Scalar()); });
}

bool YamlValue::flag() const {
  if (bool value = false; YAML::convert<bool>::decode(*node_, value)) return value;
  if (!node_->IsScalar() || !to_number(node_->Scalar())) refuse("0, 1, true or false");
  return integer() != 0;
}

bool YamlValue::is_list() const { return node_->IsSequence(); }

std::vector<YamlValue> YamlValue::items() const {
  const bool quoted = node_->IsScalar() && !is_text();
  const YAML::Node list = quoted ? parse(node_->Scalar(), place_) : *node_;
  if (!list.IsSequence()) refuse("a list in [ ]");
  std::vector<YamlValue> items;
  for (const YAML::Node& item : list) {
    // The lines of a quoted list count from its quote.
    const int line = quoted ? place_.line : std::max(place_.line, item.Mark().line + 1);
    items.push_back({item, fmt::format("{}[{}]", name_, items.size()), {place_.file, line}});
  }
  return items;
}

std::vector<double> YamlValue::numbers(const std::vector<std::string_view>& meanings) const {
  const std::vector<YamlValue> list = items();
  if (list.size() != meanings.size()) {
    refuse(fmt::format("[{}]{}", fmt::join(meanings, ", "),
                       list.size() > meanings.size() ? ", with decimal points" : ""));
  }
  std::vector<double> values(list.size());
  std::ranges::transform(list, values.begin(), &YamlValue::number);
  return values;
}

void YamlValue::read_fields(const std::vector<YamlField>& fields, OtherKeys other_keys) const {
  if (!node_->IsMap()) refuse("of the form 'key: value'");
  std::vector<std::optional<YamlValue>> values(fields.size());
  std::optional<YamlValue> unknown;
  for (const auto& entry : *node_) {
    const std::string& key = entry.first.Scalar();
    const FilePlace place{place_.file, entry.first.Mark().line + 1};
    const auto field =
        std::ranges::find(fields, folded_name(key), [](const YamlField& f) { return folded_name(f.key); });
    if (field == fields.end()) {
      if (!unknown && other_keys == OtherKeys::kRefuse) unknown = YamlValue(entry.second, key, place);
      continue;
    }
    std::optional<YamlValue>& value = values[field - fields.begin()];
    if (value) {
      throw FileError(
          place, fmt::format("{} is given twice, here and on line {}", value->name_, value->place_.line));
    }
    value = YamlValue(entry.second, child_name(field->key), place);
  }

  // Readers go first, as one may find that the file is of another kind, which explains its other keys.
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (const auto& value = values[i]) at_place(value->place_, [&] { fields[i].read(*value); });
  }
  if (unknown) throw FileError(unknown->place_, unknown_key_message(unknown->name_, fields));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!values[i] && fields[i].presence == Presence::kRequired) {
      throw FileError(place_, fmt::format("the key '{}' is missing", child_name(fields[i].key)));
    }
  }
}

YamlReader number_into(double& target, NumberRule rule) {
  return [&target, rule](const YamlValue& value) {
    target = value.number();
    rule(value.name(), target);
  };
}

YamlReader degrees_into(double& radians, NumberRule rule) {
  return [&radians, rule](const YamlValue& value) {
    number_into(radians, rule)(value);
    radians = to_radians(radians);
  };
}

YamlReader integer_into(int& target, NumberRule rule) {
  return [&target, rule](const YamlValue& value) {
    target = value.integer();
    rule(value.name(), target);
  };
}

}  // namespace wayfield
