#pragma once

#include "wayfield/estimation/search_ground.hpp"

namespace wayfield {

/// Tries the places and headings of a coarse lattice, to find starts for the scan matcher. It passes over
/// each block of places whose ceilings add up to too little (Olson 2009). It can be spread over many calls.
class PoseSearch {
 public:
  /// The headings are those within `half_turn` of `heading`. The ground must outlive the search.
  PoseSearch(const SearchGround& ground, const SurfacePoints& points, double heading = 0,
             double half_turn = kPi);

  /// Tries about this many more poses, and returns whether that was all.
  bool advance(double poses = kInfinity);

  /// Up to `most` poses that fit about as well as the best, each apart from the others, best first.
  [[nodiscard]] std::vector<Pose2> peaks(std::size_t most) const;

 private:
  struct Candidate {
    int score;
    int turn;
    Cell place;
  };

  static void keep_best(std::vector<Candidate>& candidates, int& least);
  [[nodiscard]] std::vector<Candidate> try_turn(int turn) const;
  /// Adds the best places of the patch that begins with a block.
  void try_patch(Cell block, int turn, std::span<const std::ptrdiff_t> offsets, int& least,
                 std::vector<Candidate>& found) const;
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
