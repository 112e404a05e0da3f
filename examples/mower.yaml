# A mower that turns on its drive axle and carries its deck in front. Pass it as --vehicle examples/mower.yaml.
type: differential
# Metres from the turning point: x forward, y left. A round vehicle gives `radius` instead.
footprint: [[0.95, 0.35], [0.75, 0.55], [-0.35, 0.55], [-0.35, -0.55], [0.75, -0.55], [0.95, -0.35]]
clearance: 0.3                  # m between the hull and anything blocked
max_speed: 1.5                  # m/s
max_acceleration: 0.6           # m/s^2, braking too
max_turn_rate_deg: 45           # a second
max_turn_acceleration_deg: 90   # a second squared
lidar: {range: 12, field_of_view_deg: 240, beams: 480, rate: 15, noise: 0.015}
