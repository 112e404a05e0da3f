type: multirotor
radius: 0.3
drift: 0.1
mass: 1.5
rotors: 4
rotor_diameter: 0.25
airspeed: 8
battery_wh: 70
