type: fixed_wing
airspeed: 18
min_airspeed: 14
max_airspeed: 24
max_bank_deg: 30
clearance: 40
lidar: {range: 300, field_of_view_deg: 360, beams: 360, rate: 5}
