#pragma once

#include "wayfield/core/wind.hpp"
#include "wayfield/survey/survey.hpp"

namespace wayfield {

inline Region rectangle(Vec2 low, Vec2 high) { return {{low, {high.x, low.y}, high, {low.x, high.y}}}; }

struct DrawnSurvey {
  SurveyJob job;
  Survey survey;
};

/// With no planner: lines to the east and back, 50 m apart, with a picture of 100 by 80 m every 20 m.
inline DrawnSurvey drawn_survey(int lines, int photos_in_line, int sorties = 1) {
  const double length = 20.0 * (photos_in_line - 1);
  DrawnSurvey drawn{
      {.area = {rectangle({0, 0}, {length, 50.0 * lines})},
       .altitude = 100,
       .camera = Camera{"test", 0.02, 0.02, 1000, 800}},
      {.sorties = std::vector<Sortie>(sorties), .spacing = 50, .trigger_distance = 20, .coverage = 1}};
  for (int line = 0; line < lines; ++line) {
    Sortie& sortie = drawn.survey.sorties[line * sorties / lines];
    const double y = 25 + 50.0 * line;
    const Segment along = line % 2 == 0 ? Segment{{0, y}, {length, y}} : Segment{{length, y}, {0, y}};
    const double heading = heading_of(along.to - along.from);
    const auto fly_to = [&](Vec2 place, bool camera) {
      if (!sortie.track.empty()) sortie.length += distance(sortie.track.back().position, place);
      sortie.duration = sortie.length / 20;
      sortie.track.push_back({sortie.duration, place, heading, 100, 0, camera});
    };
    if (!sortie.lines.empty()) fly_to(along.from - 25 * direction(heading) - Vec2{0, 25}, false);
    sortie.lines.push_back(along);
    sortie.items.insert(sortie.items.end(), {{.position = along.from}, {.position = along.to}});
    for (int i = 0; i < photos_in_line; ++i) {
      fly_to(between(along.from, along.to, i / (photos_in_line - 1.0)), true);
      sortie.photos.push_back({{sortie.track.back().position, heading}, 100});
    }
  }
  return drawn;
}

}  // namespace wayfield
