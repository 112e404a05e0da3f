#pragma once

#include "wayfield/navigation/pilot/lookout.hpp"
#include "wayfield/navigation/pilot/reference.hpp"

namespace wayfield {

/// What to do with no path.
struct Hold {
  Vec2 anchor;           ///< The place to stay near.
  bool circles = false;  ///< It is to leave its path, and circle.
};

/// The problem for an aircraft that is at `start` at `time`, with all that has been seen.
MpcProblem posed(const FlightModel& model, const AirData& start, double time, const AirPicture& picture,
                 const Reference& path, const Hold& hold);

/// Adds to each cycle's problem the movers that may be there unseen.
class Fears {
 public:
  void add_to(MpcProblem& problem, double time, std::span<const Phantom> phantoms);

 private:
  bool is_turning_to_look_ = false;
};

}  // namespace wayfield
