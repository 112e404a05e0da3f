vehicle: fixed-wing
survey: {area: &a [[0, 0], [300, 0], [0, 300]], spacing: 60, swath: 75}
start: {position: [-500, 0], heading_deg: 0}
obstacles: [{polygon: *a}]
lidar_outages: [[1, 2]]
pose_noise: {position: 1}
