"""Shapes on a ROS map."""

import math
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

RESOLUTION = 0.05  # m
OCCUPIED, UNKNOWN, FREE = 0, 205, 254

Shape = Callable[[float, float], bool]


class Drawing:
    """A greyscale map image whose lower-left corner is at (0, 0)."""

    def __init__(self, grey: int, width: float, height: float) -> None:
        self.columns = round(width / RESOLUTION)
        self.rows = [bytearray([grey]) * self.columns for _ in range(round(height / RESOLUTION))]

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
            f"# Written by examples/generate.\nimage: {name}.png\nresolution: {RESOLUTION}\n"
            "origin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
        )
