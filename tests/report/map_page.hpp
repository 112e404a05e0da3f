#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "report/browser_page.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

inline constexpr const char* kMap = ".map-area canvas";
inline constexpr Colour kKeepOutCell = palette::kCells[static_cast<int>(Occupancy::kKeepOut)];

MATCHER_P3(IsNear, x, y, tolerance, "") {
  *result_listener << "which is (" << arg.x << ", " << arg.y << ")";
  return distance(arg, {static_cast<double>(x), static_cast<double>(y)}) <= tolerance;
}

inline Vec2 place_in(const std::string& text) {
  return {std::stod(text), std::stod(text.substr(text.find(',') + 1))};
}

inline Vec2 readout_at(BrowserPage& page, Vec2 pixel) {
  page.move_to(pixel);
  return place_in(page.text_of(".readout"));
}

inline void slide_to(BrowserPage& page, double time) {
  page.evaluate(
      fmt::format("Object.assign($('#slider'), {{value: {}}}).dispatchEvent(new Event('input'))", time));
}

inline double time_shown(BrowserPage& page) { return std::stod(page.text_of("#clock")); }

inline Vec2 place_of(BrowserPage& page, Colour colour) {
  return readout_at(page, middle_of(page.box_of(kMap, colour)));
}

inline double width_of(const Box& box) { return box.high.x - box.low.x; }

inline double pixels_per_metre(BrowserPage& page) {
  return width_of(page.box_of(".scale-bar")) / std::stod(page.text_of(".scale-bar"));
}

/// The pixel of a place on two_rooms(), judged from its keep-out square and the scale bar.
inline Vec2 pixel_of(BrowserPage& page, Vec2 place) {
  return middle_of(page.box_of(kMap, kKeepOutCell)) +
         pixels_per_metre(page) * Vec2{place.x - 4.5, 8.5 - place.y};
}

}  // namespace wayfield
