#pragma once

#include "wayfield/core/area.hpp"

// Set operations on areas, by GEOS. Each takes rings that cross or overlap, and gives ones that do not.
namespace wayfield {

Area united(const Area& area);
Area without(const Area& area, const Area& removed);
Area overlap_of(const Area& first, const Area& second);
/// All within `margin` of the area; a negative margin shrinks it. Arcs become chords, within 2% of the
/// margin.
Area grown(const Area& area, double margin);
/// With fewer corners, and no edge moved by more than `tolerance`.
Area simplified(const Area& area, double tolerance);
/// Anticlockwise.
Polygon convex_hull(std::span<const Vec2> points);

/// What a bar of that width sweeps, held across a track of two points or more.
Area swept_by(std::span<const Vec2> track, double width);
/// The rectangle that a bar of that width sweeps, held across the line.
Region strip_along(Segment line, double width);

}  // namespace wayfield
