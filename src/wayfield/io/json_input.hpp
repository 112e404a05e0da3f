#pragma once

#include <nlohmann/json.hpp>

// Each function throws an InputError that names the member and the rule.
namespace wayfield {

enum class JsonComments { kSkip, kRefuse };

nlohmann::json parse_json(std::string_view text, JsonComments comments = JsonComments::kSkip);

/// Null if there is none.
const nlohmann::json& member(const nlohmann::json& object, const char* key);

/// Empty unless it is text.
std::string text_in(const nlohmann::json& object, const char* key);
double number_in(const nlohmann::json& object, const char* key);
bool flag_in(const nlohmann::json& object, const char* key, bool usual);

/// Null counts as an empty list.
const nlohmann::json& as_list(const nlohmann::json& value, std::string_view name);
const nlohmann::json& list_in(const nlohmann::json& object, const char* key);

/// A list that starts with `count` numbers.
std::vector<double> as_numbers(const nlohmann::json& value, std::string_view name, std::size_t count);

}  // namespace wayfield
