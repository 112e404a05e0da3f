#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "wayfield/core/vehicle.hpp"
#include "wayfield/io/json.hpp"
#include "wayfield/report/facts.hpp"

namespace wayfield::cli {

/// The settings of a run, listed once for its summary and its report.
class Settings {
 public:
  void add(const std::string& key, const Json& value) { add(key, value, value.text()); }
  void add_text(const std::string& key, std::string_view text) { add(key, text, std::string(text)); }

  [[nodiscard]] const Json& json() const { return json_; }
  [[nodiscard]] const std::vector<Fact>& facts() const { return facts_; }

 private:
  void add(const std::string& key, const Json& value, std::string shown) {
    json_.add(key, value);
    if (shown != "[]" && shown != "null") facts_.push_back({key, std::move(shown)});
  }

  Json json_ = Json::object();
  std::vector<Fact> facts_;
};

/// Rounded, so that 60 degrees do not come back from radians as 59.99999999999999.
inline double as_typed(double value) { return std::round(value * 1e9) / 1e9; }
inline double typed_degrees(double radians) { return as_typed(to_degrees(radians)); }

template <typename Item, typename Convert>
Json list_json(const std::vector<Item>& items, Convert convert) {
  std::vector<Json> values(items.size());
  std::ranges::transform(items, values.begin(), convert);
  return Json::list(values);
}

/// A line for each.
std::string facts_text(const std::vector<Fact>& facts);

Json paths_json(const std::vector<std::filesystem::path>& paths);

/// As a flag takes it: x, y and degrees.
Json pose_json(const Pose2& pose);

void add_footprint(Settings& settings, const Footprint& footprint);
void add_vehicle(Settings& settings, const GroundVehicle& vehicle);
/// The seed, the threads and the program's version.
void add_common(Settings& settings, const CommonOptions& common);

}  // namespace wayfield::cli
