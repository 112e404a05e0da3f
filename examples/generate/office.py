"""A CARMEN log of a lap of an invented office, with a noisy lidar and odometry that drifts."""

import bz2
import math
import random
from collections.abc import Iterator
from pathlib import Path

Pose = tuple[float, float, float]

PERIOD = 0.25  # s; lengths are in metres
SPEED, TURN_RATE = 0.8, 0.8
BEAMS = 181
WAY = [(15, 0), (15, 3.9), (19.5, 3.9), (15, 3.9), (15, 8), (6, 8), (6, 11), (6, 8), (0, 8), (0, 0), (4, 0)]
BLOCKS = [  # West, south, east, north.
    # The outer walls, and the core that the corridor goes round.
    (-1.7, -1.7, 22.2, -1.5),
    (-1.7, 13.0, 22.2, 13.2),
    (-1.7, -1.5, -1.5, 13.0),
    (22.0, -1.5, 22.2, 13.0),
    (1.3, 1.3, 6.0, 6.7),
    (6.0, 2.1, 8.0, 6.7),
    (8.0, 1.3, 13.7, 6.0),
    # The walls of the rooms to the east and the north.
    (16.3, -1.5, 16.5, 3.1),
    (16.3, 4.7, 16.5, 13.0),
    (16.5, 8.5, 22.0, 8.7),
    (-1.5, 9.3, 5.2, 9.5),
    (6.8, 9.3, 16.3, 9.5),
    (11.0, 9.5, 11.2, 13.0),
    # Furniture.
    (3.0, -1.5, 4.2, -1.0),
    (10.5, -1.5, 11.0, -0.9),
    (-1.5, 3.5, -1.0, 5.0),
    (18.0, 0.2, 20.4, 1.4),
    (20.9, 5.5, 22.0, 7.5),
    (18.0, 6.2, 18.4, 6.6),
    (1.0, 11.6, 3.4, 13.0),
    (8.6, 10.8, 9.4, 12.0),
]


def distance_to_block(x: float, y: float, angle: float) -> float:
    east, north = math.cos(angle) or 1e-12, math.sin(angle) or 1e-12
    nearest = math.inf
    for left, bottom, right, top in BLOCKS:
        across, along = ((left - x) / east, (right - x) / east), ((bottom - y) / north, (top - y) / north)
        enters, leaves = max(min(across), min(along)), min(max(across), max(along))
        if 0 < enters <= leaves:
            nearest = min(nearest, enters)
    return nearest


def moved(pose: Pose, way: float, turn: float) -> Pose:
    x, y, heading = pose
    return x + way * math.cos(heading), y + way * math.sin(heading), math.remainder(heading + turn, math.tau)


def steps() -> Iterator[tuple[Pose, float, float]]:
    """Each true pose, and the way and the turn that follow it."""
    pose = (0.0, 0.0, 0.0)
    for x, y in WAY:
        while math.dist(pose[:2], (x, y)) > 0.2:
            off = math.remainder(math.atan2(y - pose[1], x - pose[0]) - pose[2], math.tau)
            turn = max(-TURN_RATE * PERIOD, min(off, TURN_RATE * PERIOD))
            way = SPEED * PERIOD if abs(off) < 0.3 else 0
            yield pose, way, turn
            pose = moved(pose, way, turn)


def write(folder: Path) -> None:
    chance = random.Random(1)
    odometry = (0.0, 0.0, 0.0)
    lines = ["# Written by examples/generate."]
    for index, ((x, y, heading), way, turn) in enumerate(steps()):
        angles = (heading + math.radians(beam - BEAMS // 2) for beam in range(BEAMS))
        ranges = " ".join(f"{distance_to_block(x, y, at) + chance.gauss(0, 0.008):.2f}" for at in angles)
        pose = " ".join(f"{value:.3f}" for value in odometry)
        time = index * PERIOD
        lines.append(f"FLASER {BEAMS} {ranges} {pose} {pose} {1000 + time} robot {time}")
        odometry = moved(odometry, way * chance.gauss(1.02, 0.02), turn * chance.gauss(1, 0.03) + 0.006 * way)
    (folder / "drive.log.bz2").write_bytes(bz2.compress(("\n".join(lines) + "\n").encode()))
