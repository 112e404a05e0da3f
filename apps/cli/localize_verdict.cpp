#include "cli/localize_verdict.hpp"

#include <fmt/core.h>

#include "cli/settings.hpp"

namespace wayfield::cli {
namespace {

constexpr std::size_t kMaxListedStretches = 200;
constexpr std::array kCertainties{Certainty::kFound, Certainty::kUnsure, Certainty::kLost};

std::string pose_text(const Pose2& pose) {
  return fmt::format("({:.2f}, {:.2f}, {}°)", pose.position.x, pose.position.y,
                     std::lround(to_degrees(pose.heading)));
}

std::string state_text(const Location& location) {
  if (location.certainty == Certainty::kLost) return "lost";
  return (location.certainty == Certainty::kFound ? "found at " : "unsure, perhaps at ") +
         pose_text(location.pose);
}

Json location_json(const Location& location) {
  Json json = Json::object();
  json.add("certainty", to_string(location.certainty)).add("pose", pose_json(location.pose));
  return json.add("fit", location.fit).add("spread_m", location.spread).add("places", location.places);
}

std::string cause_of_doubt(const Location& location) {
  if (location.certainty == Certainty::kLost) return "no place on the map fits its scans";
  if (location.places > 1) return fmt::format("{} places fit its scans", location.places);
  return "its scans are not enough to settle the pose";
}

}  // namespace

Verdict::Verdict(std::span<const TracePoint> trajectory, std::span<const Location> locations)
    : locations_(locations),
      times_(elapsed_times(trajectory)),
      stretches_(stretches_not_found(locations)),
      first_found_(first_found(locations)) {}

Json Verdict::summary() const {
  Json summary = Json::object();
  summary.add("status", first_found_ ? to_string(locations_.back().certainty) : "never_found");
  summary.add("first_found_scan", first_found_ ? Json(*first_found_) : Json());
  summary.add("first_found_s", first_found_ ? Json(times_[*first_found_]) : Json());
  for (const Certainty certainty : kCertainties) {
    summary.add(fmt::format("{}_share", to_string(certainty)), share_of(certainty));
  }
  summary.add("not_found_count", stretches_.size());
  summary.add("not_found", list_json(longest_of(stretches_, kMaxListedStretches),
                                     [&](const Stretch& stretch) { return stretch_json(stretch); }));
  return summary.add("final", location_json(locations_.back()));
}

std::string Verdict::headline() const {
  if (!first_found_) return "Never found";
  const Certainty certainty = locations_.back().certainty;
  if (certainty == Certainty::kFound) return "Found";
  return certainty == Certainty::kLost ? "Lost" : "Unsure";
}

std::string Verdict::failure() const {
  const Location& last = locations_.back();
  if (last.certainty == Certainty::kFound) return "";
  if (!first_found_) {
    return share_of(Certainty::kLost) > 0.5 ? "the robot was never found: most scans fit no place on the "
                                              "map; check that the map is of this "
                                              "site, and the lidar's mount"
                                            : "the robot was never found: its scans never settled on one "
                                              "place; give --start X,Y,DEG, or a "
                                              "recording that passes something unique";
  }
  const auto last_found =
      std::ranges::find(locations_.rbegin(), locations_.rend(), Certainty::kFound, &Location::certainty);
  return fmt::format("the robot ends {}: {}; it was last found {}", to_string(last.certainty),
                     cause_of_doubt(last), sighting_at(locations_.rend() - last_found - 1));
}

std::vector<Fact> Verdict::facts() const {
  std::vector<Fact> facts{{"First found", first_found_ ? sighting_at(*first_found_) : "never"}};
  for (const Certainty certainty : kCertainties) {
    facts.push_back({fmt::format("Scans {}", to_string(certainty)),
                     fmt::format("{} ({:.1f}%)", count_of(certainty), 100 * share_of(certainty))});
  }
  if (!stretches_.empty()) {
    const std::string longest = period_of(longest_of(stretches_, 1).front());
    facts.push_back({"Not found", stretches_.size() == 1 ? longest
                                                         : fmt::format("{} stretches, the longest {}",
                                                                       stretches_.size(), longest)});
  }
  facts.push_back({"At the end", state_text(locations_.back())});
  return facts;
}

std::vector<Fact> Verdict::stretch_facts() const {
  std::vector<Fact> facts;
  for (const Stretch& stretch : longest_of(stretches_, kMaxListedStretches)) {
    facts.push_back({period_of(stretch), std::string(to_string(stretch.certainty))});
  }
  if (facts.size() < stretches_.size()) {
    facts.push_back({"shorter ones", std::to_string(stretches_.size() - facts.size())});
  }
  return facts;
}

std::size_t Verdict::count_of(Certainty certainty) const {
  return std::ranges::count(locations_, certainty, &Location::certainty);
}

double Verdict::share_of(Certainty certainty) const {
  return static_cast<double>(count_of(certainty)) / static_cast<double>(locations_.size());
}

std::string Verdict::sighting_at(std::size_t scan) const {
  return fmt::format("after {:.1f} s at {}", times_[scan], pose_text(locations_[scan].pose));
}

Json Verdict::stretch_json(const Stretch& stretch) const {
  Json json = Json::object();
  json.add("certainty", to_string(stretch.certainty));
  json.add("first_scan", stretch.first_scan).add("last_scan", stretch.last_scan);
  return json.add("from_s", times_[stretch.first_scan]).add("to_s", times_[stretch.last_scan]);
}

std::string Verdict::period_of(const Stretch& stretch) const {
  return fmt::format("from {:.1f} to {:.1f} s", times_[stretch.first_scan], times_[stretch.last_scan]);
}

}  // namespace wayfield::cli
