#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/io/file_error.hpp"

namespace wayfield {

struct YamlNode;
class YamlValue;
using YamlReader = std::function<void(const YamlValue&)>;

enum class Presence {
  kOptional,
  kRequired,
  kMisplaced,  ///< Its reader only explains why it is refused, so no message offers it.
};
enum class OtherKeys { kRefuse, kIgnore };

/// One key of a mapping, and what to do with its value.
struct YamlField {
  std::string_view key;
  YamlReader read;
  Presence presence = Presence::kOptional;
};

/// A value in a YAML file. It knows its name and line, so every refusal is a FileError that gives both.
class YamlValue {
 public:
  static constexpr int kMaxMegabytes = 1;

  static YamlValue load(const std::filesystem::path& path);

  /// Such as "lidar.range" or "origin[2]".
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const FilePlace& place() const { return place_; }

  /// One value, and not a list in quotes.
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] double number() const;  ///< Always finite.
  [[nodiscard]] int integer() const;
  [[nodiscard]] bool flag() const;  ///< A boolean, or an integer that is true unless 0.
  /// A list may also stand in quotes, as ROS parameters need for nested ones. No value is an empty list.
  [[nodiscard]] std::vector<YamlValue> items() const;
  /// A list of one number for each of `meanings`, which appear in the refusal.
  [[nodiscard]] std::vector<double> numbers(const std::vector<std::string_view>& meanings) const;

  /// Calls the reader of each field that this mapping has, in the order of `fields`. Keys match whatever
  /// their case and punctuation, and none may be repeated. A reader's InputError gains the value's line.
  void read_fields(const std::vector<YamlField>& fields, OtherKeys other_keys = OtherKeys::kRefuse) const;

  /// Throws "<name> is <value>, but must be <expected>".
  [[noreturn]] void refuse(std::string_view expected) const;

 private:
  struct Found;

  YamlValue(std::shared_ptr<const YamlNode> node, std::string name, FilePlace place);
  void find_fields(const YamlNode& map, const std::vector<YamlField>& fields, Found& found) const;
  [[nodiscard]] std::string child_name(std::string_view key) const;

  std::shared_ptr<const YamlNode> node_;
  std::string name_;
  FilePlace place_;
};

/// Those of `keys` that a file has, to tell its kind. None if it cannot be read, as the reader that is then
/// chosen meets the same fault, and reports it.
std::set<std::string_view> keys_found_in(const std::filesystem::path& path,
                                         const std::vector<std::string_view>& keys);

/// One of the checks in core/error.hpp, or the like.
using NumberRule = void (*)(std::string_view name, double value);

/// Readers that check a number and store it. The second turns degrees into radians.
YamlReader number_into(double& target, NumberRule rule = require_finite);
YamlReader degrees_into(double& radians, NumberRule rule = require_finite);
YamlReader integer_into(int& target, NumberRule rule = require_finite);

}  // namespace wayfield
