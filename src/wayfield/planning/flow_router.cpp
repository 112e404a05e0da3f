#include "wayfield/planning/flow_router.hpp"

#include <tuple>

#include "wayfield/planning/flow_search.hpp"

namespace wayfield {
namespace {

constexpr double kSpreadShare = 0.1;
constexpr int kLeavesEnough = 14'000;  // for one trip's field
constexpr int kRefinements = 2;
constexpr int kDropsPerRoute = 12;

struct Candidate {
  double cost;
  Polyline line;
};

/// The cheapest of each way round the obstacles, cheapest first.
std::vector<Polyline> distinct(std::vector<Candidate> candidates, const BitGrid& free, int most) {
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);
  std::vector<Polyline> kept;
  for (Candidate& candidate : candidates) {
    const auto is_alike = [&](const Polyline& line) {
      return pass_on_same_sides(free, line, candidate.line);
    };
    if (std::ssize(kept) < most && std::ranges::none_of(kept, is_alike))
      kept.push_back(std::move(candidate.line));
  }
  return kept;
}

bool joins(const FlowMesh& mesh, Vec2 from, Vec2 goal) {
  const int goal_leaf = mesh.leaf_near(goal);
  return goal_leaf >= 0 && mesh.leaf_near(from, mesh.part_of(goal_leaf)) >= 0;
}

}  // namespace

bool pass_on_same_sides(const BitGrid& free, std::span<const Vec2> a, std::span<const Vec2> b) {
  // Where the loop that they make crosses the middle of each row: the row, the place and the sense.
  std::vector<std::tuple<int, double, int>> crossings;
  for (const auto& [line, sense] : {std::pair(a, 1), std::pair(b, -1)}) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec2 from = line[i - 1];
      const Vec2 to = line[i];
      for (int y = floor_to_int(std::min(from.y, to.y) + 0.5); y < floor_to_int(std::max(from.y, to.y) + 0.5);
           ++y)
        crossings.emplace_back(y, between(from, to, (y + 0.5 - from.y) / (to.y - from.y)).x,
                               to.y > from.y ? sense : -sense);
    }
  }
  std::ranges::sort(crossings);
  int winding = 0;
  for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
    const auto& [y, x, sense] = crossings[i];
    const int first = floor_to_int(x + 0.5);
    const int last = floor_to_int(std::get<1>(crossings[i + 1]) - 0.5);
    winding += sense;
    if (winding != 0 && first <= last && free.find<false>(y, first, last) <= last) return false;
  }
  return true;
}

FlowRouter::FlowRouter(const DistanceField& field, const BitGrid& open, double safe_radius,
                       double preferred_radius)
    : field_(&field), open_(&open), safe_radius_(safe_radius), preferred_radius_(preferred_radius) {}

std::shared_ptr<const FlowSolver> FlowRouter::solver(FlowModel model) const {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const FlowSolver>& solver = solvers_.at(static_cast<std::size_t>(model));
  if (!solver)
    solver = std::make_shared<FlowSolver>(FlowMesh(*field_, *open_, {.radius = safe_radius_}), model);
  return solver;
}

