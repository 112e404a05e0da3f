#!/usr/bin/env python3
"""Draws the example orchard and its keep-out mask as ROS maps: generate.py [FOLDER]."""

import math
import random
import struct
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

SEED = 7
RESOLUTION = 0.05  # m; every other length here is in metres too
WIDTH, HEIGHT = 78, 44
OCCUPIED, UNKNOWN, FREE = 0, 205, 254

ROW_YS = range(4, 41, 4)
BLOCK_XS = ((15.0, 36.0), (43.0, 68.0))  # An alley runs between the two blocks.

Shape = Callable[[float, float], bool]


class Drawing:
    """A greyscale map image whose lower-left corner is at (0, 0)."""

    def __init__(self, grey: int) -> None:
        self.columns = round(WIDTH / RESOLUTION)
        self.rows = [bytearray([grey]) * self.columns for _ in range(round(HEIGHT / RESOLUTION))]

    def fill(self, grey: int, shape: Shape, x: float, y: float, reach: float) -> None:
        """Fills the cells within `reach` of (x, y) whose centres are in the shape."""

        def span(middle: float, count: int) -> range:
            low, high = int((middle - reach) / RESOLUTION), int((middle + reach) / RESOLUTION)
            return range(max(low, 0), min(high + 1, count))

        for row in span(y, len(self.rows)):
            for column in span(x, self.columns):
                if shape((column + 0.5) * RESOLUTION, (row + 0.5) * RESOLUTION):
                    self.rows[row][column] = grey

    def disc(self, grey: int, x: float, y: float, radius: float) -> None:
        self.fill(grey, lambda u, v: math.hypot(u - x, v - y) <= radius, x, y, radius)

    def box(self, grey: int, x: float, y: float, size: tuple[float, float], degrees: float = 0) -> None:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

        def holds(u: float, v: float) -> bool:
            along, across = (u - x) * cos + (v - y) * sin, (v - y) * cos - (u - x) * sin
            return abs(along) <= size[0] / 2 and abs(across) <= size[1] / 2

        self.fill(grey, holds, x, y, math.hypot(*size) / 2)

    def png(self) -> bytes:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        header = struct.pack(">IIBBBBB", self.columns, len(self.rows), 8, 0, 0, 0, 0)
        pixels = zlib.compress(b"".join(b"\0" + row for row in reversed(self.rows)), 9)
        return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")

    def save(self, folder: Path, name: str) -> None:
        (folder / f"{name}.png").write_bytes(self.png())
        (folder / f"{name}.yaml").write_text(
            f"# Written by generate.py.\nimage: {name}.png\nresolution: {RESOLUTION}\norigin: [0, 0, 0]\n"
            "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
        )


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


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(SEED)

    orchard = Drawing(UNKNOWN)
    draw_fence(orchard)
    draw_trees(orchard, chance)
    draw_yard(orchard, chance)
    draw_trailer(orchard, 49, 30, 184)
    draw_trailer(orchard, 24, 14, -5)
    orchard.save(folder, "map")

    # A lidar looks straight over water, so the pond is on a mask of its own.
    mask = Drawing(FREE)
    mask.fill(OCCUPIED, in_pond, WIDTH / 2, HEIGHT / 2, WIDTH)
    mask.save(folder, "keep_out")


if __name__ == "__main__":
    main()
