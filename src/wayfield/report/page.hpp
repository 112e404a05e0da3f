#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/core/vec3.hpp"
#include "wayfield/report/facts.hpp"

namespace wayfield {

/// The files in web/ that one kind of page adds to the shell. Scripts share one scope, and run in order.
struct PageParts {
  std::string_view body;
  std::string_view cards{};  ///< What fills "{cards}" in a body that several kinds share.
  std::vector<std::string_view> styles;
  std::vector<std::string_view> scripts;
};

/// One file that needs no other. Scripts get `data` as `pageData`, which must hold a "title" and
/// "settings", and may hold "warnings". It is the only way in for a user's text, so none can become markup.
std::string page_html(const PageParts& parts, const nlohmann::json& data);

/// Lets a page hold an image.
std::string data_url(std::string_view png);

/// More digits would triple the size of a page.
inline double rounded(double value, double steps_in_one = 1e4) {
  return std::round(value * steps_in_one) / steps_in_one;
}
inline Vec2 rounded(Vec2 point, double steps_in_one = 1e4) {
  return {rounded(point.x, steps_in_one), rounded(point.y, steps_in_one)};
}

/// These let the types stand in a page's data: as [x, y], [x, y, z], [low, high] and [name, value].
void to_json(nlohmann::json& json, const Vec2& point);
void to_json(nlohmann::json& json, const Vec3& point);
void to_json(nlohmann::json& json, const Box& box);
void to_json(nlohmann::json& json, const Fact& fact);

}  // namespace wayfield
