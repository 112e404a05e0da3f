#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wayfield {

/// A JSON value, held as its text on one line. No tree is built, as a batch prints millions of numbers.
class Json {
 public:
  Json() = default;
  /// With the fewest digits that read back to the same bits; null unless finite.
  Json(double number);
  template <std::integral Integer>
  Json(Integer number) : text_(std::to_string(number)) {}
  Json(bool flag) : text_(flag ? "true" : "false") {}
  /// Bytes that are not UTF-8 become U+FFFD.
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}

  static Json list(const std::vector<Json>& items);
  /// A list of lists that each hold `width` of the numbers.
  static Json rows(std::span<const double> numbers, std::size_t width);
  static Json object();

  /// Appends a member to an object.
  Json& add(std::string_view key, const Json& value);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

}  // namespace wayfield
