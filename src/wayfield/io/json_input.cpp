#include "wayfield/io/json_input.hpp"

#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {

using nlohmann::json;

namespace {

std::string describe(const json& value) {
  if (value.is_null()) return "missing";
  if (value.is_array()) return fmt::format("a list of {}", value.size());
  if (value.is_string()) return "the text " + in_quotes(value.get<std::string>());
  return value.is_object() ? "a set of keys" : value.dump();
}

[[noreturn]] void refuse(std::string_view name, const json& value, std::string_view expected) {
  throw InputError(fmt::format("{} is {}, but must be {}", name, describe(value), expected));
}

/// The tree takes up to 80 bytes for each value, so they are counted before it is built.
void require_within_limits(std::string_view text) {
  constexpr int kDeepest = 200;
  constexpr int kMostValues = 15'000'000;
  static constexpr auto kIsMark = [] {
    std::array<bool, 256> is_mark{};
    for (const unsigned char mark : std::string_view(R"([]{},:/"\)")) is_mark[mark] = true;
    return is_mark;
  }();
  int depth = 0;
  int values = 0;
  bool in_text = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (!kIsMark[static_cast<unsigned char>(letter)]) continue;
    if (letter == '\\') ++i;
    if (letter == '"') in_text = !in_text;
    if (in_text) continue;
    if (letter == '/') {  // A comment's quotes and brackets do not count.
      const bool is_block = text.substr(i).starts_with("/*");
      i = std::min(is_block ? text.find("*/", i + 2) : text.find_first_of("\r\n", i), text.size()) +
          (is_block ? 1 : 0);
    }
    const bool opens = letter == '[' || letter == '{';
    depth += static_cast<int>(opens) - static_cast<int>(letter == ']' || letter == '}');
    values += static_cast<int>(opens || letter == ',' || letter == ':');
    if (depth > kDeepest) throw InputError(fmt::format("JSON may be nested {} deep at most", kDeepest));
  }
  if (values > kMostValues)
    throw InputError(fmt::format("JSON may have {} keys and values at most", kMostValues));
}

}  // namespace

json parse_json(std::string_view text, JsonComments comments) {
  require_within_limits(text);
  try {
    return json::parse(text, nullptr, true, comments == JsonComments::kSkip);
  } catch (const json::exception& error) {
    // Between the library's own code for the error and its echo of the input.
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find("] ") + 2);
    throw InputError(
        fmt::format("this is not valid JSON: {:.200}", reason.substr(0, reason.find("; last read"))));
  }
}

const json& member(const json& object, const char* key) {
  static const json null;
  const auto found = object.find(key);
  return found == object.end() ? null : *found;
}

std::string text_in(const json& object, const char* key) {
  const json& value = member(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

double number_in(const json& object, const char* key) {
  const json& value = member(object, key);
  if (!value.is_number()) refuse(key, value, "a number");
  return value;
}

bool flag_in(const json& object, const char* key, bool usual) {
  const json& value = member(object, key);
  if (value.is_null()) return usual;
  if (!value.is_boolean()) refuse(key, value, "true or false");
  return value;
}

const json& as_list(const json& value, std::string_view name) {
  if (!value.is_null() && !value.is_array()) refuse(name, value, "a list");
  return value;
}

const json& list_in(const json& object, const char* key) { return as_list(member(object, key), key); }

std::vector<double> as_numbers(const json& value, std::string_view name, std::size_t count) {
  if (!value.is_array() || value.size() < count)
    refuse(name, value, fmt::format("a list of {} numbers", count));
  std::vector<double> numbers(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!value[i].is_number()) refuse(fmt::format("a coordinate of {}", name), value[i], "a number");
    numbers[i] = value[i];
  }
  return numbers;
}

}  // namespace wayfield
