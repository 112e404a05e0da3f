#include "wayfield/navigation/pilot/itinerary.hpp"

#include "wayfield/survey/edge_lines.hpp"
#include "wayfield/survey/open_sky.hpp"

namespace wayfield {
namespace {

/// m beyond the aircraft's clearance: a path is planned with the first, and kept while it has the second.
constexpr double kPlannedRoom = 25;
constexpr double kKeptRoom = 17;
constexpr double kCrampedRoom = 12;
constexpr double kPreview = kMpcSteps * kMpcStep + 5;  // s
constexpr int kMostLinksInCycle = 100;
constexpr int kTriesForLine = 8;
/// s with no path, after which it plans with the cramped room; after five times as long, lines are given up.
constexpr double kPatience = 8;
constexpr std::size_t kMostZones = 40;
/// m. A swerve round a mover stays within it, and comes back by itself sooner than a new link would.
constexpr double kOffPath = 90;

/// Turns are planned gentler than the aircraft can fly, which leaves the controller something in hand.
FlightRules rules_for(Aircraft aircraft, TurnStyle turns) {
  aircraft.max_bank = std::atan(0.85 * std::tan(aircraft.max_bank));
  return {.aircraft = aircraft,
          .turns = turns,
          .lead_in = (2 * aircraft.roll_time_constant + 1) * aircraft.airspeed};
}

Gate gate_at(const ReferencePoint& point) { return {point.position, heading_of(point.along)}; }

}  // namespace

Itinerary::Itinerary(const Aircraft& aircraft, const SurveyMission& mission, const PilotOptions& options)
    : rules_(rules_for(aircraft, options.turns)),
      swath_{.spacing = std::min(mission.spacing, mission.swath - std::min(5.0, mission.swath / 10)),
             .overrun = 0.7 * aircraft.airspeed,
             .width = mission.swath},
      clearance_(aircraft.clearance),
      ground_(mission.area, mission.swath),
      planned_(plan_coverage(mission.area, rules_,
                             {.swath = swath_,
                              .pattern = options.pattern,
                              .start = Gate{mission.start.position, mission.start.heading}})
                   .lines),
      waiting_(planned_.begin(), planned_.end()) {}

bool Itinerary::take_outlines(const AirPicture& picture, Vec2 position) {
  const bool has_moved_on = outlines_->size() > kMostZones && distance(position, zones_centre_) > 200;
  const double buffer = clearance_ + (time_ - had_path_ > kPatience ? kCrampedRoom : kPlannedRoom);
  if (picture.outlines == outlines_ && !has_moved_on && buffer == rules_.airspace.buffer()) return false;
  // Nearer than this to an obstacle, a picture could only be had by skirting the margin.
  const double unwanted = clearance_ + swath_.width / 2 - 3;
  const auto note_missing = [&](const MappedOutlines& all, const MappedOutlines& from, int change) {
    for (const auto& [square, outline] : all) {
      const auto other = from.find(square);
      if (other == from.end() || other->second != outline) ground_.note_obstacle(outline, unwanted, change);
    }
  };
  note_missing(*picture.outlines, *outlines_, 1);
  note_missing(*outlines_, *picture.outlines, -1);
  outlines_ = picture.outlines;

  Area zones;
  for (const auto& [square, outline] : *outlines_) zones.push_back({outline});
  std::ranges::stable_sort(zones, {},
                           [&](const Region& zone) { return distance(zone.outline[0], position); });
  zones.resize(std::min(zones.size(), kMostZones));
  zones_centre_ = position;
  rules_.airspace = Airspace(zones, {}, buffer);
  transit_.reset();
  return true;
}

/// The one rule for the first waiting line: each time that the aircraft is turned from it or finds no way to
/// it uses a try. After the last, its next stretch is left to the search for gaps, as what resists is seldom
/// long.
void Itinerary::use_try() {
  if (waiting_.empty() || ++tries_ < kTriesForLine) return;
  tries_ = 0;
  Segment& line = waiting_.front();
  const double stretch = 4 * rules_.aircraft.turn_radius();
  if (revisiting_) ground_.note_out_of_reach(line, swath_.width);
  if (revisiting_ || distance(line.from, line.to) < 1.5 * stretch) return waiting_.pop_front();
  line.from = line.from + stretch * unit(line.to - line.from);
}

void Itinerary::leave_path() {
  if (reference_.empty()) return;
  // The best gap from where it is turned to is seldom the one that it was making for.
  if (revisiting_) {
    legs_.clear();
    waiting_.clear();
  }
  rejoining_ = rejoining_ || (!legs_.empty() && reference_.progress() > legs_[0].begins - 5);
  if (!legs_.empty() && reference_.progress() > legs_[0].begins)
    legs_[0].line.from = reference_.at(reference_.progress()).position;
  for (; !legs_.empty(); legs_.pop_back()) {
    if (distance(legs_.back().line.from, legs_.back().line.to) > 1) waiting_.push_front(legs_.back().line);
  }
  use_try();
  reference_.clear();
  search_.reset();
  left_path_ = time_;
}

/// Keeps as much as it can of the line being flown, and plans the rest again.
void Itinerary::mend(double conflict) {
  const double now = reference_.progress();
  if (legs_.empty() || conflict < legs_[0].begins) return leave_path();
  for (; legs_.size() > 1; legs_.pop_back()) waiting_.push_front(legs_.back().line);
  Leg& leg = legs_[0];
  const Segment rest{reference_.at(std::max(now, leg.begins)).position, leg.line.to};
  if (distance(rest.from, rest.to) < 1) return leave_path();
  std::vector<Segment> parts;
  const Vec2 along = unit(rest.to - rest.from);
  add_flyable(rules_, {.spacing = swath_.spacing}, {&rest, 1}, parts);
  const double speed = distance(leg.line.from, leg.line.to) / (leg.ends - leg.begins);
  const double ends = parts.empty() ? now : leg.begins + dot(parts[0].to - leg.line.from, along) / speed;
  if (ends <= std::max(now + 1, leg.begins) || ends >= conflict) return leave_path();
  if (parts.size() > 1) waiting_.push_front({parts[1].from, leg.line.to});
  leg = {{leg.line.from, parts[0].to}, leg.begins, ends};
  reference_.cut_at(ends);
}

/// From the first point that can be reached without a loop.
std::optional<Segment> Itinerary::rejoining_part(Segment line, const Gate& from) const {
  const Vec2 along = unit(line.to - line.from);
  const double radius = rules_.aircraft.turn_radius();
  const double abreast = std::max(dot(from.position - line.from, along), 0.0);
  for (int steps = 0; steps < 12; ++steps) {
    const double skipped = abreast + steps * radius / 2;
    if (skipped + swath_.overrun >= distance(line.from, line.to)) return std::nullopt;
    const Segment part{line.from + skipped * along, line.to};
    const Gate entry = entry_of(rules_, part);
    const double turn = std::abs(wrapped(*from.course - *entry.course));
    const double straight = distance(from.position, entry.position) / rules_.speed_along(along);
    if (open_sky_time(rules_, from, entry) < straight + (turn + 0.7) * radius / rules_.aircraft.airspeed)
      return part;
  }
  return line;
}

void Itinerary::search_gaps(const Gate& from) {
  if (!search_) {
    std::vector<Segment> ahead;
    ahead.reserve(legs_.size());
    for (const Leg& leg : legs_) ahead.push_back(leg.line);
    search_is_whole_ = ahead.empty();
    search_.emplace(ground_, swath_, from, ahead);
    if (!search_->seeds().empty()) return;
  }
  if (!search_->advance(rules_)) return;
  if (!search_->is_worth_flying(rules_)) {
    done_ = search_is_whole_ && !ground_.give_second_chance();
  } else if (search_->best()) {
    revisiting_ = true;
    ground_.note_tried(*search_->best(), swath_.width);
    waiting_.push_back(*search_->best());
  } else {
    const Vec2 half{swath_.width / 2, 0};
    for (const Vec2 seed : search_->seeds())
      ground_.note_out_of_reach({seed - half, seed + half}, swath_.width);
  }
  search_.reset();
}

std::optional<Segment> Itinerary::next_line(const Gate& from) {
  std::optional<Segment> line = waiting_.front();
  waiting_.pop_front();
  if (std::exchange(rejoining_, false)) line = rejoining_part(*line, from);
  if (!line) return std::nullopt;
  std::vector<Segment> parts;
  add_flyable(rules_, {.spacing = swath_.spacing}, {&*line, 1}, parts);
  if (parts.size() > 1) waiting_.push_front({parts[1].from, line->to});
  return parts.empty() || distance(parts[0].from, parts[0].to) < 2 ? std::nullopt : std::optional(parts[0]);
}

void Itinerary::extend(const FlightModel& model, const Gate& here) {
  const Gate from = reference_.empty() ? here : gate_at(reference_.at(reference_.duration()));
  // From inside the planned room there is no path, so the controller first flies out of it.
  const bool is_stuck = time_ - had_path_ > 5 * kPatience;
  if (!is_stuck && !rules_.airspace.allows(Segment{from.position, from.position})) return;
  const double fastest_wind = 0.8 * rules_.aircraft.airspeed;
  const Vec2 wind = std::min(1.0, fastest_wind / std::max(norm(model.wind), 1e-9)) * model.wind;
  if (distance(wind, rules_.wind) > 0.3) {
    rules_.wind = wind;
    transit_.reset();
  }
  if (waiting_.empty()) return search_gaps(from);
  const std::optional<Segment> line = next_line(from);
  if (!line) return;
  if (!transit_) transit_.emplace(rules_, kMostLinksInCycle);
  const std::optional<FlightPath> link = transit_->between(from, entry_of(rules_, *line));
  if (!link) {
    // The search keeps what it has learned, so the next cycle gets further. The line is to blame only if the
    // aircraft itself has room to turn.
    const auto can_turn = [&](double angle) {
      return rules_.airspace.allows(turn_from(rules_, from, angle));
    };
    waiting_.push_front(*line);
    if (reference_.empty() && (is_stuck || can_turn(2 * kPi) || can_turn(-2 * kPi))) use_try();
    return;
  }
  const FlightPath along = flight_along(rules_, *line);
  reference_.append(*link, model);
  reference_.append(along, model);
  legs_.push_back({*line, reference_.duration() - along.back().duration, reference_.duration()});
}

void Itinerary::update(double time, const FlightModel& model, const AirData& state,
                       const AirPicture& picture) {
  const double last_update = std::exchange(time_, time);
  const Gate here{state.pose.position, heading_of(model.ground_velocity(state))};
  reference_.follow(here.position);
  for (; !legs_.empty() && reference_.progress() >= legs_[0].ends; legs_.pop_front()) tries_ = 0;
  if (legs_.empty()) reference_.clear();
  if (!legs_.empty() || time_ - last_update > kPatience) had_path_ = time;

  const bool is_new = picture.outlines != outlines_;
  if (take_outlines(picture, here.position) && (is_new || outlines_->size() > kMostZones)) {
    const double conflict = reference_.first_conflict(rules_.airspace, clearance_ + kKeptRoom);
    if (conflict < kInfinity) mend(conflict);
  }
  if (!reference_.empty() && time - left_path_ > 2) {
    const ReferencePoint wanted = reference_.at(reference_.progress());
    if (distance(wanted.position, here.position) > kOffPath ||
        dot(wanted.along, direction(*here.course)) < 0.3)
      leave_path();
  }
  if (!done_ && reference_.duration() - reference_.progress() < kPreview) extend(model, here);
}

}  // namespace wayfield
