#include "wayfield/io/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

void append_json_number(std::string& text, double number) {
  if (std::isfinite(number)) {
    append_number(text, number);
  } else {
    text += "null";
  }
}

}  // namespace

Json::Json(double number) {
  text_.clear();
  append_json_number(text_, number);
}

Json::Json(std::string_view text)
    : text_(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json Json::list(const std::vector<Json>& items) {
  Json list;
  list.text_ = "[";
  for (const Json& item : items) list.text_.append(list.text_.size() > 1 ? "," : "").append(item.text_);
  list.text_ += ']';
  return list;
}

Json Json::rows(std::span<const double> numbers, std::size_t width) {
  constexpr std::size_t kUsualLength = 21;
  Json rows;
  std::string& text = rows.text_;
  text = "[";
  text.reserve(kUsualLength * numbers.size());
  for (std::size_t first = 0; first < numbers.size(); first += width) {
    if (first > 0) text += ',';
    for (std::size_t i = 0; i < width; ++i) {
      text += i == 0 ? '[' : ',';
      append_json_number(text, numbers[first + i]);
    }
    text += ']';
  }
  text += ']';
  return rows;
}

Json Json::object() {
  Json object;
  object.text_ = "{}";
  return object;
}

Json& Json::add(std::string_view key, const Json& value) {
  WAYFIELD_ASSERT(text_.back() == '}');
  text_.pop_back();
  text_.reserve(text_.size() + key.size() + value.text_.size() + 5);  // So that a long path is copied once.
  if (text_.size() > 1) text_ += ',';
  text_.append(Json(key).text_).append(":").append(value.text_).append("}");
  return *this;
}

}  // namespace wayfield
