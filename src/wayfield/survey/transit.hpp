#pragma once

#include <memory>

#include "wayfield/survey/flight_rules.hpp"

namespace wayfield {

/// Finds turns and transits that the aircraft can fly in the wind, round the zones and inside the fence.
/// It learns the ways round as it is asked, by any number of threads. The rules must outlive it.
class Transit {
 public:
  /// A search gives up once it has tried `most_links`, which bounds its time. Its answer then depends on
  /// what earlier searches have learned.
  explicit Transit(const FlightRules& rules, int most_links = std::numeric_limits<int>::max());
  Transit(Transit&&) noexcept;
  ~Transit();

  /// The quickest way that it finds and the airspace allows.
  [[nodiscard]] std::optional<FlightPath> between(const Gate& from, const Gate& to);

 private:
  class Roadmap;
  class Search;

  const FlightRules& rules_;
  int most_links_;
  std::unique_ptr<Roadmap> roadmap_;
};

}  // namespace wayfield
