#pragma once

#include <array>

#include "wayfield/core/random.hpp"
#include "wayfield/survey/link_times.hpp"

namespace wayfield {

/// The order and direction in which lines are flown, improved by exchanging up to four links at a time, as
/// Lin and Kernighan do. Wind and lead-ins make a stretch take another time in reverse, and each move counts
/// that.
class LineOrder {
 public:
  /// Starts from the nearest line each time. The times must outlive it.
  LineOrder(LinkTimes& times, std::uint64_t seed);

  /// Starts again from back-and-forth sweeps of the lines as they were laid, and keeps the best. A crosswind
  /// makes one such sweep quick, and the search seldom gets there by small changes.
  void try_sweeps();
  /// Descends to a local optimum, and then from each of `shakes` random changes.
  void improve(int shakes);
  /// Takes in corrections to the times.
  void retime();

  [[nodiscard]] double time() const { return tour_.time; }
  /// The end by which each line is entered, in order.
  [[nodiscard]] std::vector<int> entries() const;

 private:
  static constexpr int kMostLinks = 4;

  /// The start, both ends of each line, and the finish. The slots 2k and 2k + 1 are joined by a link.
  struct Tour {
    std::vector<int> ends;
    std::vector<int> slots;        ///< Of each end.
    std::vector<double> forward;   ///< s from the start to each slot
    std::vector<double> backward;  ///< s from each slot back to the start
    double time = 0;
  };
  /// The links that hold slots 0 and 1, 2 and 3... go. New ones join 1 to 2, 3 to 4... and the last to 0.
  struct Exchange {
    std::array<int, 2 * kMostLinks> slots{};
    int size = 0;
  };
  /// The stretches between the removed links, in their new order, each from one slot to another.
  using Stretches = std::array<std::pair<int, int>, kMostLinks + 1>;

  [[nodiscard]] double time_between(int from, int to) const;
  [[nodiscard]] std::optional<Stretches> stretches_after(const Exchange& exchange) const;
  double time_of(const Stretches& stretches, int links);
  void apply(const Stretches& stretches, int links);
  bool extend(Exchange& exchange, double gain);
  void wake(int end);
  void descend();
  void shake();

  LinkTimes& times_;
  Random random_;
  Tour tour_;
  Tour before_;  ///< Scratch for `apply`.
  std::vector<int> awake_;
  std::vector<char> is_awake_;
};

}  // namespace wayfield
