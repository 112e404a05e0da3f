#pragma once

#include <string>
#include <vector>

#include "report/chromium.hpp"
#include "wayfield/core/geometry.hpp"
#include "wayfield/report/palette.hpp"

namespace wayfield {

/// A page opened from a file, and used as a person would. Places are pixels from the window's top left.
/// The test fails if the page logs anything, throws or asks for another resource.
class BrowserPage {
 public:
  explicit BrowserPage(const std::string& html, int width = 1200, int height = 800);

  /// The value of a JavaScript expression, once the page has drawn. `$` is document.querySelector.
  nlohmann::json evaluate(const std::string& expression);
  /// What a reader sees in an element: nothing if it is hidden.
  std::string text_of(const std::string& selector);
  Box box_of(const std::string& selector);
  /// Around the pixels of just this colour on a canvas. Throws if there are none.
  Box box_of(const std::string& canvas_selector, Colour colour);

  void move_to(Vec2 place);
  void drag(Vec2 from, Vec2 to);
  void click(Vec2 place) { drag(place, place); }
  void click(const std::string& selector);
  void turn_wheel(Vec2 place, double pixels);
  /// Puts a finger on each of `from`, slides them to `to`, and lifts them.
  void slide_fingers(const std::vector<Vec2>& from, const std::vector<Vec2>& to);
  std::string clipboard();

 private:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
  void mouse(const std::string& type, Vec2 place, nlohmann::json details);
  void note(const nlohmann::json& event);

  TempFolder folder_;
  Chromium chromium_;
  std::string url_;
  std::string session_;
  int last_id_ = 0;
  bool is_loaded_ = false;
};

inline Vec2 middle_of(const Box& box) { return between(box.low, box.high, 0.5); }

}  // namespace wayfield
