"""Three invented flights of a quadrotor, whose power is that of momentum theory with drag and noise."""

import math
import random
from pathlib import Path

MASS = 1.5  # kg
DISC_AREA = 4 * math.pi * 0.127**2  # m²
AIR_DENSITY = 1.225  # kg/m³
DRAG_AREA = 0.03  # m²
PERIOD = 0.25  # s


def power(speed: float, climb: float) -> float:
    weight = 9.81 * MASS
    drag = AIR_DENSITY * DRAG_AREA * speed**2 / 2
    thrust = math.hypot(weight, drag)
    in_hover = thrust / (2 * AIR_DENSITY * DISC_AREA)
    induced = math.sqrt(math.hypot(speed**2 / 2, in_hover) - speed**2 / 2)
    blades = 0.4 * thrust * math.sqrt(in_hover)
    return 8 + (thrust * induced + blades + drag * speed + 0.6 * weight * climb) / 0.7


def write(folder: Path) -> None:
    chance = random.Random(1)
    rows = ["flight,time,vx,vy,vz,voltage,current"]
    for flight, top_speed in enumerate((5, 10, 15), start=1):
        for index in range(240):
            time = index * PERIOD
            speed, climb = top_speed * math.sin(math.pi * time / 60) ** 2, 2 * math.sin(math.pi * time / 15)
            volts = 16.6 - time / 100
            amps = power(speed, climb) * chance.gauss(1, 0.02) / volts
            rows.append(f"{flight},{time},{speed:.2f},0,{climb:.2f},{volts:.2f},{amps:.2f}")
    (folder / "flights.csv").write_text("\n".join(rows) + "\n")
