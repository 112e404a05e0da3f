#pragma once

#include <vector>

#include "wayfield/maps/distance_field.hpp"

/// Searches along the ridge, in the grid frame. They are slower than a grid search, but miss no gap.
namespace wayfield {

struct RidgeRoute {
  Polyline line;      ///< Empty if no opening of any width leads to the goal.
  double radius = 0;  ///< The largest disc that can follow it, up to the one asked for.
  Vec2 tightest;      ///< Where a larger disc would stick; without a line, a point of the enclosing wall.
  int expanded_nodes = 0;
};

/// A short way for a disc of `radius` between two points where it fits, or failing that the widest way.
RidgeRoute search_ridge(const DistanceField& field, Vec2 start, Vec2 goal, double radius);

/// From a point where a disc of `radius` does not fit, the ways to the places where it first does, widest
/// first. None is too narrow for a disc of `least_radius`.
std::vector<Polyline> find_ridge_exits(const DistanceField& field, Vec2 start, double least_radius,
                                       double radius);

}  // namespace wayfield
