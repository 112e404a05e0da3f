#pragma once

#include "wayfield/survey/survey_setting.hpp"

namespace wayfield {

/// m; rows of a track are closer than this, until it is thinned.
inline constexpr double kRowStep = 4.9;

struct HeightMark {
  double progress = 0;  ///< s in motion
  double altitude = 0;  ///< m above home
};

/// Calls `visit(piece, time within it, time, progress)` at the path's start, and then at most `step` metres
/// apart, with the end of every manoeuvre.
template <typename Visit>
void walk(std::span<const Manoeuvre> path, double step, const Visit& visit) {
  double time = 0;
  double progress = 0;
  for (const Manoeuvre& piece : path) {
    const int steps = piece.steps_of(step);
    const double pace = piece.airspeed > 0 ? 1 : 0;
    for (int i = &piece == path.data() ? 0 : 1; i <= steps; ++i) {
      const double within = piece.duration * i / steps;
      visit(piece, within, time + within, progress + pace * within);
    }
    time += piece.duration;
    progress += pace * piece.duration;
  }
}

/// How often `walk` visits.
std::size_t rows_in(std::span<const Manoeuvre> path, double step);

/// Adds the rows of a path, whose altitude runs straight from each mark to the next.
void add_flight(std::vector<FlightPoint>& track, const SurveySetting& setting,
                std::span<const Manoeuvre> path, std::span<const HeightMark> marks);

/// Adds a track that starts, at its own time 0, on the last row.
void add_rest_of(std::vector<FlightPoint>& track, std::span<const FlightPoint> more);

/// Adds the rows of a climb or descent straight up or down from the last one.
void add_vertical(std::vector<FlightPoint>& track, const Aircraft& aircraft, double altitude);
double vertical_time(const Aircraft& aircraft, double from, double to);

/// Without the rows that lie between their neighbours, which are most of a large job's.
std::vector<FlightPoint> thinned(std::span<const FlightPoint> track);

/// The stretches from which the straight way home crosses the edge of a zone or of the fence.
std::vector<Polyline> unsafe_returns_of(std::span<const FlightPoint> track, Vec2 home,
                                        const Airspace& limits);

}  // namespace wayfield
