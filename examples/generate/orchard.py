"""The orchard's map and its keep-out mask. Lengths are in metres."""

import math
import random
from pathlib import Path

from drawing import FREE, OCCUPIED, UNKNOWN, Drawing

SEED = 7
WIDTH, HEIGHT = 78, 44
ROW_YS = range(4, 41, 4)
BLOCK_XS = ((15.0, 36.0), (43.0, 68.0))  # An alley runs between the two blocks.


def in_pond(x: float, y: float, margin: float = 0) -> bool:
    east, north = (x - 39.5) / (6.5 + margin), (y - 21) / (4.6 + margin)
    bearing = math.atan2(north, east)
    return math.hypot(east, north) <= 1 + 0.07 * math.sin(3 * bearing + 1) + 0.06 * math.sin(2 * bearing)


def draw_fence(drawing: Drawing) -> None:
    drawing.box(OCCUPIED, WIDTH / 2, HEIGHT / 2, (WIDTH - 1.6, HEIGHT - 1.6))
    drawing.box(FREE, WIDTH / 2, HEIGHT / 2, (WIDTH - 2, HEIGHT - 2))


def draw_trees(drawing: Drawing, chance: random.Random) -> None:
    """Trunks stay thin enough that a lane is over 3.1 m wide, as the `tracked` vehicle needs."""
    for row_y in ROW_YS:
        for x, last_x in BLOCK_XS:
            while x <= last_x:
                y = row_y + chance.uniform(-0.04, 0.04)
                if not in_pond(x, y, margin=0.8):
                    drawing.disc(OCCUPIED, x, y, chance.uniform(0.22, 0.34))
                x += chance.uniform(1.5, 2)


def draw_yard(drawing: Drawing, chance: random.Random) -> None:
    # The shed, whose inside no lidar has seen.
    drawing.box(OCCUPIED, 7, 5.2, (9, 5.6))
    drawing.box(UNKNOWN, 7, 5.2, (8.5, 5.1))
    # A water tank, and fruit bins along the west headland.
    drawing.disc(OCCUPIED, 72.8, 5, 2)
    drawing.disc(UNKNOWN, 72.8, 5, 1.8)
    for i in range(5):
        drawing.box(
            OCCUPIED, 3.2 + chance.uniform(-0.2, 0.2), 30 + 1.7 * i, (1.2, 1.2), chance.uniform(-9, 9)
        )


def draw_trailer(drawing: Drawing, x: float, y: float, degrees: float) -> None:
    drawing.box(OCCUPIED, x, y, (3.6, 1.7), degrees)
    ahead = math.radians(degrees)
    drawing.box(OCCUPIED, x + 2.4 * math.cos(ahead), y + 2.4 * math.sin(ahead), (1.4, 0.2), degrees)


def write(folder: Path) -> None:
    chance = random.Random(SEED)

    orchard = Drawing(UNKNOWN, WIDTH, HEIGHT)
    draw_fence(orchard)
    draw_trees(orchard, chance)
    draw_yard(orchard, chance)
    draw_trailer(orchard, 49, 30, 184)
    draw_trailer(orchard, 24, 14, -5)
    orchard.save(folder, "map")

    # A lidar looks straight over water, so the pond is on a mask of its own.
    mask = Drawing(FREE, WIDTH, HEIGHT)
    mask.fill(OCCUPIED, in_pond, WIDTH / 2, HEIGHT / 2, WIDTH)
    mask.save(folder, "keep_out")
