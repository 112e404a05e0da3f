#pragma once

#include "wayfield/core/flight_path.hpp"
#include "wayfield/survey/edge_tree.hpp"

namespace wayfield {

/// Where an aircraft may fly. It is the one checker of survey routes.
class Airspace {
 public:
  /// All of the sky.
  Airspace() = default;
  /// Outside every zone, and inside the fence unless that is empty, by `buffer` metres.
  Airspace(const Area& zones, const Area& fence, double buffer);

  [[nodiscard]] bool is_open() const { return zone_edges_.empty() && fence_edges_.empty(); }
  [[nodiscard]] const Area& zones() const { return zones_; }
  [[nodiscard]] const Area& fence() const { return fence_; }
  [[nodiscard]] double buffer() const { return buffer_; }

  /// m to the nearest zone or the fence, without the buffer; negative on the wrong side.
  [[nodiscard]] double clearance_at(Vec2 point) const;
  /// m by which the point is within the buffer of an edge, or 0. It is quicker than the clearance.
  [[nodiscard]] double depth_at(Vec2 point) const;
  /// These hold between samples too. They may refuse what keeps the buffer by less than kSlack.
  [[nodiscard]] bool allows(const Manoeuvre& manoeuvre) const;
  [[nodiscard]] bool allows(const FlightPath& path) const;
  [[nodiscard]] bool allows(Segment line) const;
  /// The stretches of the line that are allowed, in its order.
  [[nodiscard]] std::vector<Segment> allowed_parts(Segment line) const;

  static constexpr double kSlack = 0.25;  ///< m

 private:
  /// m from a point or a line to the nearest edge, but no more than `most`.
  template <typename Shape>
  [[nodiscard]] double gap_at(Shape shape, double most) const {
    return fence_edges_.gap_to(shape, zone_edges_.gap_to(shape, most));
  }
  [[nodiscard]] bool is_inside(Vec2 point) const;
  [[nodiscard]] bool keeps_room(const Manoeuvre& manoeuvre) const;
  [[nodiscard]] bool keeps_room(const Manoeuvre& manoeuvre, Segment chord, double from, double to) const;

  Area zones_;
  Area fence_;
  double buffer_ = 0;
  EdgeTree zone_edges_;
  EdgeTree fence_edges_;
};

}  // namespace wayfield
