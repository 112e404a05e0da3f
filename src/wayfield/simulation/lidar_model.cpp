#include "wayfield/simulation/lidar_model.hpp"

#include "wayfield/maps/ray_cast.hpp"

namespace wayfield {

LidarModel::LidarModel(const TrueWorld& world, const Lidar& lidar, double dropout_share, const Random& random)
    : world_(world),
      lidar_(lidar),
      dropout_share_(dropout_share),
      random_(random),
      beams_(lidar.beams),
      beams_in_grid_(lidar.beams),
      true_ranges_(lidar.beams) {
  // Round a full circle, a beam at each end would be the same one twice.
  const bool full_circle = lidar.field_of_view > 2 * kPi - 1e-9;
  scan_.first_angle = -lidar.field_of_view / 2;
  scan_.angle_step = lidar.field_of_view / (full_circle ? lidar.beams : lidar.beams - 1);
  scan_.ranges.resize(beams_.size());
  for (std::size_t beam = 0; beam < beams_.size(); ++beam) beams_[beam] = direction(scan_.angle_of(beam));
}

const Scan& LidarModel::scan(double time, const Pose2& pose) {
  if (world_.cells()) {
    see_cells(*world_.cells(), pose);
  } else {
    std::ranges::fill(true_ranges_, kInfinity);
  }
  const Vec2 turn_back = direction(-pose.heading);
  const auto local = [&](Vec2 point) { return rotated(point - pose.position, turn_back); };
  for (std::size_t index = 0; index < world_.polygons().size(); ++index) {
    if (distance(pose.position, world_.polygon_bounds(index).closest_to(pose.position)) > lidar_.range)
      continue;
    const Polygon& polygon = world_.polygons()[index];
    for (std::size_t i = 0, j = polygon.size() - 1; i < polygon.size(); j = i++) {
      see_side({local(polygon[j]), local(polygon[i])});
    }
  }
  for (const Mover& mover : world_.movers_at(time)) see_disc(local(mover.position), mover.radius);

  scan_.time = time;
  for (std::size_t beam = 0; beam < beams_.size(); ++beam) scan_.ranges[beam] = measured(true_ranges_[beam]);
  return scan_;
}

void LidarModel::see_cells(const TrueWorld::Cells& cells, const Pose2& pose) {
  const double resolution = cells.frame.resolution();
  const Vec2 turn = direction(pose.heading - cells.frame.origin().heading);
  std::ranges::transform(beams_, beams_in_grid_.begin(), [&](Vec2 beam) { return rotated(beam, turn); });
  cast_fan(cells.field, {cells.frame.grid_from_map(pose.position), beams_in_grid_, scan_.angle_step},
           lidar_.range / resolution, true_ranges_);
  for (double& range : true_ranges_) range *= resolution;
}

/// It visits up to one more beam at each end, so that round-off loses none.
template <typename Visit>
void LidarModel::for_each_beam_near(double bearing, double half_angle, Visit visit) const {
  const auto count = static_cast<double>(beams_.size());
  for (const double lap : {-2 * kPi, 0.0, 2 * kPi}) {
    const auto beam_at = [&](double offset, double beams_more) {
      const double beam = (bearing + lap + offset - scan_.first_angle) / scan_.angle_step + beams_more;
      return static_cast<std::size_t>(std::clamp(beam, 0.0, count));
    };
    const std::size_t end = beam_at(half_angle, 2);
    for (std::size_t beam = beam_at(-half_angle, 0); beam < end; ++beam) visit(beam);
  }
}

void LidarModel::see_side(Segment side) {
  const double half_angle = angle_between(side.from, side.to) / 2;
  for_each_beam_near(heading_of(side.from) + half_angle, std::abs(half_angle), [&](std::size_t beam) {
    const double from_offset = cross(beams_[beam], side.from);
    const double to_offset = cross(beams_[beam], side.to);
    if (from_offset * to_offset > 0 || from_offset == to_offset) return;
    const double range =
        dot(beams_[beam], between(side.from, side.to, from_offset / (from_offset - to_offset)));
    if (range >= 0) true_ranges_[beam] = std::min(true_ranges_[beam], range);
  });
}

void LidarModel::see_disc(Vec2 centre, double radius) {
  if (norm(centre) <= radius) {
    std::ranges::fill(true_ranges_, 0);
    return;
  }
  for_each_beam_near(heading_of(centre), std::asin(radius / norm(centre)), [&](std::size_t beam) {
    const double ahead = dot(beams_[beam], centre);
    const double squared_half_chord = squared(radius) - squared(cross(beams_[beam], centre));
    if (ahead < 0 || squared_half_chord < 0) return;
    true_ranges_[beam] = std::min(true_ranges_[beam], ahead - std::sqrt(squared_half_chord));
  });
}

float LidarModel::measured(double range) {
  if (random_.uniform() < dropout_share_) return std::numeric_limits<float>::quiet_NaN();
  if (range > lidar_.range) return std::numeric_limits<float>::infinity();
  return static_cast<float>(std::clamp(range + lidar_.noise * random_.normal(), 0.0, lidar_.range));
}

}  // namespace wayfield
