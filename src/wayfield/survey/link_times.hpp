#pragma once

#include <map>

#include "wayfield/survey/flight_rules.hpp"

namespace wayfield {

/// Flight times between the ends of lines, worked out as they are asked for.
///
/// Line i has the ends 2i and 2i + 1, so a line entered at `end` is left at `end ^ 1`. The route's start and
/// finish are the two ends after the last line's.
class LinkTimes {
 public:
  struct Neighbour {
    int end;
    double time;  ///< s, the quicker way round
  };

  static constexpr double kNoWay = 1e4;  ///< s; far worse than any detour

  /// The rules must outlive it.
  LinkTimes(const FlightRules& rules, std::vector<Segment> lines, const std::optional<Gate>& start,
            const std::optional<Gate>& finish);

  [[nodiscard]] int lines() const { return static_cast<int>(lines_.size()); }
  [[nodiscard]] int start() const { return 2 * lines(); }
  [[nodiscard]] int finish() const { return 2 * lines() + 1; }
  [[nodiscard]] Segment line_from(int end) const;
  /// Nothing stands for an open start or finish.
  [[nodiscard]] const std::optional<Gate>& exit_at(int end) const { return exits_[end]; }
  [[nodiscard]] const std::optional<Gate>& entry_at(int end) const { return entries_[end]; }

  /// s for the lead-in and the line.
  [[nodiscard]] double line_time(int entry) const { return line_times_[entry]; }
  /// s from one end to the lead-in at another, as guessed unless corrected, with the toll.
  double operator()(int exit, int entry) {
    const auto key = static_cast<std::uint32_t>(exit) * ends_ + static_cast<std::uint32_t>(entry) + 1;
    Cached& cached = cache_[key & (cache_.size() - 1)];
    if (cached.key != key) cached = {key, static_cast<float>(measured(exit, entry))};
    return cached.time;
  }
  /// s added for a link from one block of lines to another. Without it, a job of many hours may be flown as
  /// every fourth line and then the rest: neighbours are taken in a different light, and no part is done
  /// until the end.
  [[nodiscard]] double toll(int exit, int entry) const;
  /// No link between the two is quicker.
  [[nodiscard]] double lower_bound(int first, int second) const;
  void correct(int exit, int entry, double time);

  /// The few ends that are quickest to link with this one, the quickest first.
  [[nodiscard]] const std::vector<Neighbour>& neighbours(int end) const { return neighbours_[end]; }

 private:
  struct Cached {
    std::uint32_t key = 0;
    float time = 0;
  };

  [[nodiscard]] double measured(int exit, int entry) const;
  void find_neighbours();
  void rank_neighbours(int end);

  const FlightRules& rules_;
  std::vector<Segment> lines_;
  std::uint32_t ends_;
  double fastest_;
  std::vector<std::optional<Gate>> exits_;
  std::vector<std::optional<Gate>> entries_;
  std::vector<double> line_times_;
  std::vector<char> barred_;  ///< Of each end: its line can only be entered at the other.
  std::vector<int> blocks_;   ///< Of each line.
  std::vector<Cached> cache_;
  std::map<std::pair<int, int>, double> corrections_;
  std::vector<std::vector<Neighbour>> neighbours_;
};

}  // namespace wayfield
