#pragma once

#include <string>
#include <vector>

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
    if (shown != "[]") facts_.push_back({key, std::move(shown)});
  }

  Json json_ = Json::object();
  std::vector<Fact> facts_;
};

}  // namespace wayfield::cli
