#pragma once

#include "wayfield/io/json.hpp"
#include "wayfield/report/facts.hpp"
#include "wayfield/report/timeline.hpp"

namespace wayfield::cli {

/// How a localisation went, in keys and in words.
class Verdict {
 public:
  /// Each holds one item for each scan, and at least one. `locations` must outlive it.
  Verdict(std::span<const TracePoint> trajectory, std::span<const Location> locations);

  [[nodiscard]] Json summary() const;
  /// Such as "Found" or "Never found".
  [[nodiscard]] std::string headline() const;
  /// Empty if the robot is found at the end.
  [[nodiscard]] std::string failure() const;
  [[nodiscard]] std::vector<Fact> facts() const;
  [[nodiscard]] std::vector<Fact> stretch_facts() const;

 private:
  [[nodiscard]] std::size_t count_of(Certainty certainty) const;
  [[nodiscard]] double share_of(Certainty certainty) const;
  [[nodiscard]] std::string sighting_at(std::size_t scan) const;
  [[nodiscard]] Json stretch_json(const Stretch& stretch) const;
  [[nodiscard]] std::string period_of(const Stretch& stretch) const;

  std::span<const Location> locations_;
  std::vector<double> times_;
  std::vector<Stretch> stretches_;
  std::optional<std::size_t> first_found_;
};

}  // namespace wayfield::cli
