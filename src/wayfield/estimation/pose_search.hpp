#pragma once

#include <memory>

#include "wayfield/estimation/nearness_grid.hpp"

namespace wayfield {

/// Surfaces made ready for searches in which the robot is somewhere in `area`.
struct SearchGround {
  SearchGround(std::span<const SurfacePoint> surfaces, const Box& area, double range = kLongestRange);

  static constexpr double kLongestRange = 30;  ///< m

  double range;  ///< m; points further from the robot take no part
  NearnessGrid grid;
  CellRange places;
};

/// Tries every place and heading on a coarse lattice, a row of places at a time, to find starts for the scan
/// matcher. It can be spread over many calls.
class PoseSearch {
 public:
  /// The headings are those within `half_turn` of `heading`. The ground must outlive the search.
  PoseSearch(const SearchGround& ground, const SurfacePoints& points, double heading = 0,
             double half_turn = kPi);

  /// Tries about this many more poses, and returns whether that was all.
  bool advance(double poses = kInfinity);

  /// Up to `most` poses that fit about as well as the best, each apart from the others, best first.
  [[nodiscard]] std::vector<Pose2> peaks(std::size_t most,
                                         const std::function<bool(Vec2)>& is_possible = {}) const;

 private:
  struct Candidate {
    int score;
    int turn;
    Cell place;
  };

  static void keep_best(std::vector<Candidate>& candidates, int& least);
  [[nodiscard]] std::vector<Candidate> try_turn(int turn) const;
  [[nodiscard]] double heading_of(int turn) const { return first_heading_ + turn * heading_step_; }

  const SearchGround* ground_;
  std::vector<Vec2> points_;  ///< In cells.
  double first_heading_ = 0;
  double heading_step_ = 0;
  int turns_ = 0;
  int turns_done_ = 0;
  int least_score_ = 0;
  std::vector<Candidate> candidates_;
};

}  // namespace wayfield
