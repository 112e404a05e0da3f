sensor_width_mm: 13
sensor_height_mm: 9
focal_length_mm: 9
image_width: 4000
image_height: 3000
