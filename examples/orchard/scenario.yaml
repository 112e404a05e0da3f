# From the shed to the far headland, past four things that the map does not show.
vehicle: tracked
map: map.yaml
keep_out: [keep_out.yaml]  # The pond, which a lidar looks straight over.

start: {position: [7, 11], heading_deg: 90}
goals: [[11.5, 26], [30, 26], [72.5, 34], [73, 19]]
goal_tolerance: 0.2
time_limit: 400

obstacles:
  # A crate on the way to the first goal.
  - polygon: [[8.7, 18.2], [9.5, 18.2], [9.5, 18.8], [8.7, 18.8]]
  # A worker who walks up and down the alley, and gives way to no one.
  - {radius: 0.3, speed: 0.8, loop: [[39, 41], [39, 27.5]]}
  # A sprayer that blocks the lane to the third goal, too far in to be seen from the alley.
  - polygon: [[65.4, 33.3], [68, 33.2], [68, 34.7], [65.4, 34.8]]
  # A thin pole on the east headland.
  - polygon: [[72.6, 26], [72.7, 26], [72.7, 26.1], [72.6, 26.1]]
