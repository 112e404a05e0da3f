"""Writes large inputs into the working folder: inputs.py EXAMPLES_FOLDER.

It is a process of its own, as the peak memory of a child starts at that of its parent.
"""

import random
import struct
import sys
import zlib
from pathlib import Path

BAY = 50  # cells of 5 cm. Each bay has one block, and its lower and left edges are free.


def yard(folder: Path, name: str, bays: int) -> None:
    """A square ROS map."""
    chance = random.Random(1)
    packer = zlib.compressobj(1)
    pixels = bytearray()
    for _ in range(bays):
        widths = [chance.randrange(4, 25) for _ in range(bays)]
        depths = [chance.choice((8, 16, 24)) for _ in range(bays)]
        for top in (0, 8, 16, 24):
            row = b"\0" + b"".join(
                (b"\xfe" * 24 + bytes(width if depth > top else 0)).ljust(BAY, b"\xfe")
                for width, depth in zip(widths, depths, strict=True)
            )
            pixels += packer.compress(row * (8 if top < 24 else BAY - 24))
    header = struct.pack(">IIBBBBB", BAY * bays, BAY * bays, 8, 0, 0, 0, 0)
    with (folder / f"{name}.png").open("wb") as image:
        image.write(b"\x89PNG\r\n\x1a\n")
        for chunk in (b"IHDR" + header, b"IDAT" + pixels + packer.flush(), b"IEND"):
            image.write(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)))
    (folder / f"{name}.yaml").write_text(
        f"{{image: {name}.png, resolution: 0.05, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, "
        "free_thresh: 0.196}"
    )


def town(path: Path, blocks: int, resolution: float) -> None:
    """Boxes up to 40 m high, with a street along the lower and left edges of each block of 10 m."""
    chance = random.Random(1)
    lines = [
        f"bounds: {{from: [0, 0, 0], to: [{10 * blocks}, {10 * blocks}, 40]}}",
        f"resolution: {resolution}",
        "boxes:",
    ]
    for x in range(0, 10 * blocks, 10):
        for y in range(0, 10 * blocks, 10):
            east, north, height = x + chance.uniform(6, 10), y + chance.uniform(6, 10), chance.uniform(3, 40)
            lines.append(f"- {{from: [{x + 4}, {y + 4}, 0], to: [{east:.2f}, {north:.2f}, {height:.2f}]}}")
    path.write_text("\n".join(lines))


def queries(path: Path, count: int, bays: int, side: float, height: float | None = None) -> None:
    """Between the free corners of bays or blocks."""
    chance = random.Random(1)
    axes, up = ("xy", "") if height is None else ("xyz", f",{height}")

    def place() -> str:
        return ",".join(f"{side * (chance.randrange(bays) + 0.2):.2f}" for _ in "xy") + up

    with path.open("w") as table:
        print(",".join(f"{end}_{axis}" for end in ("start", "goal") for axis in axes), file=table)
        for _ in range(count):
            print(place(), place(), sep=",", file=table)


def patrol(path: Path, map_name: str, laps: int) -> None:
    corners = [[48, 0.5], [48, 48], [0.5, 48], [0.5, 0.5]]
    path.write_text(
        f"{{vehicle: pioneer, map: {map_name}, start: {{position: [0.5, 0.5]}}, goals: {laps * corners}, "
        "time_limit: 100000}"
    )


def many_flights(path: Path, example: Path, copies: int) -> None:
    header, *rows = example.read_text().splitlines()
    with path.open("w") as log:
        print(header, file=log)
        for copy in range(1, copies + 1):
            log.writelines(f"{copy}{row}\n" for row in rows)


def write_all(folder: Path, examples: Path) -> None:
    yard(folder, "yard", 20)
    yard(folder, "estate", 253)
    town(folder / "village.yaml", 5, 0.25)
    town(folder / "town.yaml", 15, 0.1)
    queries(folder / "queries.csv", 100_000, 8, 2.5)
    queries(folder / "flights.csv", 10_000, 5, 10, height=2)
    patrol(folder / "patrol.yaml", "yard.yaml", 13)
    many_flights(folder / "power.csv", examples / "quad/flights.csv", 300)


if __name__ == "__main__":
    write_all(Path(), Path(sys.argv[1]))
