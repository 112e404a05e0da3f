#include "wayfield/io/yaml_file.hpp"

#include <fmt/format.h>

#include <array>
#include <optional>

#include "wayfield/core/geometry.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/io/yaml_tree.hpp"

namespace wayfield {
namespace {

std::string describe(const YamlNode& node) {
  if (node.kind == YamlNode::kText) return in_quotes(node.text);
  if (node.kind == YamlNode::kList) return fmt::format("a list of {}", node.children.size());
  return node.kind == YamlNode::kMap ? "a set of keys" : "empty";
}

/// Whether most letters of the shorter are in the longer, which is then worth offering.
bool are_alike(std::string_view first, std::string_view second) {
  std::array<std::string, 2> names{folded_name(first), folded_name(second)};
  for (std::string& name : names) std::ranges::sort(name);
  std::string shared;
  std::ranges::set_intersection(names[0], names[1], std::back_inserter(shared));
  return 4 * shared.size() >= 3 * std::min(names[0].size(), names[1].size()) &&
         2 * shared.size() >= std::max(names[0].size(), names[1].size());
}

std::string unknown_key_message(std::string_view key, const std::vector<YamlField>& fields) {
  std::vector<std::string_view> keys;
  for (const YamlField& field : fields) {
    if (field.presence != Presence::kMisplaced) keys.push_back(field.key);
  }
  const std::string_view nearest = nearest_name(key, keys);
  return fmt::format("the key {} is unknown; {}", in_quotes(key),
                     are_alike(key, nearest) ? fmt::format("the nearest valid key is '{}'", nearest)
                                             : fmt::format("the valid keys are {}", fmt::join(keys, ", ")));
}

/// YAML takes "mode:raw", and the 5 of "{rate: 7,5}", for keys without values.
void require_no_slip(const std::string& key, const YamlNode& value, const FilePlace& place) {
  if (value.kind != YamlNode::kEmpty) return;
  if (key.find_first_of(":=") != std::string::npos)
    throw FileError(place,
                    in_quotes(key) + " must be of the form 'key: value', with a space after the colon");
  if (to_number(key)) throw FileError(place, in_quotes(key) + " has no key; numbers take a decimal point");
}

}  // namespace

struct YamlValue::Found {
  std::vector<std::optional<YamlValue>> values;  ///< One for each field.
  std::optional<YamlValue> unknown{};            ///< The first.
};

YamlValue::YamlValue(std::shared_ptr<const YamlNode> node, std::string name, FilePlace place)
    : node_(std::move(node)), name_(std::move(name)), place_(std::move(place)) {}

YamlValue YamlValue::load(const std::filesystem::path& path) {
  return {parse_yaml(read_bytes(path, kMaxMegabytes), {path}, kMaxMegabytes * std::size_t{2'000'000}),
          "",
          {path}};
}

std::string YamlValue::child_name(std::string_view key) const {
  return fmt::format("{}{}{}", name_, name_.empty() ? "" : ".", key);
}

void YamlValue::refuse(std::string_view expected) const {
  throw FileError(place_, fmt::format("{} is {}, but must be {}", name_.empty() ? "the content" : name_,
                                      describe(*node_), expected));
}

bool YamlValue::is_text() const {
  return node_->kind == YamlNode::kText && !trimmed(node_->text).starts_with('[');
}

std::string YamlValue::text() const {
  if (node_->kind != YamlNode::kText || trimmed(node_->text).empty()) refuse("text");
  return std::string(trimmed(node_->text));
}

double YamlValue::number() const {
  if (node_->kind != YamlNode::kText) refuse("a number");
  return at_place(place_, [&] { return parse_finite(name_, node_->text); });
}

int YamlValue::integer() const {
  if (node_->kind != YamlNode::kText) refuse("a whole number");
  return at_place(place_, [&] { return parse_integer(name_, node_->text); });
}

bool YamlValue::flag() const {
  const std::string word = lower_case(trimmed(node_->text));
  if (word == "true" || word == "yes" || word == "y" || word == "on") return true;
  if (word == "false" || word == "no" || word == "n" || word == "off") return false;
  if (!to_number(word)) refuse("0, 1, true or false");
  return integer() != 0;
}

bool YamlValue::is_list() const { return node_->kind == YamlNode::kList; }

std::vector<YamlValue> YamlValue::items() const {
  const bool quoted = node_->kind == YamlNode::kText && !is_text();
  const auto list = quoted ? parse_yaml(node_->text, place_, 2 * node_->text.size()) : node_;
  if (list->kind != YamlNode::kList && list->kind != YamlNode::kEmpty) refuse("a list in [ ]");
  std::vector<YamlValue> items;
  items.reserve(list->children.size());
  for (const auto& item : list->children) {
    // The lines of a quoted list count from its quote.
    const int line = quoted ? place_.line : std::max(place_.line, item->line);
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

void YamlValue::find_fields(const YamlNode& map, const std::vector<YamlField>& fields, Found& found) const {
  std::vector<std::string> keys(fields.size());
  std::ranges::transform(fields, keys.begin(), [](const YamlField& field) { return folded_name(field.key); });
  std::vector<std::shared_ptr<const YamlNode>> merged;
  for (std::size_t i = 0; i + 1 < map.children.size(); i += 2) {
    const std::string& key = map.children[i]->text;
    const std::shared_ptr<const YamlNode>& node = map.children[i + 1];
    const FilePlace place{place_.file, map.children[i]->line};
    const std::size_t field = std::ranges::find(keys, folded_name(key)) - keys.begin();
    if (key == "<<") {
      const auto others = node->kind == YamlNode::kList ? node->children : std::vector{node};
      merged.insert(merged.end(), others.begin(), others.end());
    } else if (field == keys.size()) {
      require_no_slip(key, *node, place);
      if (!found.unknown) found.unknown = YamlValue(node, key, place);
    } else if (std::optional<YamlValue>& value = found.values[field]; !value) {
      value = YamlValue(node, child_name(fields[field].key), place);
    } else if (&map == node_.get()) {
      throw FileError(
          place, fmt::format("{} is given twice, here and on line {}", value->name_, value->place_.line));
    }
  }
  // "<<: *other" adds the keys that are not given here.
  for (const auto& other : merged) {
    if (other->kind != YamlNode::kMap)
      throw FileError({place_.file, other->line}, "<< must name a set of keys");
    find_fields(*other, fields, found);
  }
}

void YamlValue::read_fields(const std::vector<YamlField>& fields, OtherKeys other_keys) const {
  if (node_->kind != YamlNode::kMap) refuse("of the form 'key: value'");
  Found found{std::vector<std::optional<YamlValue>>(fields.size())};
  find_fields(*node_, fields, found);
  const std::vector<std::optional<YamlValue>>& values = found.values;
  const std::optional<YamlValue>& unknown = found.unknown;

  // Readers go first, as one may find that the file is of another kind, which explains its other keys.
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (const auto& value = values[i]) at_place(value->place_, [&] { fields[i].read(*value); });
  }
  if (unknown && other_keys == OtherKeys::kRefuse)
    throw FileError(unknown->place_, unknown_key_message(unknown->name_, fields));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!values[i] && fields[i].presence == Presence::kRequired) {
      throw FileError(place_, fmt::format("the key '{}' is missing", child_name(fields[i].key)));
    }
  }
}

std::set<std::string_view> keys_found_in(const std::filesystem::path& path,
                                         const std::vector<std::string_view>& keys) {
  std::set<std::string_view> found;
  std::vector<YamlField> fields;
  fields.reserve(keys.size());
  for (const std::string_view key : keys)
    fields.push_back({key, [&found, key](const YamlValue&) { found.insert(key); }});
  try {
    YamlValue::load(path).read_fields(fields, OtherKeys::kIgnore);
  } catch (const InputError&) {
    return {};
  }
  return found;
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