Route FlowRouter::route(Vec2 start, Vec2 goal, const FlowOptions& options, const Tighten& tighten) const {
  const std::shared_ptr<const FlowSolver> shared = solver(options.model);
  const FlowMesh& mesh = shared->mesh();
  if (!joins(mesh, start, goal)) return {};
  const int goal_leaf = mesh.leaf_near(goal);
  const int start_leaf = mesh.leaf_near(start, mesh.part_of(goal_leaf));
  // Inflow from the ground would heap pressure up in a narrow way, and hide it from the search.
  const Flow flow(shared, goal, goal_leaf, {start_leaf, 0});
  FlowSearch search(*field_, flow, {start, start_leaf}, safe_radius_, preferred_radius_);

  Route route;
  std::vector<Candidate> candidates;
  const auto consider = [&](const Polyline& rough) {
    if (Polyline line = rough.size() < 2 ? rough : tighten(rough); !line.empty())
      candidates.push_back({search.cost_of(line), std::move(line)});
  };
  for (int round = 0, count = options.samples;
       round <= kRefinements && candidates.empty() && count <= FlowOptions::kMaxSamples; ++round, count *= 4)
    consider(search.through_samples(count, route.expanded_nodes));
  // This one arrives even through a maze that no sample spans.
  consider(search.shortest_way_downstream(route.expanded_nodes));
  Random random(0);
  for (int drop = 0; drop < kDropsPerRoute * (options.routes - 1); ++drop)
    consider(search.way_of_a_drop(random));

  route.alternatives = distinct(std::move(candidates), field_->free_cells(), options.routes);
  if (!route.alternatives.empty()) {
    route.line = std::move(route.alternatives.front());
    route.alternatives.erase(route.alternatives.begin());
  }
  if (options.keep_picture)
    route.picture = search.picture(
        Flow(shared, goal, goal_leaf, {start_leaf, options.model == FlowModel::kDarcy ? kSpreadShare : 0}));
  return route;
}

/// A window round the trip, widened until it holds a way. Walls are drawn coarsely if that is needed to keep
/// to the bound, and if it leaves a way open.
std::optional<FlowMesh> FlowRouter::mesh_for_trip(const FlowTrip& trip, Vec2 goal,
                                                  std::span<const Eddy> eddies) const {
  Polyline places = trip.way;
  places.insert(places.end(), {trip.from, goal});
  const auto [low, high] = bounds_of(places);
  const Box map{{}, corner_of(open_->cells().high)};
  const CellRange bounds{cell_at(map.closest_to(low)), cell_at(map.closest_to(high)) + Cell{1, 1}};
  const double first_margin = (trip.way.empty() ? 16 : 8) * (safe_radius_ + 4);
  for (auto margin = static_cast<int>(std::min(first_margin, 1.0 * OccupancyGrid::kMaxSide));; margin *= 4) {
    MeshOptions options{.radius = safe_radius_,
                        .window = bounds.grown(margin),
                        .least_side = 8,
                        .trip = Segment{trip.from, goal},
                        .eddies = eddies};
    FlowMesh mesh(*field_, *open_, options);
    // Each halving about doubles the leaves.
    while (options.least_side > 1 && mesh.size() <= trip.most_leaves &&
           (2 * mesh.size() < std::min(trip.most_leaves, kLeavesEnough) || !joins(mesh, trip.from, goal))) {
      options.least_side /= 2;
      FlowMesh finer(*field_, *open_, options);
      if (finer.size() > trip.most_leaves && joins(mesh, trip.from, goal)) break;
      mesh = std::move(finer);
    }
    if (mesh.size() > trip.most_leaves) return std::nullopt;
    const bool whole =
        options.window->contains({}) && options.window->contains(open_->cells().high - Cell{1, 1});
    if (whole || !trip.way.empty() || joins(mesh, trip.from, goal)) return mesh;
  }
}

std::shared_ptr<const Flow> FlowRouter::flow_to(Vec2 goal, const std::optional<FlowTrip>& trip,
                                                std::span<const Eddy> eddies) const {
  std::shared_ptr<const FlowSolver> chosen;
  if (trip || !eddies.empty()) {
    std::optional<FlowMesh> mesh =
        trip ? mesh_for_trip(*trip, goal, eddies)
             : FlowMesh(*field_, *open_, {.radius = safe_radius_, .eddies = eddies});
    if (!mesh) return nullptr;
    chosen = std::make_shared<FlowSolver>(*std::move(mesh), FlowModel::kDarcy);
  } else {
    chosen = solver(FlowModel::kDarcy);
  }
  const int goal_leaf = chosen->mesh().leaf_near(goal);
  return goal_leaf < 0 ? nullptr : std::make_shared<Flow>(std::move(chosen), goal, goal_leaf, Inflow{});
}

}  // namespace wayfield
