# A fixed wing surveys the invented field, past a barn, a silo and two other aircraft that it is not told of.
# Places are metres east and north of the field's centre.
vehicle: fixed-wing
survey: {area: field.geojson, altitude: 100, spacing: 60, swath: 75}
wind: {from_deg: 250, speed: 5, gust: 1}
obstacles:
  - polygon: [[40, -20], [200, 5], [190, 70], [100, 56], [90, 120], [20, 109]]
  - polygon: [[330, -290], [350, -298], [366, -284], [362, -263], [342, -256], [326, -270]]
  - radius: 20
    speed: 15
    loop: [[-150, 150], [-180, 262], [-262, 345], [-375, 375], [-488, 345], [-570, 262], [-600, 150],
           [-570, 38], [-488, -45], [-375, -75], [-262, -45], [-180, 38]]
  - radius: 15
    speed: 12
    loop: [[150, -350], [130, -425], [75, -480], [0, -500], [-300, -500], [-375, -480], [-430, -425],
           [-450, -350], [-430, -275], [-375, -220], [-300, -200], [0, -200], [75, -220], [130, -275]]
