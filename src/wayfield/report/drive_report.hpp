#pragma once

#include <span>
#include <string>
#include <vector>

#include "wayfield/report/facts.hpp"
#include "wayfield/simulation/run.hpp"
#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// One simulated run, alone or as one of a campaign. What it refers to must outlive it.
struct DriveReport {
  std::string title;
  const Scenario& scenario;
  const Run& run;  ///< The one to replay, which must have kept its frames.
  /// Every run, the replayed one too, if there were several. They need no trace and no frames.
  std::span<const Run> campaign{};
  /// The page adds the outcome, the seed, the scores and the energy model itself.
  std::vector<Fact> facts{};
  std::vector<Fact> settings{};
};

/// A page that replays the run, and opens offline. Of a long run it holds thinned scans.
std::string drive_report_html(const DriveReport& report);

/// The bytes of a PNG file that shows the true world, the goals and the way that the vehicle went.
std::string drive_picture_png(const DriveReport& report);

}  // namespace wayfield
