# The robot starts deep in a bay, with the goal behind its back wall. A flow that drains to the goal leads it out.
vehicle: pioneer
controller: flow
map: map.yaml
start: {position: [5.5, 4.5], heading_deg: 0}
goals: [[14.8, 4.5]]
