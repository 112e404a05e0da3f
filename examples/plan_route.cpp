// Plans across the example orchard. Run it from the top of the repository.

#include <iostream>

#include "wayfield/io/map_file.hpp"
#include "wayfield/planning/planner.hpp"

int main() {
  const wayfield::OccupancyGrid map = wayfield::load_map("examples/orchard/map.yaml");
  const wayfield::Planner planner(map, wayfield::built_in_vehicle("tracked"));
  const wayfield::Plan plan = planner.plan({7, 11}, {56, 30});
  if (plan.ok()) std::cout << plan.length() << " m in " << plan.travel_time() << " s\n";
  if (!plan.ok()) std::cerr << plan.reason << '\n';
  return plan.ok() ? 0 : 1;
}
