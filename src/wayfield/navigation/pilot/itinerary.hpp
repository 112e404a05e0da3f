#pragma once

#include <deque>

#include "wayfield/navigation/pilot/gap_search.hpp"
#include "wayfield/navigation/pilot/lookout.hpp"
#include "wayfield/navigation/pilot/pilot.hpp"
#include "wayfield/navigation/pilot/reference.hpp"
#include "wayfield/navigation/pilot/seen_ground.hpp"
#include "wayfield/survey/transit.hpp"

namespace wayfield {

/// Keeps a path ahead of the aircraft: along the planned lines, round what it has found, and then over the
/// gaps. It plans one link a cycle at most.
class Itinerary {
 public:
  Itinerary(const Aircraft& aircraft, const SurveyMission& mission, const PilotOptions& options);
  Itinerary(const Itinerary&) = delete;
  Itinerary& operator=(const Itinerary&) = delete;

  /// The model's wind is the mean one.
  void update(double time, const FlightModel& model, const AirData& state, const AirPicture& picture);
  /// Puts the lines ahead back, as the aircraft is about to leave the path.
  void leave_path();

  [[nodiscard]] const Reference& reference() const { return reference_; }
  [[nodiscard]] const std::vector<Segment>& planned_lines() const { return planned_; }
  [[nodiscard]] SeenGround& ground() { return ground_; }
  [[nodiscard]] bool is_revisiting() const { return revisiting_; }
  [[nodiscard]] bool is_done() const { return done_; }

 private:
  /// A line on the reference, with the times of its ends.
  struct Leg {
    Segment line;
    double begins;
    double ends;
  };

  bool take_outlines(const AirPicture& picture, Vec2 position);
  void use_try();
  void mend(double conflict);
  void extend(const FlightModel& model, const Gate& here);
  void search_gaps(const Gate& from);
  std::optional<Segment> next_line(const Gate& from);
  [[nodiscard]] std::optional<Segment> rejoining_part(Segment line, const Gate& from) const;

  FlightRules rules_;
  Swath swath_;
  double clearance_;
  std::optional<Transit> transit_;
  std::shared_ptr<const MappedOutlines> outlines_ = std::make_shared<MappedOutlines>();
  Vec2 zones_centre_;
  SeenGround ground_;
  std::vector<Segment> planned_;
  std::deque<Segment> waiting_;
  std::deque<Leg> legs_;
  Reference reference_;
  std::optional<GapSearch> search_;
  bool search_is_whole_ = false;  ///< No line was ahead when it began, so it counts on none.
  double time_ = -kInfinity;
  double left_path_ = -kInfinity;
  bool rejoining_ = false;  ///< The first waiting line was begun, and may be entered anywhere.
  double had_path_ = 0;
  int tries_ = 0;  ///< Used since a line was last flown to its end, or cut short.
  bool revisiting_ = false;
  bool done_ = false;
};

}  // namespace wayfield
