#pragma once

#include "wayfield/navigation/pilot/seen_ground.hpp"
#include "wayfield/survey/coverage.hpp"

namespace wayfield {

/// Looks for the line that sees most unseen ground for its time, a little in each cycle.
class GapSearch {
 public:
  /// What the lines in `ahead` will see is no gap.
  GapSearch(const SeenGround& ground, const Swath& swath, const Gate& from, std::span<const Segment> ahead);

  /// Returns whether the search is over.
  bool advance(const FlightRules& rules);

  /// Nothing if no line fits over any gap.
  [[nodiscard]] const std::optional<Segment>& best() const { return best_; }
  /// The places that it has tried lines through.
  [[nodiscard]] const Polyline& seeds() const { return seeds_; }
  /// The last scraps are left, once they are few and no line would see a thirtieth of what a line usually
  /// does.
  [[nodiscard]] bool is_worth_flying(const FlightRules& rules) const;

 private:
  struct Candidate {
    Segment line;
    std::vector<double> places;  ///< Of the points under it, in metres from its start, in order.
    double worth = 0;
  };

  void sample_gaps(const SeenGround& ground, std::span<const Segment> ahead);
  void choose_seeds();
  [[nodiscard]] Candidate candidate_through(Vec2 seed, Vec2 along, double longest_skip) const;
  /// m^2 a second
  [[nodiscard]] double worth_of(Segment line, const Candidate& whole, const FlightRules& rules) const;

  Swath swath_;
  Gate from_;
  Polyline points_;
  double point_size_ = 0;  ///< m^2 that each point stands for
  double unseen_share_ = 0;
  Polyline seeds_;
  std::size_t seeds_tried_ = 0;
  std::optional<Segment> best_;
  double best_worth_ = 0;
};

}  // namespace wayfield
