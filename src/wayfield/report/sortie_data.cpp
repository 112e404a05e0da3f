#include "wayfield/report/sortie_data.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/ground_data.hpp"
#include "wayfield/report/lines_data.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/survey_facts.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

constexpr std::size_t kProfileSamplesInSortie = 1'600;
constexpr std::size_t kProfileSamplesInPage = 8'000;

/// The track before the first line, between each line and the next, and after the last.
std::vector<Polyline> links_of(const Sortie& sortie) {
  std::vector<Polyline> links(1);
  bool was_on_line = false;
  for (const FlightPoint& point : sortie.track) {
    if (!was_on_line) links.back().push_back(point.position);
    if (point.camera && !was_on_line) links.emplace_back();
    if (point.camera) links.back().assign(1, point.position);
    if (!point.camera && was_on_line) links.back().push_back(point.position);
    was_on_line = point.camera;
  }
  return links;
}

std::vector<Polyline> unsafe_returns_of(const Sortie& sortie) { return sortie.unsafe_returns; }

/// Gives every sortie its lines under `key`. They are thinned together, as the page has one budget.
void add_lines(json& sorties, const char* key, const Survey& survey,
               std::vector<Polyline> (*lines_of)(const Sortie&)) {
  std::vector<Polyline> lines;
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < survey.sorties.size(); ++i) {
    std::ranges::move(lines_of(survey.sorties[i]), std::back_inserter(lines));
    owners.resize(lines.size(), i);
    sorties[i][key] = json::array();
  }
  json thinned = lines_data(lines, kFlightStepsInMetre);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].empty()) sorties[owners[i]][key].push_back(std::move(thinned[i]));
  }
}

/// Both ends, and of each stretch the lowest and the highest above the ground, so that no close pass is lost.
std::vector<std::size_t> profile_indices(std::span<const FlightPoint> track, std::size_t most) {
  if (track.empty()) return {};
  const std::size_t stretch = 2 * track.size() / most + 1;
  const auto height = [](const FlightPoint& point) { return point.altitude - point.ground; };
  std::vector<std::size_t> indices{0, track.size() - 1};
  for (std::size_t start = 0; start < track.size(); start += stretch) {
    const auto points = track.subspan(start, std::min(stretch, track.size() - start));
    const auto [lowest, highest] = std::ranges::minmax_element(points, {}, height);
    for (const auto point : {lowest, highest}) indices.push_back(start + (point - points.begin()));
  }
  std::ranges::sort(indices);
  indices.erase(std::ranges::unique(indices).begin(), indices.end());
  return indices;
}

json profile_data(std::span<const FlightPoint> track, std::size_t most) {
  json samples = json::array();
  double flown = 0;
  std::size_t reached = 0;
  for (const std::size_t index : profile_indices(track, most)) {
    for (; reached < index; ++reached)
      flown += distance(track[reached].position, track[reached + 1].position);
    const FlightPoint& point = track[index];
    samples.push_back({rounded(point.position, 10), rounded(point.heading, 100), rounded(flown, 10),
                       rounded(point.time, 10), rounded(point.altitude, 10),
                       rounded(point.altitude - point.ground, 10)});
  }
  return samples;
}

/// Numbered as a ground station shows them, where home is 0.
json waypoints_data(const Sortie& sortie) {
  json waypoints = json::array();
  for (std::size_t i = 0; i < sortie.items.size(); ++i) {
    if (const auto& position = sortie.items[i].position) waypoints.push_back({rounded(*position, 10), i + 1});
  }
  return waypoints;
}

json touchdown_data(const Sortie& sortie) {
  const auto landing = std::ranges::find_if(sortie.items, [](const MissionItem& item) {
    return item.position &&
           (item.command == MissionCommand::kLand || item.command == MissionCommand::kVtolLand);
  });
  return landing == sortie.items.end() ? json() : json(rounded(*landing->position, 10));
}

}  // namespace

json sorties_data(const Survey& survey) {
  json sorties = json::array();
  for (const Sortie& sortie : survey.sorties) {
    json lines = json::array();
    for (const auto& [from, to] : sortie.lines) {
      lines.push_back({rounded(from, kFlightStepsInMetre), rounded(to, kFlightStepsInMetre)});
    }
    const auto samples =
        std::clamp<std::size_t>(kProfileSamplesInPage / survey.sorties.size(), 8, kProfileSamplesInSortie);
    sorties.push_back({{"lines", std::move(lines)},
                       {"waypoints", waypoints_data(sortie)},
                       {"touchdown", touchdown_data(sortie)},
                       {"profile", profile_data(sortie.track, samples)},
                       {"facts", sortie_facts(survey, sorties.size())},
                       {"digest", digest_of(totals_of({&sortie, 1}))}});
  }
  add_lines(sorties, "links", survey, links_of);
  add_lines(sorties, "unsafeReturns", survey, unsafe_returns_of);
  return sorties;
}

}  // namespace wayfield
