#include "wayfield/io/policy_file.hpp"

#include <fmt/format.h>

#include "wayfield/io/input_file.hpp"
#include "wayfield/io/json_input.hpp"
#include "wayfield/io/yaml_file.hpp"

namespace wayfield {
namespace {

constexpr std::string_view kFormat = "wayfield-policy";
/// Weights mean nothing under other features or actions, so a change to either needs a new version.
constexpr int kVersion = 1;
static_assert(Policy::kActions == 5 && Policy::kFeatures == 8);

void require_own_format(const YamlValue& root) {
  bool is_policy = false;
  root.read_fields({{"format", [&](const YamlValue& value) { is_policy = value.text() == kFormat; }}},
                   OtherKeys::kIgnore);
  if (!is_policy) throw InputError(fmt::format(R"(this is not a policy, which has "format": "{}")", kFormat));
}

void require_known_version(const YamlValue& value) {
  if (value.integer() > kVersion) {
    throw InputError(
        fmt::format("this policy has format version {}, which needs a newer Wayfield; this one reads {}",
                    value.integer(), kVersion));
  }
  if (value.integer() != kVersion) value.refuse(std::to_string(kVersion));
}

template <typename Item, std::size_t kSize, typename Read>
void read_list(const YamlValue& value, std::array<Item, kSize>& list, Read read) {
  const std::vector<YamlValue> items = value.items();
  if (items.size() != kSize) value.refuse(fmt::format("a list of {}", kSize));
  std::ranges::transform(items, list.begin(), read);
}

Policy::Features weights_of(const YamlValue& value) {
  Policy::Features weights{};
  read_list(value, weights, &YamlValue::number);
  return weights;
}

std::string weights_json(const Policy::Features& weights) {
  return fmt::format("[{}]", fmt::join(weights, ", "));
}

Policy read_policy(const std::filesystem::path& path) {
  // JSON is YAML too, and that reader knows the line of each value. This one words a fault of syntax better.
  parse_json(read_text(path, YamlValue::kMaxMegabytes), JsonComments::kRefuse);
  const YamlValue root = YamlValue::load(path);
  require_own_format(root);
  Policy policy;
  constexpr Presence kRequired = Presence::kRequired;
  root.read_fields({
      {"format", [](const YamlValue&) {}},
      {"version", require_known_version, kRequired},
      {"learning_rate", number_into(policy.learning_rate), kRequired},
      {"discount", number_into(policy.discount), kRequired},
      {"actor", [&](const YamlValue& value) { read_list(value, policy.actor, weights_of); }, kRequired},
      {"critic", [&](const YamlValue& value) { policy.critic = weights_of(value); }, kRequired},
  });
  policy.validate();
  return policy;
}

}  // namespace

std::string policy_json(const Policy& policy) {
  std::array<std::string, Policy::kActions> rows;
  std::ranges::transform(policy.actor, rows.begin(), weights_json);
  return fmt::format(R"({{
  "format": "{}",
  "version": {},
  "learning_rate": {},
  "discount": {},
  "actor": [
    {}
  ],
  "critic": {}
}}
)",
                     kFormat, kVersion, policy.learning_rate, policy.discount, fmt::join(rows, ",\n    "),
                     weights_json(policy.critic));
}

Policy load_policy(const std::filesystem::path& path) {
  return at_place({path}, [&] { return read_policy(path); });
}

}  // namespace wayfield
